/** How a picture is cut into blocks for a convolution by FFT. */
import { LOG_POINTS, POINTS } from '../../generated/compute/butterflies.ts';
import type { Finish } from '../../generated/filters/finish.ts';
import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import type { BlockOperation } from '../operation.ts';
import type { Weights } from './weights.ts';

/** How blocks lie along one axis. */
export interface Axis {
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
}

/** A longer kernel is cut into pieces of at most half a block. */
const LONGEST_PIECE = (POINTS * 3) / 4;

/** The size of a block is chosen for no more of a picture than this, since a window on it is seldom larger. */
const TYPICAL_EXTENT = 4096;

/** The work of one point of a block, in pixels of a plain pass: to move it, and for each halving of the block. */
const COST_PER_POINT = 1.5;
const COST_PER_LEVEL = 0.25;

/** Chooses the cheapest blocks for a convolution whose whole result covers `covers`. */
export function planBlocks(weights: Weights, finish: Finish, covers: Box): Required<BlockOperation> {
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
  return { blocks: { weights, finish, x, y }, cost, needs };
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
export const blockRange = ({ anchor, step }: Axis, low: number, high: number): [low: number, high: number] => [
  anchor + Math.floor((low - anchor) / step) * step,
  anchor + Math.ceil((high - anchor) / step) * step,
];
