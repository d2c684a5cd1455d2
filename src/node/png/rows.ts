/** Turns rows of pixels into PNG scanlines, with the filter and the deflate settings that suit their content. */
import { constants, type ZlibOptions } from 'node:zlib';
import { copyRows, type Rows } from '../../backend/rows.ts';
import { createWasmBackend } from '../../backend/wasm/backend.ts';
import { kernel as paeth, PaethParams } from '../../generated/png/paeth.ts';
import { Graph } from '../../graph/graph.ts';
import { GraphRunner } from '../../graph/runner.ts';
import type { Pixels } from '../../image/pixels.ts';
import { asWords } from '../../image/words.ts';
import { SpareArrays } from '../spare-arrays.ts';
import { type Repeats, whatRepeats } from './content.ts';
import type { Slice } from './zlib-stream.ts';

/** The byte that starts a scanline. */
const NONE = 0;
const SUB = 1;
const PAETH = 4;

/** The fastest way to compress each kind of content well. A search for repeats takes twice as long as one for runs. */
const FASTEST: Record<Repeats, ZlibOptions> = {
  colors: { level: 2, memLevel: 9 },
  steps: { level: 1, memLevel: 9 },
  nothing: { level: 1, memLevel: 9, strategy: constants.Z_RLE },
};

const QUAD_BYTES = 16;

const spares = new SpareArrays();
/** A slice stays in this core's cache from the pixels to the scanlines, so it has one thread and a memory of its own. */
let runner: GraphRunner | undefined;

/** Rows `top` to `bottom` (exclusive) of `image`. They do not depend on the rows above. */
export function filterRows({ width, data }: Pixels, top: number, bottom: number, effort: number): Slice {
  const [count, bytes] = [bottom - top, 4 * width];
  const pixels = new Uint8Array(data.buffer, data.byteOffset + top * bytes, count * bytes);
  const lines = spares.take(count * (1 + bytes));
  const rows = { data: lines.subarray(1), count, bytes, sourceStride: bytes, stride: 1 + bytes };
  const repeats = whatRepeats(asWords(pixels), width);
  const isFiltered = repeats !== 'colors';
  if (isFiltered) writeDifferences(pixels, rows);
  else copyRows(pixels, rows);
  // With zeros above it, Paeth's filter is Sub.
  for (let row = 0; row < count; row++) lines[row * rows.stride] = isFiltered ? (row > 0 ? PAETH : SUB) : NONE;
  const settings = effort > 1 ? { level: effort } : FASTEST[repeats];
  return { bytes: lines, settings, release: () => spares.give(lines) };
}

function writeDifferences(pixels: Uint8Array, rows: Rows): void {
  const quads = Math.ceil(rows.bytes / QUAD_BYTES);
  const stride = QUAD_BYTES * quads;
  const padded = stride > rows.bytes ? spares.take(rows.count * stride) : undefined;
  if (padded) copyRows(pixels, { ...rows, data: padded, stride });
  const graph = new Graph();
  const differences = graph.buffer('differences', rows.count * stride);
  const params = PaethParams.pack({ row_quads: quads, rows: rows.count });
  graph.pass(paeth, { params, pixels: graph.upload('pixels', padded ?? pixels), differences }, rows.count);
  graph.readRows(differences, { ...rows, sourceStride: stride });
  (runner ??= new GraphRunner(createWasmBackend({ threads: 1 }))).runSync(graph);
  if (padded) spares.give(padded);
}
