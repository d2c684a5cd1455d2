import { readFile, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { glob } from 'tinyglobby';
import type { Reporter, TestCase, TestModule, TestProject } from 'vitest/node';
import { htmlReport, type ReportEntry } from '../node/report/report.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import type { GoldenFolders } from './records.ts';

/** Sums up a run's uses of `toMatchGolden`. */
export class GoldenReporter implements Reporter {
  readonly #project: TestProject;
  readonly #folders: GoldenFolders;

  constructor(project: TestProject, folders: GoldenFolders) {
    this.#project = project;
    this.#folders = folders;
  }

  async onTestRunEnd(allModules: readonly TestModule[]): Promise<void> {
    const modules = allModules.filter(({ project }) => project === this.#project);
    const tests = modules.flatMap(({ children }) => [...children.allTests()]);
    await this.#reportFailures(tests.filter((test) => test.result().state === 'failed'));
    if (await this.#ranEverything(modules)) await this.#reportUnused(tests);
  }

  async #reportFailures(tests: readonly TestCase[]): Promise<void> {
    const report = join(this.#folders.outputDir, 'report.html');
    const entries = (await Promise.all(tests.map(reportEntries))).flat();
    if (entries.length === 0) return rm(report, { force: true });
    await writeFileAtomically(report, htmlReport(entries));
    this.#project.vitest.logger.error(`Golden report: ${relative('', report)}`);
  }

  /** A golden is known to be unused only if every test file ran to its end. */
  async #ranEverything(modules: readonly TestModule[]): Promise<boolean> {
    if (this.#project.vitest.getGlobalTestNamePattern() || !modules.every((module) => module.ok())) return false;
    return modules.length >= (await this.#project.globTestFiles()).testFiles.length;
  }

  async #reportUnused(tests: readonly TestCase[]): Promise<void> {
    const { dir } = this.#folders;
    const used = new Set(tests.flatMap((test) => test.meta().goldens ?? []).map(({ golden }) => golden));
    const unused = (await glob('**/*.png', { cwd: dir }))
      .map((file) => join(dir, file))
      .filter((file) => !used.has(file));
    if (unused.length === 0) return;
    const someSkipped = tests.some((test) => test.result().state === 'skipped');
    const heading = `Unused goldens${someSkipped ? ' (unless a skipped test uses them)' : ''}:`;
    this.#project.vitest.logger.error([heading, ...unused.toSorted().map((file) => relative('', file))].join('\n  '));
  }
}

async function reportEntries(test: TestCase): Promise<ReportEntry[]> {
  const entries = new Map<string, ReportEntry>();
  for (const { name, failure } of test.meta().goldens ?? []) {
    if (!failure) continue;
    const { expected, actual, diff } = failure.files;
    // A retry replaces the entry of the try before it.
    entries.set(name, {
      name,
      description: `${test.module.relativeModuleId} > ${test.fullName}\n${failure.description}`,
      expected: await readImage(expected),
      actual: await readImage(actual),
      diff: await readImage(diff),
    });
  }
  return [...entries.values()];
}

/** The file is gone if a later test passed under the same name. */
async function readImage(file: string | undefined): Promise<Uint8Array | undefined> {
  return file ? readFile(file).catch(() => undefined) : undefined;
}
