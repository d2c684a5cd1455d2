// The image of a pattern's cell. It has a whole number of pixels, so that its copies meet with no grid lines.
import { type Box, inflate, transformBox } from '../geometry/box.ts';
import { invert, multiply, type Transform } from '../geometry/transform.ts';
import { PRECISE_PIXELS } from '../scene/encode/anchor.ts';
import { WHOLE_CELL_PIXELS } from '../scene/encode/brushes.ts';
import type { PatternUse } from '../scene/encode/level.ts';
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

/** A cell that is drawn whole has at most this many pixels, so that it fits in the smallest binding. */
const MOST_CELL_PIXELS = 2 ** 23;
const MOST_CELL_SIDE = 2 ** 14;
/** How far from a pixel its texels may lie. */
const SAMPLING_PIXELS = 4;

/**
 * @param placed From the pattern's space to pixels.
 * @param picture All the pixels that are painted. The image depends on these, so that windows change no byte.
 * @param window Those of them that are wanted now.
 */
export function cellImage(use: PatternUse, placed: Transform, picture: Box, window: Box): CellImage | undefined {
  const fromPixels = invert(placed);
  if (!fromPixels) return undefined;
  const [seen, wanted] = [picture, window].map((box) => transformBox(fromPixels, inflate(box, SAMPLING_PIXELS)));
  const { cell } = use.paint;
  const sizes = [0, 1].map((axis) => {
    const shown = (cell[axis + 2] - cell[axis]) * Math.hypot(placed[2 * axis], placed[2 * axis + 1]);
    return Math.min(Math.max(Math.ceil(shown - 0.01), 1), PRECISE_PIXELS);
  });
  const [x, y] = sizes.map((size, axis) => {
    const along = (box: Box): Span => [box[axis], box[axis + 2]];
    const part =
      use.hasNeighbors && size > WHOLE_CELL_PIXELS && partInView(along(cell), size, along(seen), along(wanted));
    const most = Math.max(MOST_CELL_PIXELS / sizes[1 - axis], Math.sqrt(MOST_CELL_PIXELS));
    return part || whole(along(cell), Math.floor(Math.min(size, most, MOST_CELL_SIDE)));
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

function whole([low, high]: Span, size: number): CellAxis {
  return { scale: size / (high - low), origin: low, pixels: [0, size], spread: 'repeat' };
}

/** Negative pixels are those of the neighbouring copy. Undefined if the picture is wider than the cell. */
function partInView([low, high]: Span, size: number, seen: Span, wanted: Span): CellAxis | undefined {
  const period = high - low;
  if (seen[1] - seen[0] > period) return undefined;
  const origin = low + Math.floor((seen[1] - low) / period) * period;
  const scale = size / period;
  const start = Math.max(Math.floor((wanted[0] - origin) * scale) - 1, -size);
  const end = Math.min(Math.ceil((wanted[1] - origin) * scale) + 1, size);
  return { scale, origin, pixels: [start, end], spread: 'pad' };
}
