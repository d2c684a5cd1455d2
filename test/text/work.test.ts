import { afterEach, expect, it, vi } from 'vitest';
import { coverageOf, isCovered } from '../../src/text/coverage.ts';
import { MOST_TAGS, parseTagValues } from '../../src/text/css-font.ts';
import { Face, readFaces } from '../../src/text/face.ts';
import { Fonts, layoutText } from '../../src/text/index.ts';
import { findSvgDocument } from '../../src/text/sfnt.ts';
import { fontFileOf } from '../../src/host/fonts.ts';
import { seeded } from '../support/random.ts';
import { blockFont, manyLayers, u16, u32 } from './block-font.ts';

afterEach(() => vi.restoreAllMocks());

const range = (length: number) => Array.from({ length }, (_, index) => index);

it('covers just the code points of ranges that overlap and come in any order', () => {
  const random = seeded(1);
  for (let round = 0; round < 200; round++) {
    const ranges = range(round % 7).map(() => [Math.floor(random() * 40), Math.floor(random() * 40)] as const);
    const bounds = coverageOf(ranges);
    expect(range(42).filter((code) => isCovered(bounds, code))).toEqual(
      range(42).filter((code) => ranges.some(([first, last]) => code >= first && code <= last)),
    );
  }
});

it('asks the faces that lack a character once, however often it comes', async () => {
  const files = [...range(50).map(() => blockFont({ characters: ' ' })), blockFont({ characters: 'a', advance: 500 })];
  const fonts = await Fonts.load({ files, system: false });
  const covers = vi.spyOn(Face.prototype, 'covers');
  expect(layoutText(fonts, 'a'.repeat(100), '10px Block').width).toBe(500);
  expect(covers.mock.calls.length).toBeLessThan(500);
});

it('emboldens a row of equal points without searching it from each', async () => {
  const glyf = [...u16(1, 0, 0, 9, 9, 249, 0), 0x39, 249];
  const files = [blockFont({ characters: 'a', tables: { glyf, loca: u32(0, 0, glyf.length) } })];
  const fonts = await Fonts.load({ files, system: false });
  const hypot = vi.spyOn(Math, 'hypot');
  layoutText(fonts, 'a', 'bold 10px Block');
  expect(hypot.mock.calls.length).toBeGreaterThan(0);
  expect(hypot.mock.calls.length).toBeLessThan(2000);
});

it('finds the SVG document of a glyph without reading the whole list', () => {
  const records = range(1000).flatMap((index) => [...u16(3 * index, 3 * index + 1), ...u32(index, 1)]);
  const table = new DataView(Uint8Array.from([...u16(0), ...u32(10, 0), ...u16(1000), ...records]).buffer);
  const read = vi.spyOn(table, 'getUint16');
  const offsets = [0, 1, 2, 1500, 2998, 2999].map((glyph) => findSvgDocument(table, glyph)?.byteOffset);
  expect(offsets).toEqual([10, 10, undefined, 510, 1009, undefined]);
  expect(read.mock.calls.length).toBeLessThan(200);
});

it('reads only the first of very many family names', () => {
  const records = range(1000).flatMap((index) => u16(3, 1, 0, 1, 2, 2 * index));
  const name = [...u16(0, 1000, 6 + records.length), ...records, ...u16(...range(1000))];
  const [face] = readFaces(fontFileOf('many', blockFont({ tables: { name } })));
  expect(face.description.families).toHaveLength(128);
});

it('keeps only the first of very many features, with their last values', () => {
  const values = parseTagValues(
    `${range(900)
      .map((index) => `"a${100 + index}"`)
      .join()}, "a100" 0`,
  );
  expect(Object.keys(values)).toHaveLength(MOST_TAGS);
  expect(values.a100).toBe(0);
});

it('draws a colour glyph of too many parts as its outline, and says so', async () => {
  const onWarning = vi.fn();
  const fonts = await Fonts.load({ files: [manyLayers(51_000)], system: false, onWarning });
  expect(layoutText(fonts, 'a', '10px Block').run.map(({ picture }) => picture)).toEqual([undefined]);
  expect(onWarning.mock.calls).toEqual([[{ message: expect.stringContaining('too many parts') }]]);
});

it('lets go of what HarfBuzz holds for a face after some hundreds of feature sets, and draws the same', async () => {
  const fonts = await Fonts.load({ files: [blockFont({ characters: 'a', advance: 500 })], system: false });
  const typeface = vi.spyOn(Face.prototype, 'typeface');
  const font = (value) => ({ families: ['Block'], size: 10, features: { ss01: value } });
  expect(new Set(range(600).map((value) => layoutText(fonts, 'a', font(value)).width))).toEqual(new Set([5]));
  expect(new Set(typeface.mock.results.map(({ value }) => value)).size).toBe(3);
});
