/**
 * Whether two different renderers drew the same picture. Anti-aliasing only moves ink between neighbours, so its
 * differences cancel over 3×3 pixels, while missing or misplaced ink does not.
 */
import type { Pixels } from '../../src/image/pixels.ts';
import { neighborhood, premultiply } from '../../src/testing/neighborhood.ts';

export const MAX_WRONG_PIXELS = 16;

/** In levels of 255. */
const FLAT_TOLERANCE = 8;
/** As a share of the local contrast. It lets a hard edge sit about 0.75 px off. */
const EDGE_TOLERANCE = 0.25;

/** The images are of one size. */
export function countWrongPixels(actual: Pixels, expected: Pixels, { exactEdges = false } = {}): number {
  const [a, b] = [premultiply(actual), premultiply(expected)];
  const isWrong = (pixel: number, channel: number) => {
    if (Math.abs(a.data[pixel * 4 + channel] - b.data[pixel * 4 + channel]) <= FLAT_TOLERANCE) return false;
    const [x, y] = [pixel % a.width, Math.floor(pixel / a.width)];
    const [here, there] = [neighborhood(a, x, y, channel), neighborhood(b, x, y, channel)];
    const edgeAllowance = exactEdges ? 0 : EDGE_TOLERANCE * Math.max(here.contrast, there.contrast);
    return Math.abs(here.mean - there.mean) > FLAT_TOLERANCE + edgeAllowance;
  };
  let wrong = 0;
  for (let pixel = 0; pixel < a.width * a.height; pixel++) {
    if (isWrong(pixel, 0) || isWrong(pixel, 1) || isWrong(pixel, 2) || isWrong(pixel, 3)) wrong++;
  }
  return wrong;
}
