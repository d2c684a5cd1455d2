import { type Box, inflate, roundOut } from '../geometry/box.ts';
import { type Transform, transformPoint } from '../geometry/transform.ts';
import type { Point3 } from '../scene/filter.ts';
import { overlap } from '../scene/filter/bounds.ts';
import { WORLD } from './picture.ts';

/** An edge this close to a whole pixel is taken to be on it: the rest comes of rounding, or of arcs drawn as cubics. */
const EDGE_SLACK = 1 / 32;

/** No length is longer than this many pixels, which is across the whole `WORLD`. */
const LONGEST = 2 ** 29;

/** Turns the lengths of a filter into pixels. Those that are huge are clamped, and NaN counts as 0. */
export class PixelSpace {
  readonly transform: Transform;

  constructor(toPixels: Transform) {
    this.transform = toPixels;
  }

  /** A horizontal and a vertical length. */
  lengths(x: number, y: number): [x: number, y: number] {
    return [bounded(x * this.transform[0]), bounded(y * this.transform[3])];
  }

  /** The same, with negative ones as 0. */
  sizes([x, y]: readonly [x: number, y: number]): [x: number, y: number] {
    return this.lengths(Math.max(x, 0), Math.max(y, 0));
  }

  /** An offset in whole pixels. Browsers, too, move a picture without resampling it. */
  offset(dx: number, dy: number): [dx: number, dy: number] {
    const [x, y] = this.lengths(dx, dy);
    return [Math.ceil(x - 0.5), Math.ceil(y - 0.5)];
  }

  /** A length that lies along neither axis. */
  depth(z: number): number {
    return bounded((z * Math.hypot(this.transform[0], this.transform[3])) / Math.SQRT2);
  }

  point([x, y, z]: Point3): Point3 {
    const placed = transformPoint(this.transform, x, y);
    return [bounded(placed[0]), bounded(placed[1]), this.depth(z)];
  }

  /** The whole pixels that a region touches. */
  region(box: Box): Box {
    const [a, , , d, e, f] = this.transform;
    return wholePixels(inflate([box[0] * a + e, box[1] * d + f, box[2] * a + e, box[3] * d + f], -EDGE_SLACK));
  }
}

export const wholePixels = (box: Box): Box => overlap(roundOut(box), WORLD);

const bounded = (pixels: number): number => Math.min(Math.max(pixels, -LONGEST), LONGEST) || 0;
