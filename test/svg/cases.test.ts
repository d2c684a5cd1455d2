// One small file for each kind of fault that users of other renderers have reported.
import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { CLEAR, type Picture, drawFile } from './draw.ts';

async function open(name: string): Promise<Picture> {
  const picture = await drawFile(await readFile(new URL(`cases/${name}.svg`, import.meta.url)));
  expect(picture.warnings).toEqual([]);
  return picture;
}

/** The opaque colour `#rgb`. */
const hex = (digits: string) => [...Array.from(digits, (digit) => parseInt(digit, 16) * 17), 255];
const range = (from: number, to: number, step = 1) =>
  Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => from + index * step);

test('all of 131,072 objects are drawn', async () => {
  const { at } = await open('many-objects');
  for (const start of range(0, 1024, 4)) {
    expect([at(start, 0), at(1022, start + 2), at(start, 1022)]).toEqual([hex('14c'), hex('0a6'), CLEAR]);
  }
  expect(at(800, 800)).toEqual(hex('f80'));
});

test('long stripes that overflow the first buffers are all drawn', async () => {
  const { at } = await open('tile-budget');
  for (const x of range(0, 1000, 8)) expect([at(x + 1, 0), at(x + 6, 0)]).toEqual([hex('523'), CLEAR]);
  expect([at(1025, 2040), at(1024, 1024)]).toEqual([hex('523'), hex('2b8')]);
});

test('subpaths of no length get round and square caps, and no butt ones', async () => {
  const { at } = await open('zero-length-caps');
  for (const x of [40, 100, 160]) {
    expect([at(x, 40), at(x + 16, 56)]).toEqual([hex('a2c'), CLEAR]);
    expect([at(x + 16, 116), at(x, 160)]).toEqual([hex('a2c'), CLEAR]);
  }
});

test('a cusp has a round tip, and tight curves are filled evenly', async () => {
  const { at } = await open('cusp-stroke');
  const alphas = [at(65, 24), ...range(130, 178, 4).map((y) => at(48, y))].map((pixel) => pixel[3]);
  for (const alpha of alphas) expect(Math.abs(alpha - 0.7 * 255)).toBeLessThan(1);
  expect(at(65, 19)).toEqual(CLEAR);
});

test('a negative dash offset wraps round, and a closed path joins its dashes', async () => {
  const { at } = await open('dash-negative-offset');
  const row = (y: number) => range(10, 190).map((x) => at(x, y)[3]);
  expect(row(15)).toEqual(row(35));
  expect(row(15).slice(0, 35)).toEqual(range(0, 35).map((along) => ((along + 25) % 35 < 22 ? 255 : 0)));
  expect(row(55)).not.toEqual(row(35));
  expect(at(33, 83)).toEqual(hex('06a'));
});

test('nothing leaks out of 24 nested clips', async () => {
  const { at } = await open('deep-clips');
  expect([at(2, 2), at(197, 197), at(4, 100)]).toEqual([CLEAR, CLEAR, CLEAR]);
  const colors = range(100, 185).map((x) => at(x, 100).join());
  expect(new Set(colors).size).toBeGreaterThan(10);
  expect(at(100, 100)[2]).toBeGreaterThan(at(100, 100)[0]);
});

test('hard stops of a long gradient stay crisp', async () => {
  const { at } = await open('gradient-hard-stops');
  expect([59, 60, 69, 70, 129, 130].map((x) => at(x, 100))).toEqual(
    ['c22', 'fff', 'fff', '15a', '15a', '2a4'].map(hex),
  );
});

test('a radial gradient reflects inside its focal circle, and a cone leaves the rest clear', async () => {
  const { at } = await open('gradient-focal');
  expect(at(69, 50)[1]).toBeGreaterThan(200);
  expect(at(84, 50)[1]).toBeLessThan(100);
  expect([at(130, 150)[3], at(40, 110)[3], at(10, 150)[3]]).toEqual([255, 0, 0]);
});

test('white edges have no dark fringe', async () => {
  const { data } = await open('alpha-fringe');
  const visible = range(0, data.length, 4).filter((at) => data[at + 3] > 0);
  expect(visible.filter((at) => data[at + 3] < 255).length).toBeGreaterThan(1000);
  expect(visible.filter((at) => data[at] + data[at + 1] + data[at + 2] < 3 * 255)).toEqual([]);
});

test('a translucent group off the canvas draws nothing', async () => {
  const { at } = await open('offscreen-layer');
  expect([at(100, 100), at(199, 40)]).toEqual([hex('2a6'), CLEAR]);
});

test('href needs no prefix, may have any, and wins over xlink:href', async () => {
  const { at } = await open('href-plain');
  expect(at(50, 55)[3]).toBe(255);
  expect([at(150, 55), at(100, 145), at(62, 107)]).toEqual([at(50, 55), at(50, 55), CLEAR]);
});

test('physical units are 96 pixels to the inch', async () => {
  const { width, height, at } = await open('physical-units');
  expect([width, height, at(96, 72), at(191, 143)]).toEqual([192, 144, hex('c40'), hex('630')]);
});

test('a non-scaling stroke keeps its width', async () => {
  const { at } = await open('non-scaling-stroke');
  const ink = range(20, 60).reduce((sum, x) => sum + at(x, 100)[3] / 255, 0);
  expect(ink).toBeCloseTo((4 * Math.hypot(40, 128)) / 128, 1);
});

test('arrowheads point outwards in the colour of their line', async () => {
  const { at } = await open('marker-context');
  expect([at(25, 55), at(175, 55), at(44, 66), at(25, 66)]).toEqual([hex('d33'), hex('d33'), hex('d33'), CLEAR]);
  expect(at(164, 111)).toEqual(hex('18a'));
});

test('an SVG image within an SVG image is drawn sharp', async () => {
  const { at } = await open('image-nested-svg');
  const [outside, inside] = [at(25, 100), at(100, 100)];
  expect(outside).toEqual(hex('135'));
  expect(inside[0]).toBeGreaterThan(200);
  const between = range(25, 100).filter((x) => ![outside.join(), inside.join()].includes(at(x, 100).join()));
  expect(between.length).toBeLessThanOrEqual(1);
});
