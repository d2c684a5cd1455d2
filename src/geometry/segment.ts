// Outlines as lists of Bézier segments, for the algorithms that walk along a path.

import type { Box } from './box.ts';
import { CLOSE, MOVE, type Outline } from './outline.ts';

/** The x and y of a line's two points, a quadratic curve's three or a cubic curve's four. */
export type Segment = readonly number[];

export type Point = [x: number, y: number];

export interface Subpath {
  readonly start: Point;
  /** A closed subpath ends with the line back to its start, even if that has no length. */
  readonly segments: Segment[];
  closed: boolean;
}

/** The subpaths of `outline`. One that is only a MOVE is left out. */
export const subpathsOf = (outline: Outline): Subpath[] => [...eachSubpath(outline)];

/** As `subpathsOf`, one at a time, for outlines that may have millions. */
export function* eachSubpath({ data, start, end }: Outline): Generator<Subpath> {
  let subpath: Subpath = { start: [0, 0], segments: [], closed: false };
  let x = 0;
  let y = 0;
  for (let at = start; at < end;) {
    const command = data[at++];
    if (command === MOVE) {
      if (subpath.segments.length > 0) yield subpath;
      subpath = { start: [(x = data[at++]), (y = data[at++])], segments: [], closed: false };
      continue;
    }
    const segment = [x, y];
    subpath.closed = command === CLOSE;
    if (subpath.closed) segment.push(...subpath.start);
    else for (let point = 0; point < command; point++) segment.push((x = data[at++]), (y = data[at++]));
    subpath.segments.push(segment);
  }
  if (subpath.segments.length > 0) yield subpath;
}

const mix = (a: number, b: number, t: number): number => (t === 1 ? b : a + (b - a) * t);

/** The polar form of one coordinate. With u = v = w it is the curve; other arguments give a part's control points. */
function blossom(s: Segment, axis: 0 | 1, u: number, v: number, w: number): number {
  const a = mix(s[axis], s[axis + 2], u);
  if (s.length === 4) return a;
  const b = mix(s[axis + 2], s[axis + 4], u);
  if (s.length === 6) return mix(a, b, v);
  return mix(mix(a, b, v), mix(b, mix(s[axis + 4], s[axis + 6], u), v), w);
}

export const pointAt = (s: Segment, t: number): Point => [blossom(s, 0, t, t, t), blossom(s, 1, t, t, t)];

/** The part of `s` between two parameters, as a segment of the same degree. */
export function partOf(s: Segment, from: number, to: number): Segment {
  const part: number[] = [];
  for (let point = 0; point < s.length / 2; point++) {
    const u = point > 0 ? to : from;
    const v = point > 1 ? to : from;
    const w = point > 2 ? to : from;
    part.push(blossom(s, 0, u, v, w), blossom(s, 1, u, v, w));
  }
  return part;
}

/** The box around the control points, which holds the segment. */
export function hullOf(s: Segment): Box {
  const hull: [...Box] = [s[0], s[1], s[0], s[1]];
  for (let at = 2; at < s.length; at++) {
    const axis = at % 2;
    hull[axis] = Math.min(hull[axis], s[at]);
    hull[axis + 2] = Math.max(hull[axis + 2], s[at]);
  }
  return hull;
}

/** The derivative of one coordinate. */
export const slopeAt = (s: Segment, axis: 0 | 1, t: number): number =>
  (s.length / 2 - 1) * (blossom(s, axis, 1, t, t) - blossom(s, axis, 0, t, t));

/** The unit direction of travel. Where the curve stands still it is that of a point close by; (1, 0) for a mere point. */
export function tangentAt(s: Segment, t: number): Point {
  for (const near of [t, t + (t < 0.5 ? 1e-6 : -1e-6)]) {
    const x = slopeAt(s, 0, near);
    const y = slopeAt(s, 1, near);
    const speed = Math.hypot(x, y);
    if (speed > 0) return [x / speed, y / speed];
  }
  return [1, 0];
}

/** Whether `s` is more than a point. */
export const hasLength = (s: Segment): boolean => s.some((value, index) => value !== s[index % 2]);
