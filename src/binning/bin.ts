import { BinParams, kernel } from '../generated/binning/bin.ts';
import { BIN_PIXELS, BinHeader, BLOCK_BINS, PARTITION_DRAWS } from '../generated/binning/bins.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';

/** What the binning pass reads. docs/binning.md has the layouts. */
export interface BinningInput {
  readonly drawCount: number;
  readonly tags: GraphBuffer;
  readonly pathBoxes: GraphBuffer;
  readonly clipBoxes: GraphBuffer;
  readonly views: GraphBuffer;
}

export interface BinningSize {
  /** Of the target, in pixels. */
  readonly width: number;
  readonly height: number;
  /** How many entries there is room for. */
  readonly capacity: number;
}

/** What the binning pass writes. */
export interface BinningOutput {
  /** Bins across and down. */
  readonly columns: number;
  readonly rows: number;
  /** Runs of 256 draws. Each has a header in every bin. */
  readonly partitions: number;
  /** A `vec4f` for each draw: its clipped box in pixels, or zeros. */
  readonly boxes: GraphBuffer;
  readonly headers: GraphBuffer;
  readonly entries: GraphBuffer;
  /** One u32: the entries wanted. If that is over the capacity, some lists are short, and the pass must run again. */
  readonly demand: GraphBuffer;
}

/** Adds the binning pass to a graph. `allocate` makes its outputs, which by default live for one run. */
export function addBinning(
  graph: Graph,
  { drawCount, tags, pathBoxes, clipBoxes, views }: BinningInput,
  { width, height, capacity }: BinningSize,
  allocate: (label: string, bytes: number) => GraphBuffer = (label, bytes) => graph.buffer(label, bytes),
): BinningOutput {
  const columns = Math.ceil(width / BIN_PIXELS);
  const rows = Math.ceil(height / BIN_PIXELS);
  const partitions = Math.ceil(drawCount / PARTITION_DRAWS);
  const written = {
    boxes: allocate('clipped boxes', drawCount * 16),
    headers: allocate('bin headers', columns * rows * partitions * BinHeader.bytes),
    entries: allocate('bin entries', capacity * 4),
    demand: graph.buffer('bin demand', 4, { zeroed: true }),
  };
  const params = BinParams.pack({ size: [columns, rows], draw_count: drawCount, entry_capacity: capacity });
  const bindings = { params, tags, path_boxes: pathBoxes, clip_boxes: clipBoxes, views, ...written };
  graph.pass(kernel, bindings, [partitions, Math.ceil(columns / BLOCK_BINS), Math.ceil(rows / BLOCK_BINS)], 'bin');
  return { columns, rows, partitions, ...written };
}
