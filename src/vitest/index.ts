/** `tilewright/vitest`: importing it adds the matcher `toMatchGolden` to Vitest's `expect`. */
import { expect } from 'vitest';
import type { GoldenOptions } from './matcher.ts';

export type { GoldenOptions };

declare module 'vitest' {
  // Its type parameters differ between Vitest 4 and 5. A declaration without any merges with both.
  interface Matchers {
    /**
     * Compares a Scene, an SVG file, a PNG file, pixels or a canvas with the image `golden/<name>.png`.
     * `vitest -u` writes the image.
     *
     * @example
     * await expect(chartSvg).toMatchGolden('chart', { width: 400 });
     */
    toMatchGolden(name: string, options?: GoldenOptions): Promise<void>;
  }
}

expect.extend({
  async toMatchGolden(subject: unknown, name: string, options?: GoldenOptions) {
    let isDone = false;
    // Test files that never use the matcher do not pay for loading it.
    const outcome = import('./matcher.ts')
      .then(({ matchGolden }) => matchGolden(this, subject, name, options))
      .finally(() => (isDone = true));
    const { task } = this;
    // Without this, a test that forgot to wait would pass whatever the picture.
    task?.context.onTestFinished(async () => {
      // Among concurrent tests, the global `expect` may name another test than the caller, which is not to blame. A
      // mismatch that nobody awaited then fails the run as an unhandled rejection.
      if (task.concurrent) await outcome.catch(() => {});
      if (!isDone) throw new Error(`The test ended before toMatchGolden("${name}") did; put \`await\` before expect`);
    });
    return outcome;
  },
});
