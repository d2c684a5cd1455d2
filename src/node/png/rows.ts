/** Chooses a PNG row filter and deflate settings from a sample of the pixels, and applies the filter. */
import { constants } from 'node:zlib';
import type { Pixels } from '../../image/pixels.ts';
import { asWords } from '../../image/words.ts';
import type { Slice } from './zlib-stream.ts';

const FILTER_NONE = 0;
/** Each byte less the same channel of the pixel to its left. */
const FILTER_SUB = 1;
/** Each byte less the one above it. It is used for a row that repeats the last, which becomes all zeros. */
const FILTER_UP = 2;

/**
 * - `sparse`: long runs of one colour. Differences turn them into zeros, which run-length coding packs best.
 * - `flat`: a few colours and their anti-aliased edges, which repeat as they are. Any filter would hide the repeats.
 * - `smooth`: gradients, blurs and photographs, whose differences repeat though their colours do not.
 */
type Content = 'sparse' | 'flat' | 'smooth';

const SAMPLED_ROW_STEP = 16;
/** The share of pixels that differ from their left neighbour, below which a slice is sparse. */
const SPARSE_SHARE = 0.015;
/** The share of those differences that are gentle, above which a slice is smooth. */
const SMOOTH_SHARE = 0.6;

const HIGH_BITS = 0x80808080 | 0;
const LOW_BITS = 0x7f7f7f7f;

/** Rows `top` to `bottom` (exclusive) of `image` as PNG scanlines, with the settings that suit them. */
export function filterRows(image: Pixels, top: number, bottom: number, effort: number): Slice {
  const { width } = image;
  const pixels = asWords(image.data.subarray(top * width * 4, bottom * width * 4));
  const content = classify(pixels, width);
  const bytes = scanlines(pixels, width, content === 'flat' ? FILTER_NONE : FILTER_SUB);
  if (effort > 1) return { bytes, settings: { level: effort } };
  if (content === 'sparse') return { bytes, settings: { level: 1, strategy: constants.Z_RLE } };
  // On flat art, level 2 is as quick as level 1 and smaller.
  return { bytes, settings: { level: content === 'flat' ? 2 : 1 } };
}

function classify(pixels: Int32Array, width: number): Content {
  let sampled = 0;
  let changes = 0;
  let gentle = 0;
  const rows = pixels.length / width;
  for (let row = Math.min(rows, SAMPLED_ROW_STEP) >> 1; row < rows; row += SAMPLED_ROW_STEP) {
    sampled += width;
    for (let i = row * width + 1, end = (row + 1) * width; i < end; i++) {
      if (pixels[i] === pixels[i - 1]) continue;
      changes++;
      if (isGentle(subtractBytes(pixels[i], pixels[i - 1]))) gentle++;
    }
  }
  if (changes < sampled * SPARSE_SHARE) return 'sparse';
  return gentle > changes * SMOOTH_SHARE ? 'smooth' : 'flat';
}

/** Whether all four differences lie between -8 and 7. */
function isGentle(differences: number): boolean {
  return (subtractBytes(differences, 0xf8f8f8f8 | 0) & 0xf0f0f0f0) === 0;
}

/** Four byte subtractions in one word, with no borrow from one byte to the next. */
function subtractBytes(a: number, b: number): number {
  return ((a | HIGH_BITS) - (b & LOW_BITS)) ^ ((a ^ ~b) & HIGH_BITS);
}

function scanlines(pixels: Int32Array, width: number, filter: number): Uint8Array {
  const rows = pixels.length / width;
  const stride = 1 + width * 4;
  const lines = Buffer.allocUnsafe(rows * stride);
  const differences = new Int32Array(filter === FILTER_SUB ? width : 0);
  let above: Uint8Array | undefined;
  for (let y = 0; y < rows; y++) {
    const row = pixels.subarray(y * width, (y + 1) * width);
    const bytes = asBytes(row);
    if (above && Buffer.compare(bytes, above) === 0) {
      lines[y * stride] = FILTER_UP;
      lines.fill(0, y * stride + 1, (y + 1) * stride);
    } else {
      lines[y * stride] = filter;
      lines.set(filter === FILTER_SUB ? asBytes(subtractLeft(row, differences)) : bytes, y * stride + 1);
    }
    above = bytes;
  }
  return lines;
}

function asBytes({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

function subtractLeft(row: Int32Array, differences: Int32Array): Int32Array {
  differences.fill(0);
  for (let x = 0, left = 0; x < row.length; x++) {
    const pixel = row[x];
    if (pixel === left) continue;
    differences[x] = subtractBytes(pixel, left);
    left = pixel;
  }
  return differences;
}
