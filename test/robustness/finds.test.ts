// Faults that the fuzzer and other searches found, each reduced to its cause.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

import { ellipseWeights } from '../../src/filters/convolution/weights.ts';
import { IDENTITY } from '../../src/geometry/transform.ts';
import { createCanvas, svgToPng } from '../../src/node/index.ts';
import { PaintTable } from '../../src/raster/paint-table.ts';

test('a hit test on a stroke with a million dashes does not run out of memory', async () => {
  const context = (await createCanvas(10, 10)).getContext('2d');
  context.setLineDash([4]);
  context.moveTo(0, 0);
  context.quadraticCurveTo(1, 7e6, 50, 0);
  expect([context.isPointInStroke(0, 2), context.isPointInStroke(25, 2)]).toEqual([true, false]);
});

test('a hit test tells dashes from gaps, however many there are elsewhere', async () => {
  const context = (await createCanvas(10, 10)).getContext('2d');
  context.setLineDash([4]);
  context.moveTo(0, 5);
  context.lineTo(8e6, 5);
  expect([2, 6, 4e6 + 2, 4e6 + 6].map((x) => context.isPointInStroke(x, 5))).toEqual([true, false, true, false]);
});

test('a hit test on curves that are drawn 1e20 times their size does not run out of memory', async () => {
  const context = (await createCanvas(10, 10)).getContext('2d');
  context.scale(1e20, 1e20);
  for (let circle = 1; circle <= 3; circle++) context.arc(circle, 0, circle, 0, 7);
  expect([context.isPointInStroke(0, 0), context.isPointInStroke(-1e20, 0)]).toEqual([true, false]);
});

test('round dashes from a pen that is millions of pixels wide are refused, and not flattened for minutes', async () => {
  const path = '<path d="M0 0H4e5" stroke="red" stroke-width="4e6" stroke-linecap="round" stroke-dasharray=".5"/>';
  const drawing = svgToPng(`<svg width="100" height="100">${path}</svg>`, { backend: 'cpu' });
  await expect(drawing).rejects.toMatchObject({ limit: 'rasterWork' });
});

test('a vast aperture is worked out once, and not again for each window that is planned', () => {
  const [first, second] = [0, 1].map(() => ellipseWeights([800, 800], Infinity));
  expect(first === second).toBe(true);
});

test('layers nested as deeply as the limit allows are drawn or refused, and never overflow the stack', async () => {
  const layers = '<g opacity="0.99"><rect width="9" height="9"/>'.repeat(1020) + '</g>'.repeat(1020);
  const source = `<svg xmlns="http://www.w3.org/2000/svg">${layers}</svg>`;
  const outcome = await svgToPng(source, { backend: 'cpu' }).then(
    () => 'drawn',
    (error) => error.limit,
  );
  expect(['drawn', 'nesting']).toContain(outcome);
});

test('dashes that reach too far for f32 are moved to the view without an object for each', async () => {
  const source = `<svg width="9" height="9"><path d="M0 4H2e6" stroke="red" stroke-dasharray="4"/></svg>`;
  const script = `import { svgToPng } from './src/node/svg-to-png.ts'; await svgToPng('${source}', { backend: 'cpu' });`;
  const flags = ['--import=tsx', '--max-old-space-size=80', '--input-type=module'];
  await expect(promisify(execFile)(process.execPath, [...flags, '-e', script])).resolves.toMatchObject({ stderr: '' });
});

test('gradients that share their stops store them once for each way of mixing', () => {
  const stops = Array.from({ length: 100 }, (_, index) => ({ offset: index / 99, color: 'red' }));
  const bandsOf = (...changes) => {
    const paints = changes.map((change) => ({ kind: 'linear', from: [0, 0], to: [1, 0], stops, ...change }));
    return new PaintTable(paints.map((paint) => ({ kind: 'plain', paint, view: 0, transform: IDENTITY, opacity: 1 })))
      .bands.count;
  };
  expect(bandsOf({}, { to: [2, 0] })).toBe(bandsOf({}));
  expect(bandsOf({}, { interpolation: 'premultiplied' })).toBeGreaterThan(bandsOf({}) + 99);
});

test('a font that is no longer used is freed, also within HarfBuzz', async () => {
  const script = `
    import { setTimeout } from 'node:timers/promises';
    import { Fonts, layoutText } from './src/text/index.ts';
    import { blockFont } from './test/text/block-font.ts';
    async function residentAfter(count) {
      for (let index = 0; index < count; index++) {
        const files = [Buffer.concat([blockFont(), Buffer.alloc(8 << 20, 1)])];
        layoutText(await Fonts.load({ files, system: false }), 'a', '9px Block');
        gc();
        await setTimeout(5);
      }
      return process.memoryUsage.rss() >> 20;
    }
    const before = await residentAfter(5);
    console.log(String((await residentAfter(20)) - before));`;
  const flags = ['--import=tsx', '--expose-gc', '--input-type=module'];
  const { stdout } = await promisify(execFile)(process.execPath, [...flags, '-e', script]);
  expect(Number(stdout)).toBeLessThan(80);
});
