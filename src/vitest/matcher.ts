import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { inject, type MatcherState } from 'vitest';
import { TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { decodePng } from '../node/decode-png.ts';
import { encodePng } from '../node/png.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import { compareImages, describeComparison, drawDifference, type CompareOptions } from '../testing/index.ts';
import { DEFAULT_FOLDERS, type GoldenRecord } from './records.ts';
import { drawSubject, type SubjectOptions } from './subject.ts';

/** How the subject is drawn, and how closely it must match. */
export interface GoldenOptions extends SubjectOptions, CompareOptions {}

interface Failure {
  readonly description: string;
  readonly images: Partial<Record<(typeof IMAGE_ROLES)[number], Pixels>>;
}

const IMAGE_ROLES = ['expected', 'actual', 'diff'] as const;
/** Goldens are written once and kept for years. */
const GOLDEN_EFFORT = 9;

/** The matcher behind `expect(subject).toMatchGolden(name, options)`. */
export async function matchGolden(state: MatcherState, subject: unknown, name: string, options: GoldenOptions = {}) {
  if (state.isNot)
    throw new TilewrightError('toMatchGolden cannot be negated; use compareImages of tilewright/testing');
  const stem = checkName(name);
  const { dir, outputDir } = inject('goldenFolders') ?? DEFAULT_FOLDERS;
  const record: GoldenRecord = { name: stem, golden: resolve(dir, `${stem}.png`) };
  if (state.task) (state.task.meta.goldens ??= []).push(record);

  const actual = await drawSubject(subject, options);
  const failure = await check(actual, record.golden, state.snapshotState.snapshotUpdateState, options);

  const files: Record<string, string> = {};
  // A picture on the GPU may share its golden with one on the CPU, and fail by itself.
  const outputStem = resolve(outputDir, options.backend && options.backend !== 'cpu' ? `${stem}.gpu` : stem);
  for (const role of IMAGE_ROLES) {
    const [image, file] = [failure?.images[role], `${outputStem}.${role}.png`];
    if (image) await writeFileAtomically((files[role] = file), await encodePng(image));
    else await rm(file, { force: true });
  }
  if (!failure) return { pass: true, message: () => '' };

  record.failure = { description: failure.description, files };
  const listing = Object.entries(files).map(([role, file]) => `\n  ${role.padEnd(9)}${relative('', file)}`);
  return { pass: false, message: () => `Golden "${stem}": ${failure.description}${listing.join('')}` };
}

/** `update` is Vitest's own mode for snapshots: `all` under `-u`, `none` in CI, and otherwise `new`. */
async function check(
  actual: Pixels,
  golden: string,
  update: 'all' | 'new' | 'none',
  options: CompareOptions,
): Promise<Failure | undefined> {
  const exists = existsSync(golden);
  const failure = exists ? await compareWithFile(actual, await readFile(golden), golden, options) : missing();
  if (failure && (update === 'all' || (update === 'new' && !exists))) {
    await writeFileAtomically(golden, await encodePng(actual, { effort: GOLDEN_EFFORT }));
  }
  return update === 'all' ? undefined : failure;

  function missing(): Failure {
    const advice = update === 'new' ? 'It has been written: look at it, then run again.' : 'Write it with `vitest -u`.';
    return { description: `${relative('', golden)} did not exist. ${advice}`, images: { actual } };
  }
}

async function compareWithFile(actual: Pixels, png: Uint8Array, golden: string, options: CompareOptions) {
  let expected: Pixels;
  try {
    expected = decodePng(png, relative('', golden));
  } catch (error) {
    return {
      description: `${(error as Error).message}. Restore it, or replace it with \`vitest -u\`.`,
      images: { actual },
    };
  }
  const comparison = compareImages(actual, expected, options);
  if (comparison.pass) return undefined;
  return {
    description: `${await describeComparison(comparison)}\nIf the change is meant, run \`vitest -u\`.`,
    images: { expected, actual, diff: drawDifference(comparison) },
  };
}

/** The name as a relative path without `.png`. */
function checkName(name: unknown): string {
  const parts = typeof name === 'string' ? name.replace(/\.png$/, '').split(/[\\/]/) : [''];
  if (parts.some((part) => ['', '.', '..'].includes(part))) {
    throw new TilewrightError(`toMatchGolden needs a name such as "charts/bar", not ${JSON.stringify(name)}`);
  }
  return join(...parts);
}
