/** Finding and reading the files that a command is given. */
import { existsSync, readFileSync, readdir, statSync } from 'node:fs';
import type { GlobOptions } from 'tinyglobby';

/** False too where the path cannot be looked at. That is reported when it is read or written. */
export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** Node names the file only in an error from opening it, and a folder opens. */
export function readWhole(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
}

export interface Search {
  /** Sorted, and relative to the folder that was searched. */
  readonly names: string[];
  /** One for each folder that could not be listed. */
  readonly errors: Error[];
}

/** The files that match `pattern`. tinyglobby passes over an unreadable folder in silence, so its reads are watched. */
export async function findFiles(
  pattern: string,
  options: Pick<GlobOptions, 'cwd' | 'caseSensitiveMatch'>,
): Promise<Search> {
  const { glob } = await import('tinyglobby');
  const errors: Error[] = [];
  const watched = (path: string, how: { withFileTypes: true }, done: (...result: unknown[]) => void): void =>
    readdir(path, how, (error, entries) => {
      if (error && error.code !== 'ENOENT' && error.code !== 'ENOTDIR') errors.push(error);
      done(error, entries);
    });
  const names = await glob(pattern, {
    ...options,
    expandDirectories: false,
    fs: { readdir: watched as typeof readdir },
  });
  return { names: names.toSorted(), errors };
}
