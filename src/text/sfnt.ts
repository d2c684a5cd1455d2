/**
 * The tables of a font file that are read without HarfBuzz. Choosing a font needs only a few small ones, so a thousand
 * installed fonts can be searched without loading one.
 * A read past the end of a damaged table throws.
 */
import { TilewrightError } from '../host/errors.ts';
import type { FontFile } from '../host/fonts.ts';
import { NAMED_STRETCHES } from './css-font.ts';

/** From the first to the last value, both included. */
export type Range = readonly [least: number, most: number];

export const inRange = (range: Range, value: number): boolean => value >= range[0] && value <= range[1];

export const clampTo = (range: Range, value: number): number => Math.min(Math.max(value, range[0]), range[1]);

/** What a face offers to font matching. */
export interface Traits {
  readonly weight: Range;
  readonly stretch: Range;
  readonly slanted: boolean;
}

export interface FaceDescription extends Traits {
  /** The family under each of its names, the typographic one first. */
  readonly families: readonly string[];
  /** The full and PostScript names, which stand for this face alone. */
  readonly names: readonly string[];
  readonly axes: ReadonlyMap<string, Range>;
}

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export const tagAt = (view: DataView, offset: number): string =>
  String.fromCharCode(...[0, 1, 2, 3].map((byte) => view.getUint8(offset + byte)));

/** The four letters that a font file starts with. */
export const signatureOf = (file: FontFile): string => String.fromCharCode(...file.read(0, 4));

const SIGNATURES = new Set(['\0\x01\0\0', 'OTTO', 'true']);
const REQUIRED_TABLES = ['cmap', 'head', 'hhea', 'hmtx', 'maxp'];
const GLYPH_TABLES = ['glyf', 'CFF ', 'CFF2', 'CBDT', 'sbix', 'SVG '];
const MOST_FACES = 256;
/** Of tables, axes, or names of one kind. All the faces of a collection may share one long list, so the rest is not read. */
const MOST_RECORDS = 128;

/** The tables of one face. */
export class Tables {
  readonly #file: FontFile;
  readonly #places = new Map<string, readonly [offset: number, length: number]>();

  /** The faces of a font file: several for a collection. */
  static of(file: FontFile): Tables[] {
    if (signatureOf(file) !== 'ttcf') return [new Tables(file, 0)];
    const header = viewOf(file.read(8, 4 + 4 * MOST_FACES));
    const length = Math.min(header.getUint32(0), MOST_FACES);
    return Array.from({ length }, (_, face) => new Tables(file, header.getUint32(4 + 4 * face)));
  }

  private constructor(file: FontFile, start: number) {
    this.#file = file;
    const header = viewOf(file.read(start, 12));
    if (header.byteLength < 12 || !SIGNATURES.has(tagAt(header, 0))) throw new TilewrightError('it is not a font');
    const records = viewOf(file.read(start + 12, 16 * Math.min(header.getUint16(4), MOST_RECORDS)));
    for (let at = 0; at + 16 <= records.byteLength; at += 16) {
      const [offset, length] = [records.getUint32(at + 8), records.getUint32(at + 12)];
      if (offset + length > file.size) throw new TilewrightError('it is cut short');
      this.#places.set(tagAt(records, at), [offset, length]);
    }
    const missing = REQUIRED_TABLES.find((tag) => !this.has(tag));
    if (missing) throw new TilewrightError(`it has no ${missing} table`);
    if (!GLYPH_TABLES.some((tag) => this.has(tag))) throw new TilewrightError('it has no glyphs');
  }

  has(tag: string): boolean {
    return this.#places.has(tag);
  }

  sizeOf(tag: string): number {
    return this.#places.get(tag)?.[1] ?? 0;
  }

  /** A table, or as much of the given part as lies within it. */
  read(tag: string, offset: number = 0, length: number = Infinity): DataView | undefined {
    const place = this.#places.get(tag);
    return place && viewOf(this.#file.read(place[0] + offset, Math.max(0, Math.min(length, place[1] - offset))));
  }
}

const HEAD_MAGIC = 0x5f0f3cf5;

/** Throws for damage that HarfBuzz would pass over in silence, drawing glyphs at a wrong size or not at all. */
export function checkGlyphTables(tables: Tables): void {
  if (tables.has('glyf') && !tables.has('loca')) throw new TilewrightError('it has no loca table');
  if (tables.read('head', 12, 4)?.getUint32(0) !== HEAD_MAGIC) throw new TilewrightError('its head table is damaged');
  if (!tables.read('maxp', 4, 2)?.getUint16(0)) throw new TilewrightError('it has no glyphs');
}

const NAME_IDS = { family: 1, full: 4, postScript: 6, typographicFamily: 16 };
const MACINTOSH = 1;
const LONGEST_NAME_BYTES = 256;
const utf16 = new TextDecoder('utf-16be');

/** The names with the given ids, in that order and in every language. */
function readNames(table: DataView | undefined, ids: readonly number[]): string[] {
  if (!table) return [];
  const names = new Set<string>();
  const end = 6 + 12 * table.getUint16(2);
  for (const id of ids) {
    for (let at = 6, found = 0; at < end && found < MOST_RECORDS; at += 12) {
      if (table.getUint16(at + 6) !== id) continue;
      found++;
      const start = table.byteOffset + table.getUint16(4) + table.getUint16(at + 10);
      const bytes = new Uint8Array(table.buffer, start, Math.min(table.getUint16(at + 8), LONGEST_NAME_BYTES));
      names.add(table.getUint16(at) === MACINTOSH ? String.fromCharCode(...bytes) : utf16.decode(bytes));
    }
  }
  return [...names];
}

function readAxes(table: DataView | undefined): Map<string, Range> {
  const axes = new Map<string, Range>();
  for (let axis = 0; table && axis < Math.min(table.getUint16(8), MOST_RECORDS); axis++) {
    const at = table.getUint16(4) + axis * table.getUint16(10);
    axes.set(tagAt(table, at), [table.getInt32(at + 4) / 0x10000, table.getInt32(at + 12) / 0x10000]);
  }
  return axes;
}

const ITALIC_OR_OBLIQUE = 0x201;

export function describeFace(tables: Tables): FaceDescription {
  const [names, os2] = [tables.read('name'), tables.read('OS/2')];
  const axes = readAxes(tables.read('fvar'));
  // Old Macintosh fonts have no OS/2 table, only a bit for bold and one for italic.
  const macStyle = os2 ? 0 : (tables.read('head')?.getUint16(44) ?? 0);
  const weight = os2?.getUint16(4) || (macStyle & 1 ? 700 : 400);
  const stretch = NAMED_STRETCHES[(os2?.getUint16(6) ?? 0) - 1] ?? 100;
  return {
    families: readNames(names, [NAME_IDS.typographicFamily, NAME_IDS.family]),
    names: readNames(names, [NAME_IDS.full, NAME_IDS.postScript]),
    weight: axes.get('wght') ?? [weight, weight],
    stretch: axes.get('wdth') ?? [stretch, stretch],
    slanted: Boolean(os2 ? os2.getUint16(62) & ITALIC_OR_OBLIQUE : macStyle & 2),
    axes,
  };
}

/** The offset of the character map's Unicode subtable in `format`, if it has one. */
function findSubtable(cmap: DataView, format: number): number | undefined {
  for (let at = 4; at < 4 + 8 * cmap.getUint16(2); at += 8) {
    const offset = cmap.getUint32(at + 4);
    if (cmap.getUint16(at) !== MACINTOSH && cmap.getUint16(offset) === format) return offset;
  }
  return undefined;
}

/**
 * The ranges of code points that a face maps, in rising order: the first and the last of each in turn. A range may
 * have holes, which shaping finds.
 */
export function readCoverage(tables: Tables): Uint32Array {
  const cmap = tables.read('cmap');
  const bounds: number[] = [];
  const groups = cmap && findSubtable(cmap, 12);
  const segments = cmap && findSubtable(cmap, 4);
  if (cmap && groups) {
    const end = groups + 16 + 12 * cmap.getUint32(groups + 12);
    for (let at = groups + 16; at < end; at += 12) bounds.push(cmap.getUint32(at), cmap.getUint32(at + 4));
  } else if (cmap && segments) {
    const arrayBytes = cmap.getUint16(segments + 6);
    for (let at = segments + 14; at < segments + 14 + arrayBytes; at += 2) {
      bounds.push(cmap.getUint16(at + arrayBytes + 2), cmap.getUint16(at));
    }
  }
  return Uint32Array.from(bounds);
}

/** Looks up a glyph's vertical advance and top bearing. Glyphs past the last pair share its advance. */
export function readVerticalMetrics(tables: Tables): (glyph: number) => readonly [number, number] | undefined {
  const [count, table] = [tables.read('vhea', 34, 2), tables.read('vmtx')];
  const pairs = count?.byteLength === 2 ? count.getUint16(0) : 0;
  return (glyph) => {
    const bearing = glyph < pairs ? 4 * glyph + 2 : 2 * (pairs + glyph);
    if (!table || pairs === 0 || bearing + 2 > table.byteLength) return undefined;
    return [table.getUint16(4 * Math.min(glyph, pairs - 1)), table.getInt16(bearing)];
  };
}

/** The SVG document that draws `glyph`, perhaps gzipped, from an `SVG ` table, which lists them in order. */
export function findSvgDocument(table: DataView, glyph: number): Uint8Array | undefined {
  const list = table.getUint32(2);
  for (let low = 0, high = table.getUint16(list); low < high;) {
    const middle = (low + high) >> 1;
    const at = list + 2 + 12 * middle;
    if (glyph < table.getUint16(at)) high = middle;
    else if (glyph > table.getUint16(at + 2)) low = middle + 1;
    else
      return new Uint8Array(table.buffer, table.byteOffset + list + table.getUint32(at + 4), table.getUint32(at + 8));
  }
  return undefined;
}
