// The image of a pattern's cell. It has a whole number of pixels, so that its copies meet with no grid lines.
import { type Box, inflate, transformBox } from '../geometry/box.ts';
import { invert, multiply, type Transform } from '../geometry/transform.ts';
import { PRECISE_PIXELS } from '../scene/encode/anchor.ts';
import type { Spread } from '../scene/paint.ts';

export interface CellImage {
  /** From the pattern's space to the image's pixels. */
  readonly camera: Transform;
  /** The pixels to draw. */
  readonly box: Box;
  /** From the image's pixels to those that it is painted on. */
  readonly toPixels: Transform;
  readonly spreadX: Spread;
  readonly spreadY: Spread;
}

/** Of a cell larger than this only the part in view is drawn, where that is one piece. */
const WHOLE_CELL_PIXELS = 2048;
/** A cell that must be drawn whole has at most this many pixels on a side. */
const MOST_CELL_PIXELS = 4096;
/** How far from a pixel its texels may lie. */
const SAMPLING_PIXELS = 4;

/**
 * @param placed From the pattern's space to pixels.
 * @param picture All the pixels that are painted. The image depends on these, so that windows change no byte.
 * @param window Those of them that are wanted now.
 */
export function cellImage(cell: Box, placed: Transform, picture: Box, window: Box): CellImage | undefined {
  const fromPixels = invert(placed);
  if (!fromPixels) return undefined;
  const [seen, wanted] = [picture, window].map((box) => transformBox(fromPixels, inflate(box, SAMPLING_PIXELS)));
  const [x, y] = [0, 1].map((axis) => {
    const along = (box: Box): Span => [box[axis], box[axis + 2]];
    return cellAxis(along(cell), Math.hypot(placed[2 * axis], placed[2 * axis + 1]), along(seen), along(wanted));
  });
  return {
    camera: [x.scale, 0, 0, y.scale, -cell[0] * x.scale, -cell[1] * y.scale],
    box: [x.pixels[0], y.pixels[0], x.pixels[1], y.pixels[1]],
    toPixels: multiply(placed, [1 / x.scale, 0, 0, 1 / y.scale, x.origin, y.origin]),
    spreadX: x.spread,
    spreadY: y.spread,
  };
}

type Span = readonly [low: number, high: number];

interface CellAxis {
  /** Pixels of the cell's image to a unit of the pattern. */
  readonly scale: number;
  /** Where in the pattern the image's pixel 0 is. */
  readonly origin: number;
  readonly pixels: Span;
  readonly spread: Spread;
}

function cellAxis([low, high]: Span, shownScale: number, seen: Span, wanted: Span): CellAxis {
  const period = high - low;
  const size = Math.min(Math.max(Math.ceil(period * shownScale - 0.01), 1), PRECISE_PIXELS);
  const origin = low + Math.floor((seen[0] - low) / period) * period;
  if (size > WHOLE_CELL_PIXELS && seen[1] <= origin + period) {
    const scale = size / period;
    const start = Math.max(Math.floor((wanted[0] - origin) * scale) - 1, 0);
    const end = Math.min(Math.ceil((wanted[1] - origin) * scale) + 1, size);
    return { scale, origin, pixels: [start, end], spread: 'pad' };
  }
  const whole = Math.min(size, MOST_CELL_PIXELS);
  return { scale: whole / period, origin: low, pixels: [0, whole], spread: 'repeat' };
}
