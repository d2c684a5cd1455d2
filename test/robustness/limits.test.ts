// The default limits against files that are far past them. test/svg/limits.test.ts tries each at its exact edge.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

import { EXCESSES } from './cases/excess.ts';

const CHILD = ['--import=tsx', '--max-old-space-size=512', 'test/robustness/capped.ts'];

test.each(Object.keys(EXCESSES))('%s is refused within 2 s and 512 MB, and the next file is drawn', async (name) => {
  const { stdout } = await promisify(execFile)(process.execPath, [...CHILD, name], { timeout: 60_000 });
  const { limit, message, seconds, peakMegabytes, recovered } = JSON.parse(stdout);
  expect(EXCESSES[name][0], message).toContain(limit);
  expect(message).toContain(`limits.${limit}`);
  expect(seconds).toBeLessThan(2);
  expect(peakMegabytes).toBeLessThan(512);
  expect(recovered).toBe(true);
});
