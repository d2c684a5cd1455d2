/** Turns pixels into PNG scanlines, in slices that each have the filter and the deflate settings to suit them. */
import { constants, type ZlibOptions } from 'node:zlib';
import { copyRows } from '../../backend/rows.ts';
import { createWasmBackend } from '../../backend/wasm/backend.ts';
import { kernel as filter } from '../../generated/png/filter.ts';
import { REPEATS_COLORS, REPEATS_NOTHING, REPEATS_STEPS, Slices } from '../../generated/png/slices.ts';
import { kernel as survey } from '../../generated/png/survey.ts';
import { Graph, type GraphBuffer } from '../../graph/graph.ts';
import { type GraphResult, GraphRunner } from '../../graph/runner.ts';
import type { Pixels } from '../../image/pixels.ts';
import { SpareArrays } from './spare-arrays.ts';
import type { Slice } from './zlib-stream.ts';

/** Rows of a PNG file that are ready to be compressed. They do not depend on the rows above. */
export interface Scanlines {
  readonly height: number;
  readonly slices: readonly Slice[];
}

/** Large enough that starting a slice with an empty window costs little, small enough to stay in a core's cache. */
const SLICE_BYTES = 1 << 19;

/** The byte that starts a scanline. */
const NONE = 0;
const SUB = 1;
const PAETH = 4;

/** The fastest way to compress each kind of slice well. A search for repeats takes twice as long as one for runs. */
const FASTEST: Record<number, ZlibOptions> = {
  [REPEATS_NOTHING]: { level: 1, memLevel: 9, strategy: constants.Z_RLE },
  [REPEATS_COLORS]: { level: 2, memLevel: 9 },
  [REPEATS_STEPS]: { level: 1, memLevel: 9 },
};

const spares = new SpareArrays();
let runner: GraphRunner | undefined;

const sliceRowsOf = (width: number): number => Math.ceil(SLICE_BYTES / (4 * width));

/**
 * Adds the passes that filter a picture, and returns how to get its scanlines from the graph's result.
 * @param stride Pixels from one row to the next, a multiple of 4.
 */
export function addScanlines(
  graph: Graph,
  pixels: GraphBuffer,
  { width, height, stride }: { width: number; height: number; stride: number },
  effort: number,
): (result: GraphResult) => Scanlines {
  const sliceRows = sliceRowsOf(width);
  const count = Math.ceil(height / sliceRows);
  const slices = Slices.pack({ width, height, row_quads: stride / 4, slice_rows: sliceRows });
  const repeats = graph.buffer('what repeats', 4 * count);
  const filtered = graph.buffer('filtered rows', 4 * stride * height, { filledBy: (rows) => 4 * stride * rows });
  graph.pass(survey, { slices, pixels, repeats }, count, 'survey slices');
  graph.pass(filter, { slices, pixels, repeats, filtered }, height, 'filter rows');

  const lineBytes = 1 + 4 * width;
  const lines = spares.take(height * lineBytes);
  const rows = { count: height, bytes: 4 * width, sourceStride: 4 * stride, stride: lineBytes };
  graph.readRows(filtered, { ...rows, data: lines.subarray(1) });
  const kinds = graph.read(repeats);

  let unread = count;
  const release = (): void => {
    if (--unread === 0) spares.give(lines);
  };
  const toSlice = (kind: number, index: number): Slice => {
    const bytes = lines.subarray(index * sliceRows * lineBytes, (index + 1) * sliceRows * lineBytes);
    for (let at = 0; at < bytes.length; at += lineBytes) bytes[at] = kind === REPEATS_COLORS ? NONE : PAETH;
    // With zeros above it, Paeth's filter is Sub.
    if (index === 0 && bytes[0] === PAETH) bytes[0] = SUB;
    return { bytes, settings: effort > 1 ? { level: effort } : FASTEST[kind], release };
  };
  return (result) => ({ height, slices: Array.from(new Uint32Array(result.get(kinds)), toSlice) });
}

/** The scanlines of pixels in memory. Each slice is filtered on this thread, so that it stays in the core's cache. */
export function* scanlinesOf({ width, height, data }: Pixels, effort: number): Generator<Scanlines> {
  runner ??= new GraphRunner(createWasmBackend({ threads: 1 }));
  const [sliceRows, bytes, stride] = [sliceRowsOf(width), 4 * width, 4 * Math.ceil(width / 4)];
  const padded = stride > width ? new Uint8Array(4 * stride * Math.min(sliceRows, height)) : undefined;
  for (let top = 0; top < height; top += sliceRows) {
    const count = Math.min(sliceRows, height - top);
    const rows = new Uint8Array(data.buffer, data.byteOffset + top * bytes, count * bytes);
    if (padded) copyRows(rows, { data: padded, count, bytes, sourceStride: bytes, stride: 4 * stride });
    const graph = new Graph();
    const take = addScanlines(graph, graph.upload('pixels', padded ?? rows), { width, height: count, stride }, effort);
    yield take(runner.runSync(graph));
  }
}
