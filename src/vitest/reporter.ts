import { readFile, rm } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { glob } from 'tinyglobby';
import type { Reporter, TestCase, TestModule, TestProject, Vitest } from 'vitest/node';
import { groupBy } from '../common/group-by.ts';
import { htmlReport, type ReportEntry } from '../node/report/report.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import type { GoldenFolders } from './records.ts';

/** Sums up a run's uses of `toMatchGolden`. */
export class GoldenReporter implements Reporter {
  readonly #vitest: Vitest;
  readonly #folders = new Map<TestProject, GoldenFolders>();

  constructor(vitest: Vitest) {
    this.#vitest = vitest;
  }

  add(project: TestProject, folders: GoldenFolders): void {
    this.#folders.set(project, folders);
  }

  async onTestRunEnd(allModules: readonly TestModule[]): Promise<void> {
    const modulesOf = (projects: readonly TestProject[]): TestModule[] =>
      allModules.filter(({ project }) => projects.includes(project));
    for (const [outputDir, projects] of this.#projectsBy('outputDir')) {
      const failed = testsOf(modulesOf(projects)).filter((test) => test.result().state === 'failed');
      await this.#reportFailures(outputDir, failed);
    }
    for (const [dir, projects] of this.#projectsBy('dir')) {
      const modules = modulesOf(projects);
      if (await this.#ranEverything(projects, modules)) await this.#reportUnused(dir, testsOf(modules));
    }
  }

  #projectsBy(folder: keyof GoldenFolders): Map<string, TestProject[]> {
    return groupBy([...this.#folders.keys()], (project) => this.#folders.get(project)![folder]);
  }

  async #reportFailures(outputDir: string, tests: readonly TestCase[]): Promise<void> {
    const report = join(outputDir, 'report.html');
    const entries = (await Promise.all(tests.map(reportEntries))).flat();
    if (entries.length === 0) return rm(report, { force: true });
    await writeFileAtomically(report, htmlReport(entries));
    this.#vitest.logger.error(`Golden report: ${relative('', report)}`);
  }

  /** A golden is known to be unused only if every test file ran to its end. */
  async #ranEverything(projects: readonly TestProject[], modules: readonly TestModule[]): Promise<boolean> {
    if (this.#vitest.getGlobalTestNamePattern() || !modules.every((module) => module.ok())) return false;
    // `--project` hides the other projects, which may use the same goldens.
    if (this.#vitest.config.project.length > 0) return false;
    const files = await Promise.all(projects.map((project) => project.globTestFiles()));
    return modules.length >= files.flatMap(({ testFiles }) => testFiles).length;
  }

  async #reportUnused(dir: string, tests: readonly TestCase[]): Promise<void> {
    const used = new Set(tests.flatMap((test) => test.meta().goldens ?? []).map(({ golden }) => golden));
    const unused = (await glob('**/*.png', { cwd: dir }))
      .map((file) => join(dir, file))
      .filter((file) => !used.has(file));
    if (unused.length === 0) return;
    // The global `expect` cannot always tell the matcher which concurrent test it is in, and the use goes unrecorded.
    const doubts = [
      tests.some((test) => test.result().state === 'skipped') && 'skipped',
      tests.some((test) => test.options.concurrent) && 'concurrent',
    ].filter(Boolean);
    const heading = `Unused goldens${doubts.length > 0 ? ` (unless a ${doubts.join(' or ')} test uses them)` : ''}:`;
    this.#vitest.logger.error([heading, ...unused.toSorted().map((file) => relative('', file))].join('\n  '));
  }
}

const testsOf = (modules: readonly TestModule[]): TestCase[] =>
  modules.flatMap(({ children }) => [...children.allTests()]);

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
