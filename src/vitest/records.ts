/** What the matcher, in Vitest's workers, and the plugin, in its main process, tell each other. */

/** Where images are kept. Relative paths start at the project's root. */
export interface GoldenFolders {
  /** The goldens. Default `golden`. */
  readonly dir: string;
  /** The images of failures, and the report. Default `golden-failures`. */
  readonly outputDir: string;
}

export const DEFAULT_FOLDERS: GoldenFolders = { dir: 'golden', outputDir: 'golden-failures' };

/** One use of the matcher. Paths are absolute. */
export interface GoldenRecord {
  readonly name: string;
  readonly golden: string;
  failure?: {
    readonly description: string;
    readonly files: { expected?: string; actual?: string; diff?: string };
  };
}

declare module 'vitest' {
  interface TaskMeta {
    goldens?: GoldenRecord[];
  }
  interface ProvidedContext {
    goldenFolders?: GoldenFolders;
  }
}
