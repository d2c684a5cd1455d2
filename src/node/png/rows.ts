/** Turns rows of pixels into PNG scanlines, with the filter and the deflate settings that suit their content. */
import { constants, type ZlibOptions } from 'node:zlib';
import type { Pixels } from '../../image/pixels.ts';
import { asWords } from '../../image/words.ts';
import { SpareArrays } from '../spare-arrays.ts';
import { type Content, contentOf } from './content.ts';
import { writePaeth, writeSub } from './differences.ts';
import type { Slice } from './zlib-stream.ts';

/** The byte that starts a scanline. */
const NONE = 0;
const SUB = 1;
const UP = 2;
const PAETH = 4;

const RUNS_ONLY: ZlibOptions = { level: 1, strategy: constants.Z_RLE };

const METHODS: Record<Content, { readonly filter: number; readonly settings: ZlibOptions }> = {
  edges: { filter: PAETH, settings: RUNS_ONLY },
  // Here level 2 is as quick as level 1, and smaller.
  repeats: { filter: NONE, settings: { level: 2, memLevel: 9 } },
  smooth: { filter: SUB, settings: { level: 1, memLevel: 9 } },
  noise: { filter: SUB, settings: RUNS_ONLY },
};

const lineArrays = new SpareArrays();

/** Rows `top` to `bottom` (exclusive) of `image`. */
export function filterRows({ width, data }: Pixels, top: number, bottom: number, effort: number): Slice {
  const pixels = asWords(data.subarray(top * width * 4, bottom * width * 4));
  const { filter, settings } = METHODS[contentOf(pixels, width)];
  const bytes = lineArrays.take((bottom - top) * (1 + width * 4));
  writeScanlines(pixels, width, filter, bytes);
  return { bytes, settings: effort > 1 ? { level: effort } : settings, release: () => lineArrays.give(bytes) };
}

function writeScanlines(pixels: Int32Array, width: number, filter: number, lines: Uint8Array): void {
  const view = new DataView(lines.buffer);
  lines.fill(0);
  let above: Int32Array | undefined;
  for (let first = 0, at = 0; first < pixels.length; first += width, at += 1 + width * 4) {
    const row = pixels.subarray(first, first + width);
    // A row that repeats the last becomes all zeros.
    if (above && Buffer.compare(asBytes(row), asBytes(above)) === 0) {
      lines[at] = UP;
    } else if (filter === NONE) {
      lines.set(asBytes(row), at + 1);
    } else if (filter === PAETH && above) {
      lines[at] = PAETH;
      writePaeth(row, above, view, at + 1);
    } else {
      lines[at] = SUB;
      writeSub(row, view, at + 1);
    }
    above = row;
  }
}

function asBytes({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
