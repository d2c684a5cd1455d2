/** Convolution by direct sums. */
import { kernel, Taps } from '../../generated/filters/convolve.ts';
import type { Finish } from '../../generated/filters/finish.ts';
import type { Operation } from '../operation.ts';
import type { Weights } from './weights.ts';

/** The work of a direct sum, in pixels of a plain pass: for each line of weights, and for each weight. */
const COST_PER_LINE = 0.6;
const COST_PER_WEIGHT = 1 / 32;

/** The finish that leaves a sum as it is. */
export const PLAIN: Finish = { bias: 0, opaque: 0 };

const plainSums = new WeakMap<Weights, Operation>();

/** The work of one pixel. The picture is unpacked once for each line of weights, so lines run the longer way. */
export const directCost = ({ width, height }: Weights): number =>
  COST_PER_LINE * Math.min(width, height) + COST_PER_WEIGHT * width * height;

export function directSums(weights: Weights, finish: Finish): Operation {
  const known = finish === PLAIN && plainSums.get(weights);
  if (known) return known;
  const { width, height, center } = weights;
  const transposed = height > width;
  const oriented = (x: number, y: number): number[] => (transposed ? [y, x] : [x, y]);
  const [left, top] = [center[0] + 1 - width, center[1] + 1 - height];
  const operation: Operation = {
    kernel,
    settings: Taps.pack({ size: oriented(width, height), offset: oriented(left, top), finish }),
    table: inReadingOrder(weights, transposed),
    transposed,
    cost: directCost(weights),
    needs: (output) => [output[0] + left, output[1] + top, output[2] + center[0], output[3] + center[1]],
  };
  if (finish === PLAIN) plainSums.set(weights, operation);
  return operation;
}

/** The weights in the order of the pixels that they multiply: turned half round, and perhaps transposed. */
function inReadingOrder({ width, height, values }: Weights, transposed: boolean): Float32Array {
  const turned = values.toReversed();
  return transposed ? turned.map((_, index) => turned[(index % height) * width + Math.floor(index / height)]) : turned;
}
