/** `tilewright/vitest`: importing it adds the matcher `toMatchGolden` to Vitest's `expect`. */
import { expect } from 'vitest';
import type { GoldenOptions } from './matcher.ts';

export type { GoldenOptions };

declare module 'vitest' {
  // The parameter must be spelled as Vitest spells it.
  // oxlint-disable-next-line no-explicit-any, no-unused-vars
  interface Matchers<T = any> {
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
    // Without this, a test that forgot to wait would pass whatever the picture.
    this.task?.context.onTestFinished(() => {
      if (!isDone) throw new Error(`The test ended before toMatchGolden("${name}") did; put \`await\` before expect`);
    });
    try {
      // Test files that never use the matcher do not pay for loading it.
      return await (await import('./matcher.ts')).matchGolden(this, subject, name, options);
    } finally {
      isDone = true;
    }
  },
});
