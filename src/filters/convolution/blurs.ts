/** The blurs. Lengths are in pixels. A wide one is done on a coarser grid, so its cost does not grow with its size. */
import { inflate } from '../../geometry/box.ts';
import type { LensBlurPrimitive } from '../../scene/filter.ts';
import { GAUSSIAN_REACH } from '../../scene/filter/bounds.ts';
import { expanded, type Factor, reduced, RESAMPLING_VARIANCE } from '../passes/resample.ts';
import { cropped, type Picture } from '../picture.ts';
import { convolved, type Convolving, withEdges } from './convolve.ts';
import { ellipseWeights, gaussianWeights, polygonWeights } from './weights.ts';

type Pair = readonly [x: number, y: number];

/** The fewest cells to a standard deviation. Any fewer, and fine stripes would alias by more than a level. */
const CELLS_PER_SIGMA = 1.5;

/** The fewest cells to a lens's radius. Resampling softens the rim, which is under 2 levels from here on. */
const CELLS_PER_RADIUS = 96;

/** A narrower Gaussian moves less than a tenth of a level to the next pixel. */
const LEAST_SIGMA = 0.25;

/** A wider blur leaves nothing that shows of any picture that fits in memory. */
const WIDEST = 2 ** 22;

/** An aperture with more sides is taken to be round. */
const MAX_SIDES = 256;

export function gaussianBlurred(picture: Picture, sigmas: Pair, options: Convolving): Picture {
  const sigma = pair(sigmas, (value) => (value < LEAST_SIGMA ? 0 : Math.min(value, WIDEST)));
  const reach = pair(sigma, (value) => GAUSSIAN_REACH * value);
  const factor = coarseness(sigma, CELLS_PER_SIGMA, options);
  const [x, y] = pair(sigma, (value, axis) =>
    factor[axis] === 1 ? value : Math.sqrt((value / factor[axis]) ** 2 - RESAMPLING_VARIANCE),
  );
  return onGrid(picture, factor, reach, options, (cells) => {
    const wide = x > 0 ? convolved(cells, gaussianWeights(x, false, options.maxWork), options) : cells;
    return y > 0 ? convolved(wide, gaussianWeights(y, true, options.maxWork), options) : wide;
  });
}

export function lensBlurred(
  picture: Picture,
  radii: Pair,
  { sides = Infinity, rotation = 0 }: Pick<LensBlurPrimitive, 'sides' | 'rotation'>,
  options: Convolving,
): Picture {
  const radius = pair(radii, (value) => Math.min(value, WIDEST));
  const count = sides >= 3 && sides <= MAX_SIDES ? Math.round(sides) : Infinity;
  // A polygon has more rim for its area than the circle around it has.
  const factor = coarseness(radius, CELLS_PER_RADIUS / Math.cos(Math.PI / count), options);
  const [x, y] = pair(radius, (value, axis) => value / factor[axis]);
  const corner = (index: number): Pair => {
    const angle = (Number.isFinite(rotation) ? rotation : 0) + (2 * Math.PI * index) / count;
    return [x * Math.cos(angle), y * Math.sin(angle)];
  };
  const weights =
    count === Infinity
      ? ellipseWeights([x, y], options.maxWork)
      : polygonWeights(
          Array.from({ length: count }, (_, index) => corner(index)),
          options.maxWork,
        );
  return onGrid(picture, factor, radius, options, (cells) => convolved(cells, weights, options));
}

const pair = (values: Pair, map: (value: number, axis: 0 | 1) => number): Pair => [
  map(values[0], 0),
  map(values[1], 1),
];

/** The largest cells that leave `cells` of them to each of `lengths`. */
const coarseness = (lengths: Pair, cells: number, { method }: Convolving): Factor =>
  pair(lengths, (length) => (method === 'auto' ? Math.max(Math.floor(length / cells), 1) : 1));

/** Blurs on a grid of cells, and keeps the pixels within `reach` of the picture. */
function onGrid(
  picture: Picture,
  factor: Factor,
  reach: Pair,
  options: Convolving,
  blur: (cells: Picture) => Picture,
): Picture {
  const [x, y] = pair(reach, Math.ceil);
  return withEdges(picture, [x, y], options, (whole) => {
    const blurred = expanded(blur(reduced(whole, factor, options.space)), factor, options.space);
    return cropped(blurred, inflate(whole.box, x, y));
  });
}
