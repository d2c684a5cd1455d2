/** Convolution by FFT, in blocks. wgsl/filters/fft/blocks.wgsl describes the method. */
import { groupBy } from '../../common/group-by.ts';
import { butterflyTwiddles } from '../../compute/twiddles.ts';
import { POINTS } from '../../generated/compute/butterflies.ts';
import { Block, Grid } from '../../generated/filters/fft/blocks.ts';
import { kernel as columns } from '../../generated/filters/fft/columns.ts';
import { kernel as kernelColumns } from '../../generated/filters/fft/kernel_columns.ts';
import { kernel as kernelRows } from '../../generated/filters/fft/kernel_rows.ts';
import { kernel as rows } from '../../generated/filters/fft/rows.ts';
import { kernel as rowsBack } from '../../generated/filters/fft/rows_back.ts';
import type { Graph, GraphBuffer } from '../../graph/graph.ts';
import type { ImageBuffers } from '../batches.ts';
import type { BlockOperation } from '../operation.ts';
import type { PlacedStep } from '../pool.ts';
import { placeOf } from '../view.ts';
import { type Axis, type BlockPlan, blockRange } from './blocks.ts';
import type { KeptSpectra } from './spectra.ts';
import type { Weights } from './weights.ts';

/** The points of all the blocks in one round of dispatches: 64 MiB. */
const POINTS_PER_ROUND = 2 ** 22;

const POINT_BYTES = 16;
const ROW_PADDING = 4;

/** Adds the passes of convolutions. Those with the same kernel and blocks share a spectrum and their dispatches. */
export function addBlockPasses(
  graph: Graph,
  buffers: ImageBuffers,
  passes: readonly PlacedStep<BlockOperation>[],
  kept: KeptSpectra | undefined,
): void {
  const twiddles = graph.upload('twiddles', butterflyTwiddles());
  for (const sameKernel of groupBy(passes, ({ step }) => step.operation.blocks.weights).values()) {
    for (const alike of groupBy(sameKernel, ({ step }) => sizeOf(step.operation.blocks)).values()) {
      addGroup(graph, { ...buffers, twiddles }, alike, kept);
    }
  }
}

const sizeOf = ({ x, y }: BlockPlan): string => `${x.log} ${y.log}`;

function addGroup(
  graph: Graph,
  shared: ImageBuffers & { twiddles: GraphBuffer },
  passes: readonly PlacedStep<BlockOperation>[],
  kept: KeptSpectra | undefined,
): void {
  const plan = passes[0].step.operation.blocks;
  const { weights, x, y } = plan;
  const points = 2 ** (x.log + y.log);
  const stride = 2 ** x.log + ROW_PADDING;
  const { blocks, pixels } = listBlocks(passes);
  const rounds = evenParts(blocks, POINTS_PER_ROUND / points).map((round) => ({
    count: round.length,
    blocks: graph.upload('FFT blocks', joined(round)),
  }));
  const pieces = cutKernel(weights, x, y);
  const spectra = graph.buffer('spectra', rounds[0].count * stride * 2 ** y.log * POINT_BYTES);
  const responseBytes = (points * POINT_BYTES) / 2;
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
    const spectrum = kept?.find(graph, weights, `${sizeOf(plan)} ${index}`, responseBytes);
    const response = spectrum?.buffer ?? graph.buffer('kernel spectrum', responseBytes);
    const bindings = { ...shared, grid, spectra, response, sums, weights: graph.upload('kernel', piece.values) };
    if (!spectrum?.isFilled) {
      for (const kernel of [kernelRows, kernelColumns]) graph.pass(kernel, bindings, [points / POINTS, 1, 1]);
    }
    for (const round of rounds) {
      for (const kernel of [rows, columns, rowsBack]) {
        graph.pass(kernel, { ...bindings, blocks: round.blocks }, [points / POINTS, round.count, 1]);
      }
    }
  }
}

/** The packed blocks of all passes, and the pixels of all their outputs. */
function listBlocks(passes: readonly PlacedStep<BlockOperation>[]): {
  blocks: Uint32Array[];
  pixels: number;
} {
  const blocks: Uint32Array[] = [];
  let pixels = 0;
  for (const { step, places } of passes) {
    const plan = step.operation.blocks;
    const [input, output] = [step.input, step.output].map((view) => ({ ...view, ...placeOf(view, places) }));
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

function joined(blocks: readonly Uint32Array[]): Uint32Array {
  const words = new Uint32Array(blocks.length * Block.words);
  blocks.forEach((block, index) => words.set(block, index * Block.words));
  return words;
}
