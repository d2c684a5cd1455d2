import type { Outline } from '../geometry/outline.ts';
import { Path } from '../geometry/path.ts';

/** From (0, 0) to (1, 1). */
export const UNIT_SQUARE: Outline = new Path().rect(0, 0, 1, 1).outline;

/** The radius up to which four cubics stay within 0.01 units of a circle. */
export const UNIT_CIRCLE_MAX_RADIUS = 32;

/** Radius 1 about the origin. */
export const UNIT_CIRCLE: Outline = new Path().circle(0, 0, 1).outline;

export const NO_OUTLINE: Outline = new Path().outline;
