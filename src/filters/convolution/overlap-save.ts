/** Convolution by FFT, in blocks. wgsl/filters/fft/blocks.wgsl describes the method. */
import { butterflyTwiddles } from '../../compute/twiddles.ts';
import { LOG_POINTS, POINTS } from '../../generated/compute/butterflies.ts';
import { Block, Grid } from '../../generated/filters/fft/blocks.ts';
import { kernel as columns } from '../../generated/filters/fft/columns.ts';
import { kernel as kernelColumns } from '../../generated/filters/fft/kernel_columns.ts';
import { kernel as kernelRows } from '../../generated/filters/fft/kernel_rows.ts';
import { kernel as rows } from '../../generated/filters/fft/rows.ts';
import { kernel as rowsBack } from '../../generated/filters/fft/rows_back.ts';
import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import type { Graph, GraphBuffer } from '../../graph/graph.ts';
import type { ImageBuffers, TaskImages } from '../batches.ts';
import { groupBy } from '../pool.ts';
import type { Weights } from './weights.ts';

/** The kernels' `Finish`. */
export interface Finish {
  readonly bias: number;
  readonly opaque: number;
}

/** How blocks lie along one axis. */
interface Axis {
  /** Of a block's size. */
  readonly log: number;
  /** How many pieces the kernel is cut into, and the size of each. */
  readonly pieces: number;
  readonly piece: number;
  /** The pixels that a block yields. */
  readonly step: number;
  /** Where one block starts. It depends on the whole picture alone, so that rounding is the same in every window. */
  readonly anchor: number;
}

export interface BlockPlan {
  readonly weights: Weights;
  readonly finish: Finish;
  readonly x: Axis;
  readonly y: Axis;
  /** The work of one pixel, in pixels of a plain pass. */
  readonly cost: number;
  readonly needs: (output: Box) => Box;
}

/** A longer kernel is cut into pieces of at most half a block. */
const LONGEST_PIECE = (POINTS * 3) / 4;

/** The size of a block is chosen for no more of a picture than this, since a window on it is seldom larger. */
const TYPICAL_EXTENT = 4096;

/** The points of all the blocks in one round of dispatches: 64 MiB. */
const POINTS_PER_ROUND = 2 ** 22;

/** The work of one point of a block, in pixels of a plain pass: to move it, and for each halving of the block. */
const COST_PER_POINT = 1.5;
const COST_PER_LEVEL = 0.25;

const POINT_BYTES = 16;
const ROW_PADDING = 4;

/** Chooses the cheapest blocks for a convolution whose whole result covers `covers`. */
export function planBlocks(weights: Weights, finish: Finish, covers: Box): BlockPlan {
  const [width, height] = [boxWidth(covers), boxHeight(covers)].map((size) => Math.min(size, TYPICAL_EXTENT));
  const costOf = (x: Axis, y: Axis): number => {
    const blocks = Math.ceil(width / x.step) * Math.ceil(height / y.step);
    // The kernel's own spectrum is half the work of a block.
    const points = x.pieces * y.pieces * (blocks + 0.5) * 2 ** (x.log + y.log);
    return (points * (COST_PER_POINT + COST_PER_LEVEL * (x.log + y.log))) / (width * height);
  };
  const vertical = axes(weights.height, covers[1]);
  const candidates = axes(weights.width, covers[0]).flatMap((x) =>
    vertical.filter((y) => x.log + y.log >= LOG_POINTS).map((y) => ({ x, y, cost: costOf(x, y) })),
  );
  const { x, y, cost } = candidates.reduce((best, candidate) => (candidate.cost < best.cost ? candidate : best));
  const needs = (output: Box): Box => {
    const [left, right] = blockRange(x, output[0], output[2]);
    const [top, bottom] = blockRange(y, output[1], output[3]);
    const [centerX, centerY] = weights.center;
    return [
      left + centerX + 1 - x.pieces * x.piece,
      top + centerY + 1 - y.pieces * y.piece,
      right + centerX,
      bottom + centerY,
    ];
  };
  return { weights, finish, x, y, cost, needs };
}

/** Adds the passes of many convolutions. Those with the same kernel and blocks share a spectrum and their dispatches. */
export function addBlockPasses(
  graph: Graph,
  buffers: ImageBuffers,
  tasks: readonly { images: TaskImages; plan: BlockPlan }[],
): void {
  if (tasks.length === 0) return;
  const twiddles = graph.upload('twiddles', butterflyTwiddles());
  for (const sameKernel of groupBy(tasks, ({ plan }) => plan.weights).values()) {
    for (const alike of groupBy(sameKernel, ({ plan }) => `${plan.x.log} ${plan.y.log}`).values()) {
      addGroup(graph, { ...buffers, twiddles }, alike);
    }
  }
}

function axes(kernelSize: number, anchor: number): Axis[] {
  const pieces = kernelSize <= LONGEST_PIECE ? 1 : Math.ceil(kernelSize / (POINTS / 2));
  const piece = Math.ceil(kernelSize / pieces);
  const found: Axis[] = [];
  // Blocks of at least 16 keep the reads of a workgroup together.
  for (let log = Math.max(Math.ceil(Math.log2(piece)), 4); log <= LOG_POINTS; log++) {
    found.push({ log, pieces, piece, step: 2 ** log - piece + 1, anchor });
  }
  return found;
}

/** The pixels of the blocks that those from `low` up to `high` lie in. */
const blockRange = ({ anchor, step }: Axis, low: number, high: number): [low: number, high: number] => [
  anchor + Math.floor((low - anchor) / step) * step,
  anchor + Math.ceil((high - anchor) / step) * step,
];

function addGroup(
  graph: Graph,
  shared: ImageBuffers & { twiddles: GraphBuffer },
  tasks: readonly { images: TaskImages; plan: BlockPlan }[],
): void {
  const { weights, x, y } = tasks[0].plan;
  const points = 2 ** (x.log + y.log);
  const stride = 2 ** x.log + ROW_PADDING;
  const { blocks, pixels } = listBlocks(tasks);
  const rounds = evenParts(blocks, POINTS_PER_ROUND / points).map((round) => ({
    count: round.length,
    blocks: graph.upload('FFT blocks', Uint32Array.from(round.flatMap((block) => [...block]))),
  }));
  const pieces = cutKernel(weights, x, y);
  const spectra = graph.buffer('spectra', rounds[0].count * stride * 2 ** y.log * POINT_BYTES);
  const response = graph.buffer('kernel spectrum', (points * POINT_BYTES) / 2);
  const sums = graph.buffer('convolution sums', pieces.length > 1 ? pixels * POINT_BYTES : POINT_BYTES);
  for (const [index, piece] of pieces.entries()) {
    const grid = Grid.pack({
      log_size: [x.log, y.log],
      stride,
      margin: [x.piece - 1, y.piece - 1],
      reach: [weights.center[0] - piece.left + 1 - x.piece, weights.center[1] - piece.top + 1 - y.piece],
      first_piece: Number(index === 0),
      last_piece: Number(index === pieces.length - 1),
    });
    const bindings = { ...shared, grid, spectra, response, sums, weights: graph.upload('kernel', piece.values) };
    for (const kernel of [kernelRows, kernelColumns]) graph.pass(kernel, bindings, [points / POINTS, 1, 1]);
    for (const round of rounds) {
      for (const kernel of [rows, columns, rowsBack]) {
        graph.pass(kernel, { ...bindings, blocks: round.blocks }, [points / POINTS, round.count, 1]);
      }
    }
  }
}

/** The packed blocks of all tasks, and the pixels of all their outputs. */
function listBlocks(tasks: readonly { images: TaskImages; plan: BlockPlan }[]): {
  blocks: Uint32Array[];
  pixels: number;
} {
  const blocks: Uint32Array[] = [];
  let pixels = 0;
  for (const { images, plan } of tasks) {
    const { input, output } = images;
    const [left, right] = blockRange(plan.x, output.left, output.left + output.width);
    const [top, bottom] = blockRange(plan.y, output.top, output.top + output.height);
    for (let y = top; y < bottom; y += plan.y.step) {
      for (let x = left; x < right; x += plan.x.step) {
        blocks.push(Block.pack({ input, output, start: [x, y], sums: pixels, finish: plan.finish }));
      }
    }
    pixels += output.width * output.height;
  }
  return { blocks, pixels };
}

/** `items` in as few parts of at most `most` as can be, the first of which is the largest. */
function evenParts<Item>(items: readonly Item[], most: number): Item[][] {
  const size = Math.ceil(items.length / Math.ceil(items.length / most));
  return Array.from({ length: Math.ceil(items.length / size) }, (_, part) =>
    items.slice(part * size, (part + 1) * size),
  );
}

/** The pieces of a kernel that hold anything, which for a slanted line is few of them. */
function cutKernel(weights: Weights, x: Axis, y: Axis): { left: number; top: number; values: Float32Array }[] {
  const { width, height } = weights;
  if (x.pieces * y.pieces === 1) return [{ left: 0, top: 0, values: weights.values }];
  const pieces = [];
  for (let top = 0; top < height; top += y.piece) {
    for (let left = 0; left < width; left += x.piece) {
      const values = new Float32Array(x.piece * y.piece);
      for (let row = top; row < Math.min(top + y.piece, height); row++) {
        const line = weights.values.subarray(row * width + left, row * width + Math.min(left + x.piece, width));
        values.set(line, (row - top) * x.piece);
      }
      pieces.push({ left, top, values });
    }
  }
  const filled = pieces.filter((piece) => piece.values.some((value) => value !== 0));
  return filled.length > 0 ? filled : [pieces[0]];
}
