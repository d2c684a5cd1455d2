/** Glyphs that are PNG images, from `CBDT` or `sbix`. HarfBuzz's build for the web does not say where they go. */
import type { Box } from '../geometry/box.ts';
import { TilewrightError } from '../host/errors.ts';
import type { FontHost } from '../host/fonts.ts';
import { Scene } from '../scene/scene.ts';
import { type Tables, inRange, tagAt } from './sfnt.ts';
import type { Typeface } from './typeface.ts';
import { WORK } from './work.ts';

/** The longest side of a bitmap, in pixels. */
const LARGEST_BITMAP = 1024;

interface Bitmap {
  readonly png: DataView;
  readonly pixelsPerEm: number;
  /** Its bottom left corner, in its pixels with y down. */
  readonly left: number;
  readonly bottom: number;
}

const slice = (view: DataView, start: number, length: number = view.byteLength - start): DataView =>
  new DataView(view.buffer, view.byteOffset + start, length);

/** From the largest strike. Its place counts from the bottom left corner of `outline`, the glyph's bounds in ems. */
function readSbix(tables: Tables, glyph: number, outline: Box | undefined): Bitmap | undefined {
  const read = (offset: number, length: number): DataView => tables.read('sbix', offset, length) as DataView;
  const offsets = read(8, 4 * Math.min(read(4, 4).getUint32(0), 0xff));
  let [strike, pixelsPerEm] = [0, 0];
  for (let at = 0; at < offsets.byteLength; at += 4) {
    const size = read(offsets.getUint32(at), 2).getUint16(0);
    if (size > pixelsPerEm) [strike, pixelsPerEm] = [offsets.getUint32(at), size];
  }
  const place = read(strike + 4 + 4 * glyph, 8);
  const data = read(strike + place.getUint32(0), place.getUint32(4) - place.getUint32(0));
  if (pixelsPerEm === 0 || data.byteLength < 8 || tagAt(data, 4) !== 'png ') return undefined;
  const left = data.getInt16(0) + (outline?.[0] ?? 0) * pixelsPerEm;
  return { png: slice(data, 8), pixelsPerEm, left, bottom: (outline?.[3] ?? 0) * pixelsPerEm - data.getInt16(2) };
}

const STRIKE_BYTES = 48;
const RANGE_BYTES = 8;
/** The bytes of metrics before the image, in those formats of `CBDT` that have their own. */
const METRICS_BYTES = new Map([
  [17, 5],
  [18, 8],
]);

/** From the largest strike, in the two kinds of index that list each glyph's offset. */
function readCbdt(tables: Tables, index: DataView, glyph: number): Bitmap | undefined {
  let strike = 8;
  for (let at = 8; at < 8 + STRIKE_BYTES * index.getUint32(4); at += STRIKE_BYTES) {
    if (index.getUint8(at + 45) > index.getUint8(strike + 45)) strike = at;
  }
  const ranges = slice(index, index.getUint32(strike));
  for (let at = 0; at < RANGE_BYTES * index.getUint32(strike + 8); at += RANGE_BYTES) {
    const first = ranges.getUint16(at);
    if (!inRange([first, ranges.getUint16(at + 2)], glyph)) continue;
    const range = slice(ranges, ranges.getUint32(at + 4));
    const [format, metricsBytes] = [range.getUint16(0), METRICS_BYTES.get(range.getUint16(2))];
    if (!metricsBytes || (format !== 1 && format !== 3))
      throw new TilewrightError('its bitmap format is not supported');
    const [start, end] = [glyph - first, glyph - first + 1].map((entry) =>
      format === 1 ? range.getUint32(8 + 4 * entry) : range.getUint16(8 + 2 * entry),
    );
    const data = tables.read('CBDT', range.getUint32(4) + start, end - start);
    if (!data?.byteLength) return undefined;
    const png = slice(data, metricsBytes + 4, data.getUint32(metricsBytes));
    return {
      png,
      pixelsPerEm: index.getUint8(strike + 45),
      left: data.getInt8(2),
      bottom: data.getUint8(0) - data.getInt8(3),
    };
  }
  return undefined;
}

/** The picture of `glyph` in ems, if it has one. */
export function drawBitmapGlyph(typeface: Typeface, glyph: number, { decodePng }: FontHost): Scene | undefined {
  const { tables } = typeface.face;
  const path = typeface.outline(glyph);
  const outline = path.isEmpty ? undefined : path.bounds();
  const index = tables.read('CBLC');
  typeface.owed += (index?.byteLength ?? 0) / RANGE_BYTES;
  const bitmap = index ? readCbdt(tables, index, glyph) : tables.has('sbix') && readSbix(tables, glyph, outline);
  if (!bitmap) return undefined;
  if (!decodePng) throw new TilewrightError('bitmap glyphs are drawn only in Node');
  const { png, pixelsPerEm, left, bottom } = bitmap;
  const [width, height] = [png.getUint32(16), png.getUint32(20)];
  if (Math.max(width, height) > LARGEST_BITMAP)
    throw new TilewrightError(`its bitmap is over ${LARGEST_BITMAP} pixels a side`);
  typeface.owed += png.byteLength + width * height * WORK.pixel;
  const pixels = decodePng(new Uint8Array(png.buffer, png.byteOffset, png.byteLength));
  const picture = new Scene();
  picture.drawImage(
    pixels,
    left / pixelsPerEm,
    (bottom - height) / pixelsPerEm,
    width / pixelsPerEm,
    height / pixelsPerEm,
  );
  return picture;
}
