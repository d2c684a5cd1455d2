/** The kernels of the blurs. Lengths are in pixels, and a kernel's weights sum to 1 unless it says otherwise. */
import { Cache } from '../../common/cache.ts';
import { GAUSSIAN_REACH } from '../../scene/filter/bounds.ts';
import { checkFilterWork } from '../limit.ts';

/** A `ConvolutionKernel` with nothing left out. */
export interface Weights {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;
  readonly center: readonly [x: number, y: number];
}

type Point = readonly [x: number, y: number];

/** Where a convex shape begins and ends on the line at `y`. Off the shape, it ends before it begins. */
type Span = (y: number) => readonly [left: number, right: number];

/** A pixel's share of a shape is exact along x, and sampled on this many lines along y. */
const LINES_PER_PIXEL = 16;

/** The least work that one weight of a large kernel leads to, in pixels of a plain pass. */
const WORK_PER_WEIGHT = 64;

/** A Gaussian is the nearest of these, so that a zoom meets the same ones again. That is within 0.1 levels. */
const SIGMAS_PER_OCTAVE = 512;

/** Equal kernels are one object, and so share a spectrum. Even the smallest takes some memory. */
const remembered = new Cache<string | number, Weights>(2 ** 21, ({ values }) => values.length + 256);

/** Holders of the apertures that were last asked for. They keep none from being collected. */
const apertures = new Cache<string, { weights?: WeakRef<Weights> }>(64);

/** An aperture may be too large for `remembered`, and each window of a picture asks for it again. */
function aperture(key: string, make: () => Weights): Weights {
  const holder = apertures.obtain(key, () => ({}));
  const weights = holder.weights?.deref() ?? remembered.obtain(key, make);
  holder.weights = new WeakRef(weights);
  return weights;
}

/** A Gaussian along one axis, sampled at whole pixels. */
export function gaussianWeights(exactSigma: number, vertical: boolean, maxWork: number): Weights {
  const size = Math.round(Math.log2(exactSigma) * SIGMAS_PER_OCTAVE);
  return remembered.obtain(2 * size + Number(vertical), () => {
    const sigma = 2 ** (size / SIGMAS_PER_OCTAVE);
    const reach = Math.ceil(GAUSSIAN_REACH * sigma);
    const weights = vertical ? blank(0, reach, maxWork) : blank(reach, 0, maxWork);
    for (let x = -reach; x <= reach; x++) weights.values[reach + x] = Math.exp(-0.5 * (x / sigma) ** 2);
    return normalized(weights);
  });
}

export function ellipseWeights([x, y]: Point, maxWork: number): Weights {
  return aperture(`ellipse ${x} ${y}`, () =>
    coverage([x, y], maxWork, (line) => {
      const half = x * Math.sqrt(Math.max(1 - (line / y) ** 2, 0));
      return [-half, half];
    }),
  );
}

/** A convex polygon around the origin. */
export function polygonWeights(corners: readonly Point[], maxWork: number): Weights {
  const [x, y] = [0, 1].map((axis) => Math.max(...corners.map((corner) => Math.abs(corner[axis]))));
  return aperture(corners.join(' '), () =>
    coverage([x, y], maxWork, (line) => {
      const crossings = corners.flatMap(([x0, y0], index) => {
        const [x1, y1] = corners[(index + 1) % corners.length];
        return y0 < line === y1 < line ? [] : [x0 + ((x1 - x0) * (line - y0)) / (y1 - y0)];
      });
      return [Math.min(...crossings), Math.max(...crossings)];
    }),
  );
}

/** A row of equal weights, `length` long. */
export function rowWeights(length: number): Weights {
  return remembered.obtain(`row ${length}`, () => coverage([length / 2, 0], Infinity, () => [-length / 2, length / 2]));
}

/**
 * The share of a pixel that a long line, one pixel wide, covers at each distance below it. There are `steps` weights to
 * a pixel, which is also their sum, and the line climbs by `climb` steps from one pixel to the next.
 */
export function profileWeights(climb: number, steps: number): Weights {
  return remembered.obtain(`profile ${climb} ${steps}`, () => {
    // Mixing neighbouring steps adds as much variance as up to 4 in this square does. Half of that is taken off.
    const thickness = Math.sqrt(steps ** 2 + climb ** 2 - 2);
    const reach = Math.ceil((steps + thickness + Math.abs(climb)) / 2);
    const weights = blank(0, reach, Infinity);
    for (let column = 0; column < LINES_PER_PIXEL; column++) {
      const middle = ((column + 0.5) / LINES_PER_PIXEL - 0.5) * climb;
      for (let y = -reach; y <= reach; y++) {
        const covered =
          Math.min(y + steps / 2, middle + thickness / 2) - Math.max(y - steps / 2, middle - thickness / 2);
        weights.values[reach + y] += Math.max(covered, 0);
      }
    }
    return { ...weights, values: normalized(weights).values.map((value) => value * steps) };
  });
}

/** How much of each pixel a shape covers, when it lies within `extent` of the middle of the centre pixel. */
function coverage(extent: Point, maxWork: number, spanAt: Span): Weights {
  const [reachX, reachY] = extent.map((length) => Math.max(Math.ceil(length - 0.501), 0));
  const weights = blank(reachX, reachY, maxWork);
  const { width, height, values } = weights;
  for (let line = 0; line < height * LINES_PER_PIXEL; line++) {
    const row = Math.floor(line / LINES_PER_PIXEL) * width;
    const span = spanAt((line + 0.5) / LINES_PER_PIXEL - height / 2);
    const [left, right] = [Math.max(span[0] + width / 2, 0), Math.min(span[1] + width / 2, width)];
    for (let x = Math.floor(left); x < right; x++) values[row + x] += Math.min(x + 1, right) - Math.max(x, left);
  }
  return normalized(weights);
}

function blank(reachX: number, reachY: number, maxWork: number): Weights {
  const [width, height] = [2 * reachX + 1, 2 * reachY + 1];
  checkFilterWork(width * height * WORK_PER_WEIGHT, maxWork);
  return { width, height, values: new Float32Array(width * height), center: [reachX, reachY] };
}

/** A shape too small to cover anything leaves the picture as it is. */
function normalized(weights: Weights): Weights {
  const { values } = weights;
  const sum = values.reduce((total, value) => total + value, 0);
  if (sum > 0) for (let index = 0; index < values.length; index++) values[index] /= sum;
  else values.fill(0)[(values.length - 1) / 2] = 1;
  return weights;
}
