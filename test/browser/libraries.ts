import { expect, it } from 'vitest';
import { countWrongPixels, MAX_WRONG_PIXELS } from '../../bench/harness/agreement.ts';
import { createCanvas } from '../../src/node/index.ts';
import { screenshot, unpack } from './chromium.ts';
import { DRAWINGS } from './page/drawings.ts';

const [WIDTH, HEIGHT] = [320, 240];

function expectAgreement(actual, expected, what) {
  expect([actual.width, actual.height], what).toEqual([WIDTH, HEIGHT]);
  expect(new Set(expected.data).size, `${what} is not blank`).toBeGreaterThan(100);
  expect.soft(countWrongPixels(actual, expected), what).toBeLessThanOrEqual(MAX_WRONG_PIXELS);
}

export function testLibraries(open) {
  it("draw in Node what they draw on Chromium's canvas", async () => {
    const page = await open();
    await page.evaluate(() => loadFonts());
    for (const [name, draw] of Object.entries(DRAWINGS)) {
      const context = (await createCanvas(WIDTH, HEIGHT, { fonts: { system: false } })).getContext('2d');
      draw(context);
      const expected = await page.evaluate(
        ([name, ...size]) => {
          const context = nativeContext(...size);
          globalThis.DRAWINGS[name](context);
          return pack(context);
        },
        [name, WIDTH, HEIGHT],
      );
      expectAgreement(context.getImageData(0, 0, WIDTH, HEIGHT), unpack(expected), name);
    }
  });

  it.each(['cpu', 'gpu'])("show on the %s back end what they show on Chromium's canvas", async (backend) => {
    const page = await open();
    await page.evaluate(
      async ([backend, width, height]) => {
        await loadFonts();
        globalThis.contexts = { ours: await createContext(canvas, { backend }), native: nativeContext(width, height) };
        globalThis.show = async (which, name) => {
          const context = contexts[which];
          globalThis.chart?.destroy();
          document.body.replaceChildren(Object.assign(context.canvas, { width, height }));
          globalThis.chart = globalThis.DRAWINGS[name](context);
          await context.flush?.();
        };
      },
      [backend, WIDTH, HEIGHT],
    );
    const shot = async (...args) => {
      await page.evaluate((args) => show(...args), args);
      return screenshot(page);
    };
    for (const name of Object.keys(DRAWINGS))
      expectAgreement(await shot('ours', name), await shot('native', name), name);
  });
}
