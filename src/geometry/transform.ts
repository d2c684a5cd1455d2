import { mat2d } from 'gl-matrix';

/** An affine map `[a, b, c, d, e, f]`, in the order of SVG and Canvas: x' = ax + cy + e, y' = bx + dy + f. */
export type Transform = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Transform = [1, 0, 0, 1, 0, 0];

/** gl-matrix writes into plain arrays, which keeps every result in doubles. */
const blank = (): [number, number, number, number, number, number] => [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

/** The map that applies `inner` first and `outer` second. */
export function multiply(outer: Transform, inner: Transform): Transform {
  if (inner === IDENTITY) return outer;
  if (outer === IDENTITY) return inner;
  const product = blank();
  mat2d.multiply(product, outer, inner);
  return product;
}

/** The inverse map, or undefined where `transform` flattens the plane or is not finite. */
export function invert(transform: Transform): Transform | undefined {
  const inverse = blank();
  return mat2d.invert(inverse, transform) && inverse.every(Number.isFinite) ? inverse : undefined;
}

export const isSameTransform = (a: Transform, b: Transform): boolean =>
  a[4] === b[4] && a[5] === b[5] && a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];

export const translation = (x: number, y: number): Transform => [1, 0, 0, 1, x, y];

export const scaling = (x: number, y: number = x): Transform => [x, 0, 0, y, 0, 0];

/** A clockwise turn about the origin (y points down). */
export function rotation(radians: number): Transform {
  const turn = blank();
  mat2d.fromRotation(turn, radians);
  return turn;
}

export const transformPoint = (t: Transform, x: number, y: number): [x: number, y: number] => [
  t[0] * x + t[2] * y + t[4],
  t[1] * x + t[3] * y + t[5],
];

/** The most that `t` stretches any length: its larger singular value. */
export function maxScale(t: Transform): number {
  if (t[1] === 0 && t[2] === 0) return Math.max(Math.abs(t[0]), Math.abs(t[3]));
  return (Math.hypot(t[0] + t[3], t[1] - t[2]) + Math.hypot(t[0] - t[3], t[1] + t[2])) / 2;
}

/** Whether `t` maps upright rectangles to upright rectangles. */
export const keepsAxes = (t: Transform): boolean => (t[1] === 0 && t[2] === 0) || (t[0] === 0 && t[3] === 0);
