import pixelmatch from 'pixelmatch';
import { TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { asWords, wordAligned } from './words.ts';
import { neighborhood, premultiply } from './neighborhood.ts';

/** How much two images may differ. A level is 1/255 of a premultiplied channel's range; alpha is a channel too. */
export interface CompareOptions {
  /** The levels by which any pixel may differ. Default 2. */
  readonly tolerance?: number;
  /** What a pixel may differ by on top of that, as a share of the contrast that both images have there. Default 0.125. */
  readonly edgeTolerance?: number;
  /** How many pixels may differ by more. Default 0. */
  readonly maxDifferentPixels?: number;
}

/** The verdict on two images, and its grounds. */
export interface Comparison {
  readonly pass: boolean;
  /** The images, as they were given. */
  readonly actual: Pixels;
  readonly expected: Pixels;
  /** Undefined where the sizes differ. */
  readonly difference?: Difference;
}

export interface Difference {
  /** How many pixels differ by more than they may. */
  readonly pixels: number;
  /** How many of those pixelmatch takes for a change that the eye would notice. The rest are faint or thin. */
  readonly plainPixels: number;
  /** The rectangle that holds them; empty if there are none. */
  readonly region: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  /** For each of them, the levels by which its worst channel is off. */
  readonly errors: Uint8Array;
  /** A byte a pixel: 1 where the images agree or the difference is forgiven, 0 where it is not. */
  readonly forgiven: Uint8Array;
}

/**
 * Compares two images. Rounding is forgiven everywhere, and a little more along an edge that both images have. A line
 * that only one has is no such edge, however thin or faint it is.
 *
 * @example
 * const comparison = compareImages(actual, expected);
 * if (!comparison.pass) throw new Error(await describeComparison(comparison));
 */
export function compareImages(actual: Pixels, expected: Pixels, options: CompareOptions = {}): Comparison {
  checkArguments({ actual, expected }, options);
  if (actual.width !== expected.width || actual.height !== expected.height) return { pass: false, actual, expected };
  const { width, height } = actual;
  const { forgiven, errors } = isSame(actual, expected)
    ? { forgiven: new Uint8Array(width * height).fill(1), errors: new Uint8Array() }
    : judgePixels(premultiply(actual), premultiply(expected), options);
  const pixels = errors.length;
  const plainPixels =
    pixels &&
    pixelmatch(wordAligned(actual.data), wordAligned(expected.data), null, width, height, { ignoreMask: forgiven });
  const difference = { pixels, plainPixels, region: unforgivenRegion(forgiven, width), errors, forgiven };
  return { pass: pixels <= (options.maxDifferentPixels ?? 0), actual, expected, difference };
}

/** Missing bytes and NaN would differ from nothing, so that any picture passed. */
function checkArguments(images: Record<string, Pixels>, options: CompareOptions): void {
  for (const [role, { width, height, data }] of Object.entries(images)) {
    if (data.length === width * height * 4) continue;
    const needed = `${width * height * 4} bytes of RGBA`;
    throw new TilewrightError(`The ${role} image is ${width}×${height} and needs ${needed}, but has ${data.length}`);
  }
  for (const name of ['tolerance', 'edgeTolerance', 'maxDifferentPixels'] as const) {
    const value = options[name] ?? 0;
    if (typeof value === 'number' && value >= 0) continue;
    const given = typeof value === 'number' ? value : JSON.stringify(value);
    throw new TilewrightError(`${name} is ${given}, but must be a number of at least 0`);
  }
}

/** Most comparisons are of a golden that has not changed at all. */
function isSame(actual: Pixels, expected: Pixels): boolean {
  const [actualWords, expectedWords] = [asWords(actual.data), asWords(expected.data)];
  for (let pixel = 0; pixel < actualWords.length; pixel++)
    if (actualWords[pixel] !== expectedWords[pixel]) return false;
  return true;
}

function judgePixels(actual: Pixels, expected: Pixels, { tolerance = 2, edgeTolerance = 0.125 }: CompareOptions) {
  const { width, height } = actual;
  const forgiven = new Uint8Array(width * height).fill(1);
  const errors = new Uint8Array(width * height);
  let different = 0;
  const actualWords = asWords(actual.data);
  const expectedWords = asWords(expected.data);
  for (let pixel = 0; pixel < forgiven.length; pixel++) {
    if (actualWords[pixel] === expectedWords[pixel]) continue;
    const x = pixel % width;
    const y = (pixel - x) / width;
    let worst = 0;
    for (let channel = 0; channel < 4; channel++) {
      const error = Math.abs(actual.data[pixel * 4 + channel] - expected.data[pixel * 4 + channel]);
      worst = Math.max(worst, error);
      if (error <= tolerance || !forgiven[pixel]) continue;
      const sharedContrast = Math.min(
        neighborhood(actual, x, y, channel).contrast,
        neighborhood(expected, x, y, channel).contrast,
      );
      if (error > tolerance + edgeTolerance * sharedContrast) forgiven[pixel] = 0;
    }
    if (!forgiven[pixel]) errors[different++] = worst;
  }
  return { forgiven, errors: errors.subarray(0, different) };
}

function unforgivenRegion(forgiven: Uint8Array, width: number): Difference['region'] {
  const first = forgiven.indexOf(0);
  if (first < 0) return { x: 0, y: 0, width: 0, height: 0 };
  const top = Math.floor(first / width);
  const bottom = Math.floor(forgiven.lastIndexOf(0) / width);
  let left = width;
  let right = 0;
  for (let y = top; y <= bottom; y++) {
    const row = forgiven.subarray(y * width, (y + 1) * width);
    if (!row.includes(0)) continue;
    left = Math.min(left, row.indexOf(0));
    right = Math.max(right, row.lastIndexOf(0));
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
