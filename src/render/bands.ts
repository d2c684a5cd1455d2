// How a picture is cut into bands of its full width.
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import type { Box } from '../geometry/box.ts';
import type { Request } from './request.ts';

const MOST_PIXELS = 2 ** 24;
/** A band of this size stays in the processor's cache, and is compressed or written while the next is drawn. */
const FEWEST_PIXELS = 2 ** 20;
/** Each band looks at every draw and flattens those that reach it, so it must have pixels enough to repay that. */
const PIXELS_A_SEGMENT = 64;

/** From the top down. */
export function* bandsOf({ viewport: { width, height }, encoding, segments }: Request): Generator<Box> {
  // A filter needs more of its source than the band that it makes.
  const repaying = encoding.levels.length > 1 ? Infinity : Math.max(PIXELS_A_SEGMENT * segments, FEWEST_PIXELS);
  const bands = Math.ceil((width * height) / Math.min(repaying, MOST_PIXELS));
  const rows = Math.ceil(height / bands / TILE_PIXELS) * TILE_PIXELS;
  for (let top = 0; top < height; top += rows) yield [0, top, width, Math.min(top + rows, height)];
}
