import type { Transform } from './transform.ts';

/** An upright rectangle, by its edges. It is empty unless left < right and top < bottom. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** The identity of `unite`. */
export const NOWHERE: Box = [Infinity, Infinity, -Infinity, -Infinity];

/** The identity of `intersect`. */
export const EVERYWHERE: Box = [-Infinity, -Infinity, Infinity, Infinity];

export const isEmpty = (box: Box): boolean => !(box[0] < box[2] && box[1] < box[3]);

export const boxWidth = (box: Box): number => box[2] - box[0];

export const boxHeight = (box: Box): number => box[3] - box[1];

/** Whether two boxes, which may be flat, share a point. */
export const touches = (a: ArrayLike<number>, b: Box): boolean =>
  a[0] <= b[2] && a[1] <= b[3] && a[2] >= b[0] && a[3] >= b[1];

export const contains = (outer: Box, inner: Box): boolean =>
  inner[0] >= outer[0] && inner[1] >= outer[1] && inner[2] <= outer[2] && inner[3] <= outer[3];

export const intersect = (a: Box, b: Box): Box => [
  Math.max(a[0], b[0]),
  Math.max(a[1], b[1]),
  Math.min(a[2], b[2]),
  Math.min(a[3], b[3]),
];

export const unite = (a: Box, b: Box): Box => [
  Math.min(a[0], b[0]),
  Math.min(a[1], b[1]),
  Math.max(a[2], b[2]),
  Math.max(a[3], b[3]),
];

export const inflate = (box: Box, x: number, y: number = x): Box => [box[0] - x, box[1] - y, box[2] + x, box[3] + y];

/** The smallest box around `box` whose edges are multiples of `step`. */
export const roundOut = (box: Box, step: number = 1): Box => [
  Math.floor(box[0] / step) * step,
  Math.floor(box[1] / step) * step,
  Math.ceil(box[2] / step) * step,
  Math.ceil(box[3] / step) * step,
];

/** The smallest box around the image of `box` under `t`. Boxes with infinite edges are returned as they are. */
export function transformBox(t: Transform, box: Box): Box {
  const [left, top, right, bottom] = box;
  if (!Number.isFinite(right - left + bottom - top)) return box;
  return [
    Math.min(t[0] * left, t[0] * right) + Math.min(t[2] * top, t[2] * bottom) + t[4],
    Math.min(t[1] * left, t[1] * right) + Math.min(t[3] * top, t[3] * bottom) + t[5],
    Math.max(t[0] * left, t[0] * right) + Math.max(t[2] * top, t[2] * bottom) + t[4],
    Math.max(t[1] * left, t[1] * right) + Math.max(t[3] * top, t[3] * bottom) + t[5],
  ];
}
