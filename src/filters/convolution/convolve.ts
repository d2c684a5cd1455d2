import type { Finish } from '../../generated/filters/finish.ts';
import { type Box, contains, inflate } from '../../geometry/box.ts';
import { TilewrightError } from '../../host/errors.ts';
import type {
  ColorSpace,
  ConvolutionKernel,
  ConvolutionMethod,
  ConvolvePrimitive,
  EdgeMode,
} from '../../scene/filter.ts';
import type { Operation } from '../operation.ts';
import { colorMatrixApplied } from '../passes/color.ts';
import { composited } from '../passes/composite.ts';
import { extended } from '../passes/extend.ts';
import { cropped, isNothing, type Picture, resultOf, WORLD } from '../picture.ts';
import { planBlocks } from './blocks.ts';
import { directCost, directSums, PLAIN } from './direct.ts';
import type { Weights } from './weights.ts';

/** How a picture is convolved. */
export interface Convolving {
  readonly space: ColorSpace;
  readonly method: ConvolutionMethod;
  readonly edge: EdgeMode;
  /** Where `edge` takes over. */
  readonly edges: Box;
  readonly maxWork: number;
}

/** No FFT is cheaper than this, so a small kernel need not be planned for one. */
const LEAST_FFT_COST = 4;

/** Keeps the straight colour, and makes it opaque. */
const OPAQUE = [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1];

const checkedKernels = new WeakMap<ConvolutionKernel, Weights>();

export function convolvedByCaller(picture: Picture, primitive: ConvolvePrimitive, options: Convolving): Picture {
  const { kernel, bias = 0, preserveAlpha = false } = primitive;
  const weights = checkedKernels.get(kernel) ?? checked(kernel);
  checkedKernels.set(kernel, weights);
  const finish = { bias, opaque: Number(preserveAlpha) };
  const input = preserveAlpha ? colorMatrixApplied(picture, OPAQUE, options.space, false) : picture;
  const result = withEdges(input, [weights.width, weights.height], options, (whole) =>
    convolved(whole, weights, options, finish),
  );
  return preserveAlpha ? composited(result, picture, options.space, 'normal', 'source-in') : result;
}

/** Applies `convolve`, which reads no further than `reach`, to `picture` as its edge mode continues it. */
export function withEdges(
  picture: Picture,
  reach: readonly [x: number, y: number],
  { edge, edges }: Convolving,
  convolve: (whole: Picture) => Picture,
): Picture {
  if (edge === 'none') return convolve(picture);
  const clearOfEdges = contains(edges, inflate(picture.box, ...reach));
  // Twice the reach leaves room for the cells of a coarser grid.
  const continued = (): Picture => cropped(extended(picture, edges, edge), inflate(edges, 2 * reach[0], 2 * reach[1]));
  return cropped(convolve(clearOfEdges ? picture : continued()), edges);
}

/** `picture`, transparent outside its box, convolved by direct sums or by FFT. */
export function convolved(picture: Picture, weights: Weights, options: Convolving, finish: Finish = PLAIN): Picture {
  const everywhere = finish.bias > 0;
  if (isNothing(picture) && !everywhere) return picture;
  const [x, y] = weights.center;
  const [left, top, right, bottom] = picture.box;
  const spread: Box = [left - x, top - y, right + weights.width - 1 - x, bottom + weights.height - 1 - y];
  const covers = everywhere ? WORLD : spread;
  const operation = cheapest(weights, finish, covers, options.method);
  return resultOf({ inputs: [picture], space: options.space, covers, operation });
}

function cheapest(weights: Weights, finish: Finish, covers: Box, method: ConvolutionMethod): Operation {
  const cost = method === 'fft' ? Infinity : directCost(weights);
  if (method === 'direct' || cost <= LEAST_FFT_COST) return directSums(weights, finish);
  const byBlocks = planBlocks(weights, finish, covers);
  return byBlocks.cost < cost ? byBlocks : directSums(weights, finish);
}

function checked({ width, height, weights, center }: ConvolutionKernel): Weights {
  const counts = (size: number): boolean => Number.isInteger(size) && size > 0;
  if (!counts(width) || !counts(height) || weights.length !== width * height) {
    throw new TilewrightError(`a convolution kernel of ${width} × ${height} cannot have ${weights.length} weights`);
  }
  const [x, y] = center ?? [Math.floor(width / 2), Math.floor(height / 2)];
  if (!counts(x + 1) || !counts(y + 1) || x >= width || y >= height) {
    throw new TilewrightError(
      `the centre (${x}, ${y}) is not a weight of a convolution kernel of ${width} × ${height}`,
    );
  }
  const values = Float32Array.from(weights);
  if (!values.every(Number.isFinite)) throw new TilewrightError('the weights of a convolution kernel must be finite');
  return { width, height, values, center: [x, y] };
}
