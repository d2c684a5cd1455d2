import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import type { SvgLimits } from '../../src/svg/index.ts';
import { GREEDY_FILES } from './greedy-files.ts';

const script = fileURLToPath(new URL('read-greedy-file.ts', import.meta.url));
const NODE_OPTIONS = ['--max-old-space-size=384', '--single-threaded-gc', '--expose-gc', '--import', 'tsx'];

/** Seconds of processor time, which other work on the machine does not lengthen. */
const MAX_SECONDS = 2;
const MAX_MEGABYTES = 512;

interface Report {
  name: string;
  limit: string;
  seconds: number;
  megabytes: number;
}

test.each<[(keyof SvgLimits)[]]>([
  [['inputBytes', 'entityGrowth', 'nesting', 'dashes', 'imagePixels', 'outputPixels']],
  [['elements']],
  [['work']],
  [['draws']],
  [['filterPixels', 'rasterWork']],
])('files far past %s are refused quickly and in little memory', async (limits) => {
  const files = Object.entries(GREEDY_FILES).filter(([, [limit]]) => limits.includes(limit));
  const { stdout } = await promisify(execFile)(process.execPath, [
    ...NODE_OPTIONS,
    script,
    ...files.map(([name]) => name),
  ]);
  const reports = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Report);
  expect(reports.map(({ name, limit }) => [name, limit])).toEqual(files.map(([name, [limit]]) => [name, limit]));
  expect(reports.filter(({ seconds, megabytes }) => seconds > MAX_SECONDS || megabytes > MAX_MEGABYTES)).toEqual([]);
});
