/** `tilewright/vitest/plugin`: sets up `toMatchGolden` from Vitest's configuration. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vitest/config';
import { DEFAULT_FOLDERS, type GoldenFolders } from './records.ts';
import { GoldenReporter } from './reporter.ts';

export type { GoldenFolders };

/**
 * Adds the matcher to every test file. After a run it writes one HTML report of the failures, and lists the goldens
 * that no test used.
 *
 * @example
 * export default defineConfig({ plugins: [goldens()] });
 */
export function goldens(folders: Partial<GoldenFolders> = {}): Plugin {
  return {
    name: 'tilewright:goldens',
    config: () => ({ test: { setupFiles: [fileURLToPath(new URL('./index.ts', import.meta.url))] } }),
    configureVitest({ vitest, project }) {
      const { dir = DEFAULT_FOLDERS.dir, outputDir = DEFAULT_FOLDERS.outputDir } = folders;
      const absolute = { dir: resolve(project.config.root, dir), outputDir: resolve(project.config.root, outputDir) };
      project.provide('goldenFolders', absolute);
      // Projects that share a folder must not each take the others' goldens for unused, or replace their report.
      const { reporters } = vitest.config;
      const reporter = reporters.find((each) => each instanceof GoldenReporter) ?? new GoldenReporter(vitest);
      if (!reporters.includes(reporter)) reporters.push(reporter);
      reporter.add(project, absolute);
    },
  };
}
