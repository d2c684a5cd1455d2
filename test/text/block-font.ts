/**
 * Builds small TrueType fonts whose measures are round numbers. Every glyph but the space is a block one em wide, from
 * 0.8 em above the baseline to 0.2 em below it, which are also the ascent and descent. The x-height is 0.5 em.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

export const u16 = (...values: number[]) => values.flatMap((value) => [(value >> 8) & 255, value & 255]);
export const u32 = (...values: number[]) => values.flatMap((value) => u16(value >>> 16, value));
export const ascii = (text: string) => [...Buffer.from(text)];
const zeros = (count: number) => new Array<number>(count).fill(0);

export const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

export interface BlockFontOptions {
  family?: string;
  /** Glyph 1 is the first of these in code point order. */
  characters?: string;
  /** In thousandths of an em, to tell fonts apart. */
  advance?: number;
  weight?: number;
  widthClass?: number;
  italic?: boolean;
  tables?: Record<string, number[]>;
}

export function blockFont(options: BlockFontOptions = {}): Uint8Array {
  const { family = 'Block', characters = PRINTABLE, advance = 1000, weight = 400, widthClass = 5 } = options;
  const codes = Array.from(characters, (character) => character.codePointAt(0)!).toSorted((a, b) => a - b);
  const block = [...u16(1, 0, -200, advance, 800, 3, 0), 1, 1, 1, 1, ...u16(0, 0, advance, 0, -200, 1000, 0, -1000)];
  const glyphs = [block, ...codes.map((code) => (code === 32 ? [] : block))];
  let end = 0;
  const names = [family, `${family}-${weight}`].map((name) => u16(...ascii(name)));
  const tables: Record<string, number[]> = {
    'OS/2': [
      ...u16(2, 0, weight, widthClass, 0, 0, 0, 0, 200, 0, 0, 0, 400, 100, 300),
      ...zeros(32),
      ...u16(options.italic ? 1 : 0, 0, 0, 800, -200, 0, 800, 200, 0, 0, 0, 0, 500, 800, 0, 0, 0),
    ],
    cmap: [
      ...u16(0, 1, 3, 10, 0, 12, 12, 0),
      ...u32(16 + 12 * codes.length, 0, codes.length, ...codes.flatMap((code, index) => [code, code, index + 1])),
    ],
    glyf: glyphs.flat(),
    head: [...u32(0x10000, 0, 0, 0x5f0f3cf5), ...u16(0, 1000), ...zeros(30), ...u16(1, 0)],
    hhea: [...u32(0x10000), ...u16(800, -200), ...zeros(26), ...u16(1)],
    hmtx: u16(advance, ...zeros(glyphs.length)),
    loca: u32(0, ...glyphs.map((glyph) => (end += glyph.length))),
    maxp: [...u32(0x5000), ...u16(glyphs.length)],
    name: [
      ...u16(0, 2, 30, 3, 1, 0x409, 1, names[0].length, 0, 3, 1, 0x409, 6, names[1].length, names[0].length),
      ...names.flat(),
    ],
    post: [...u32(0x30000, 0), ...u16(-100, 100), ...zeros(20)],
    ...options.tables,
  };
  const tags = Object.keys(tables).toSorted();
  let offset = 12 + 16 * tags.length;
  const records = tags.flatMap((tag) => [
    ...ascii(tag),
    ...u32(0, (offset += tables[tag].length) - tables[tag].length, tables[tag].length),
  ]);
  return Uint8Array.from([
    ...u32(0x10000),
    ...u16(tags.length, 0, 0, 0),
    ...records,
    ...tags.flatMap((tag) => tables[tag]),
  ]);
}

/** A COLR and a CPAL table that draw glyph 1 as a red block under one in the text's colour. */
export const TWO_LAYERS = {
  COLR: [...u16(0, 1), ...u32(14, 20), ...u16(2, 1, 0, 2, 1, 0, 1, 0xffff)],
  CPAL: [...u16(0, 1, 1, 1), ...u32(14), ...u16(0), 0, 0, 255, 255],
};

/** Draws "a" as `count` layers in the text's colour. */
export function manyLayers(count: number): Uint8Array {
  const layers = Array.from({ length: count }, () => u16(1, 0xffff)).flat();
  const COLR = [...u16(0, 1), ...u32(14, 20), ...u16(count, 1, 0, count), ...layers];
  return blockFont({ characters: 'a', tables: { ...TWO_LAYERS, COLR } });
}

/** Has a hyphen, f and i, and a ligature of the two letters. */
export const LIGATURES = blockFont({
  characters: '-fi',
  tables: {
    GSUB: [
      ...u16(1, 0, 10, 30, 44),
      ...u16(1),
      ...ascii('DFLT'),
      ...u16(8, 4, 0, 0, 0xffff, 1, 0),
      ...u16(1),
      ...ascii('liga'),
      ...u16(8, 0, 1, 0),
      ...u16(1, 4, 4, 0, 1, 8, 1, 8, 1, 14, 1, 1, 2, 1, 4, 2, 2, 3),
    ],
  },
});

const packaged = (path: string) => new Uint8Array(readFileSync(createRequire(import.meta.url).resolve(path)));

export const NASKH = packaged('@fontsource/noto-naskh-arabic/files/noto-naskh-arabic-arabic-400-normal.woff2');
export const NASKH_WOFF = packaged('@fontsource/noto-naskh-arabic/files/noto-naskh-arabic-arabic-400-normal.woff');
/** Variable in weight and optical size. */
export const INTER = packaged('@fontsource-variable/inter/files/inter-latin-opsz-normal.woff2');
/** COLR version 1, with gradients. */
export const BUNGEE_SPICE = packaged('@fontsource/bungee-spice/files/bungee-spice-latin-400-normal.woff');
/** The same glyphs as SVG documents only. */
export const BUNGEE_SPICE_SVG = packaged('@fontsource/bungee-spice/files/bungee-spice-latin-400-normal.woff2');
