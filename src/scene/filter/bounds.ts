import { type Box, EVERYWHERE, inflate, intersect, isEmpty, NOWHERE, unite } from '../../geometry/box.ts';
import { inputsOf, resultBefore } from './graph.ts';
import type { Filter, FilterInput, FilterPrimitive, TransferFunction } from './primitives.ts';

/** Where a Gaussian is cut off, in standard deviations. What lies beyond is a third of a level at a hard edge. */
export const GAUSSIAN_REACH = 3;

/** A box around all that `filter` can paint, given one around its source. It may be infinite. */
export function filterBounds(filter: Filter, content: Box): Box {
  const region = filter.region ?? EVERYWHERE;
  const results: Box[] = [];
  const boundsOf = (input: FilterInput): Box => (typeof input === 'number' ? results[input] : overlap(content, region));
  for (const [index, primitive] of filter.primitives.entries()) {
    const painted = primitiveBounds(primitive, inputsOf(primitive, index).map(boundsOf));
    results.push(overlap(painted, intersect(region, primitive.region ?? EVERYWHERE)));
  }
  return boundsOf(resultBefore(results.length));
}

/** The intersection, with every empty one as `NOWHERE`, so that it stays empty when it is inflated or united. */
export function overlap(a: Box, b: Box): Box {
  const both = intersect(a, b);
  return isEmpty(both) ? NOWHERE : both;
}

export const shift = (box: Box, x: number, y: number): Box => [box[0] + x, box[1] + y, box[2] + x, box[3] + y];

/** Whether `primitive` can paint where all its inputs are transparent, however far that is from their content. */
export function paintsEverywhere(primitive: FilterPrimitive): boolean {
  switch (primitive.kind) {
    case 'flood':
    case 'lighting':
    case 'scene':
    case 'tile':
    case 'turbulence':
      return true;
    case 'arithmetic':
      return primitive.k[3] > 0;
    case 'color-matrix':
      return primitive.matrix[19] > 0;
    case 'transfer':
      return primitive.alpha !== undefined && valueAtZero(primitive.alpha) > 0;
    default:
      return false;
  }
}

function primitiveBounds(primitive: FilterPrimitive, inputs: readonly Box[]): Box {
  if (paintsEverywhere(primitive)) return EVERYWHERE;
  const [input] = inputs;
  switch (primitive.kind) {
    case 'blur':
      // What wraps round comes back at the far side of the region.
      return primitive.edge === 'wrap' ? EVERYWHERE : widened(input, primitive.sigma, GAUSSIAN_REACH);
    case 'lens-blur':
      return primitive.edge === 'wrap' ? EVERYWHERE : inflate(input, Math.abs(primitive.radius));
    case 'motion-blur':
      return primitive.edge === 'wrap' ? EVERYWHERE : inflate(input, Math.abs(primitive.length) / 2);
    case 'convolve':
      // Its reach is in pixels, whose size is not known here.
      return EVERYWHERE;
    case 'drop-shadow':
      return unite(input, shift(widened(input, primitive.sigma, GAUSSIAN_REACH), primitive.dx, primitive.dy));
    case 'offset':
      return shift(input, primitive.dx, primitive.dy);
    case 'morphology':
      return primitive.operator === 'dilate' ? widened(input, primitive.radius, 1) : input;
    case 'displacement':
      return inflate(input, Math.abs(primitive.scale[0]) / 2, Math.abs(primitive.scale[1]) / 2);
    default:
      return inputs.reduce(unite, NOWHERE);
  }
}

/** A negative size counts as 0, as it does in the passes. */
const widened = (box: Box, sizes: readonly [x: number, y: number], factor: number): Box =>
  inflate(box, factor * Math.max(sizes[0], 0), factor * Math.max(sizes[1], 0));

function valueAtZero(transfer: TransferFunction): number {
  switch (transfer.kind) {
    case 'linear':
      return transfer.intercept;
    case 'gamma':
      return transfer.offset + transfer.amplitude * 0 ** transfer.exponent;
    default:
      return transfer.values[0] ?? 0;
  }
}
