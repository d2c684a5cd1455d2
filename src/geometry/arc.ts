// Elliptical arcs as cubic Béziers. An ellipse is given as the map that takes the unit circle onto it.

import { maxScale, type Transform } from './transform.ts';

export const TURN = 2 * Math.PI;

/** How far the cubics of an arc may stray from it, in the units of the path. */
export const ARC_TOLERANCE = 0.01;

/** At this many cubics a turn the error is 1e-12 of the radius, near the noise of doubles. */
const MAX_CUBICS_A_TURN = 100;

/** What an arc is written to. */
export interface CubicSink {
  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): unknown;
}

/** A part of an ellipse. Angles are on the unit circle, before `ellipse` is applied. */
export interface Arc {
  readonly ellipse: Transform;
  readonly start: number;
  readonly sweep: number;
}

/** The ellipse around (x, y) with the given radii, turned by `rotation` radians. */
export function ellipseAt(x: number, y: number, radiusX: number, radiusY: number, rotation: number): Transform {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  return [radiusX * cos, radiusX * sin, -radiusY * sin, radiusY * cos, x, y];
}

/** A cubic over the angle θ strays from a circle of radius r by r · 2/27 · (θ/4)⁶ (Dokken and others, 1990). */
function widestStep(radius: number): number {
  if (radius <= 36) return TURN / 4;
  return Math.max(4 * ((13.5 * ARC_TOLERANCE) / radius) ** (1 / 6), TURN / MAX_CUBICS_A_TURN);
}

/** Continues `sink`, which stands at the start of the arc, to (endX, endY), which is its end. */
export function traceArc(sink: CubicSink, { ellipse, start, sweep }: Arc, endX: number, endY: number): void {
  const [a, b, c, d, e, f] = ellipse;
  const count = Math.max(1, Math.ceil(Math.abs(sweep) / widestStep(maxScale(ellipse)) - 1e-9));
  const step = sweep / count;
  const handle = (4 / 3) * Math.tan(step / 4);
  const stepCos = Math.cos(step);
  const stepSin = Math.sin(step);
  let cos = Math.cos(start);
  let sin = Math.sin(start);
  for (let i = 1; i <= count; i++) {
    const u1 = cos - handle * sin;
    const v1 = sin + handle * cos;
    const nextCos = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = nextCos;
    const u2 = cos + handle * sin;
    const v2 = sin - handle * cos;
    const x = i === count ? endX : a * cos + c * sin + e;
    const y = i === count ? endY : b * cos + d * sin + f;
    sink.cubicTo(a * u1 + c * v1 + e, b * u1 + d * v1 + f, a * u2 + c * v2 + e, b * u2 + d * v2 + f, x, y);
  }
}

/** The signed angle that Canvas's `arc` covers between two angles: at most one turn, in the direction asked for. */
export function sweepBetween(start: number, end: number, counterclockwise: boolean): number {
  const forward = counterclockwise ? start - end : end - start;
  const sweep = forward < 0 ? TURN - (-forward % TURN) : Math.min(forward, TURN);
  return counterclockwise ? -sweep : sweep;
}

/** The arc of `radius` that rounds the corner at (x1, y1), or undefined where the three points make no corner. */
export function cornerArc(
  [x0, y0]: readonly [number, number],
  [x1, y1]: readonly [number, number],
  [x2, y2]: readonly [number, number],
  radius: number,
): Arc | undefined {
  const lengthIn = Math.hypot(x1 - x0, y1 - y0);
  const lengthOut = Math.hypot(x2 - x1, y2 - y1);
  const inX = (x1 - x0) / lengthIn;
  const inY = (y1 - y0) / lengthIn;
  const sin = (inX * (y2 - y1) - inY * (x2 - x1)) / lengthOut;
  const cos = (inX * (x2 - x1) + inY * (y2 - y1)) / lengthOut;
  if (!(Math.abs(sin) > 1e-9) || radius === 0) return undefined;
  const back = radius * Math.abs((1 - cos) / sin);
  const side = Math.sign(sin);
  return {
    ellipse: [radius, 0, 0, radius, x1 - inX * back - inY * side * radius, y1 - inY * back + inX * side * radius],
    start: Math.atan2(-inX * side, inY * side),
    sweep: Math.atan2(sin, cos),
  };
}

/** An arc as SVG's `A` command gives it. */
export interface EndpointArc {
  readonly from: readonly [x: number, y: number];
  readonly to: readonly [x: number, y: number];
  readonly radiusX: number;
  readonly radiusY: number;
  /** In radians. */
  readonly rotation: number;
  readonly large: boolean;
  readonly clockwise: boolean;
}

/**
 * Finds the centre, in the space where the ellipse is a unit circle. Radii too small to span the chord grow until they
 * do. Undefined where the arc is a straight line.
 */
export function centerArc({ from, to, radiusX, radiusY, rotation, large, clockwise }: EndpointArc): Arc | undefined {
  const cos = Math.cos(rotation);
  const sin = Math.sin(rotation);
  const halfX = (from[0] - to[0]) / 2;
  const halfY = (from[1] - to[1]) / 2;
  const u = (cos * halfX + sin * halfY) / radiusX;
  const v = (cos * halfY - sin * halfX) / radiusY;
  const reach = Math.hypot(u, v);
  if (!(reach > 0 && reach < Infinity)) return undefined;

  const growth = Math.max(reach, 1);
  const halfChord = reach / growth;
  const offset = (large === clockwise ? -1 : 1) * Math.sqrt(1 - halfChord * halfChord);
  const centerU = (offset * v) / reach;
  const centerV = (-offset * u) / reach;
  const [a, b, c, d] = ellipseAt(0, 0, radiusX * growth, radiusY * growth, rotation);
  const small = 2 * Math.asin(halfChord);
  return {
    ellipse: [a, b, c, d, a * centerU + c * centerV + to[0] + halfX, b * centerU + d * centerV + to[1] + halfY],
    start: Math.atan2(v / growth - centerV, u / growth - centerU),
    sweep: (clockwise ? 1 : -1) * (large ? TURN - small : small),
  };
}
