import { CLOSE, MOVE, type Outline, pointsOf } from './outline.ts';
import { type Point, pointAt, type Segment, slopeAt, subpathsOf, tangentAt } from './segment.ts';

/** A curve's length is tabulated at this many equal steps of its parameter. */
const STEPS = 8;

/** Three-point Gauss-Legendre quadrature on [0, 1]: the middle and these two neighbours, weighted 8 : 5 : 5. */
const GAUSS_OFFSET = Math.sqrt(0.15);

function speedAt(segment: Segment, t: number): number {
  const x = slopeAt(segment, 0, t);
  const y = slopeAt(segment, 1, t);
  return Math.sqrt(x * x + y * y);
}

function lengthBetween(segment: Segment, from: number, to: number): number {
  const middle = (from + to) / 2;
  const offset = (to - from) * GAUSS_OFFSET;
  const sides = speedAt(segment, middle - offset) + speedAt(segment, middle + offset);
  return ((to - from) * (8 * speedAt(segment, middle) + 5 * sides)) / 18;
}

/** The index of the first of the rising `ends` that reaches `distance`, or of the last one. */
export function firstReaching(ends: readonly number[], distance: number): number {
  let low = 0;
  for (let high = ends.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (ends[middle] < distance) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Arc length along one segment: within 1e-6 of the length on smooth curves, and 0.5% across a cusp. */
export class SegmentMeasure {
  readonly segment: Segment;
  readonly length: number;
  /** The length up to the end of each step. A line needs none. */
  readonly #ends: number[] = [];

  constructor(segment: Segment) {
    this.segment = segment;
    this.length = 0;
    if (segment.length === 4) this.length = speedAt(segment, 0);
    else {
      for (let step = 0; step < STEPS; step++) {
        this.#ends.push((this.length += lengthBetween(segment, step / STEPS, (step + 1) / STEPS)));
      }
    }
  }

  /** The length up to the parameter `t`. */
  distanceAt(t: number): number {
    if (this.#ends.length === 0 || t === 1) return t * this.length;
    const step = Math.floor(t * STEPS);
    return (step > 0 ? this.#ends[step - 1] : 0) + lengthBetween(this.segment, step / STEPS, t);
  }

  /** The parameter at `distance` from the start, clamped to the segment. It is good to 1e-7 of it, or to `tolerance`. */
  parameterAt(distance: number, tolerance: number = Infinity): number {
    if (distance <= 0) return 0;
    if (distance >= this.length) return 1;
    if (this.#ends.length === 0) return distance / this.length;

    const step = firstReaching(this.#ends, distance);
    const before = step > 0 ? this.#ends[step - 1] : 0;
    const from = step / STEPS;
    let low = from;
    let high = (step + 1) / STEPS;
    let t = from + (distance - before) / (this.#ends[step] - before) / STEPS;
    // Newton's method, which falls back on halving where the curve nearly stands still.
    for (let round = 0; round < 16; round++) {
      const excess = before + lengthBetween(this.segment, from, t) - distance;
      if (Math.abs(excess) <= Math.min(1e-7 * this.length, tolerance)) break;
      if (excess > 0) high = t;
      else low = t;
      t -= excess / speedAt(this.segment, t);
      if (!(t > low && t < high)) t = (low + high) / 2;
    }
    return t;
  }
}

/** A place on a path. */
export interface PathPosition {
  readonly point: Point;
  /** The direction of travel, of length 1. */
  readonly tangent: Point;
}

/**
 * Distances along a path. The jumps between subpaths have no length.
 *
 * ```ts
 * const measure = new PathMeasure(path);
 * const { point, tangent } = measure.at(measure.length / 2);
 * ```
 */
export class PathMeasure {
  readonly length: number = 0;
  /** Whether the path is one closed subpath. */
  readonly closed: boolean;
  readonly #segments: SegmentMeasure[];
  readonly #ends: number[] = [];

  constructor(path: Outline | { readonly outline: Outline }) {
    const subpaths = subpathsOf('outline' in path ? path.outline : path);
    const all = subpaths.flatMap(({ segments }) => segments.map((segment) => new SegmentMeasure(segment)));
    this.closed = subpaths.length === 1 && subpaths[0].closed;
    this.#segments = all.filter(({ length }) => length > 0);
    if (this.#segments.length === 0) this.#segments.push(all[0] ?? new SegmentMeasure([0, 0, 0, 0]));
    for (const { length } of this.#segments) this.#ends.push((this.length += length));
  }

  /** The place at `distance` from the start, clamped to the path. */
  at(distance: number): PathPosition {
    const index = firstReaching(this.#ends, distance);
    const measure = this.#segments[index];
    const t = measure.parameterAt(distance - (index > 0 ? this.#ends[index - 1] : 0));
    return { point: pointAt(measure.segment, t), tangent: tangentAt(measure.segment, t) };
  }
}

/** The length through all the control points, which is never less than the outline's own and is far quicker to find. */
export function hullLength({ data, start, end }: Outline): number {
  let length = 0;
  // Where in `data` the subpath's first point and its latest are.
  let first = start;
  let last = start;
  const reach = (next: number): void => {
    length += Math.sqrt((data[next] - data[last]) ** 2 + (data[next + 1] - data[last + 1]) ** 2);
    last = next;
  };
  for (let at = start; at < end; at += 1 + 2 * pointsOf(data[at])) {
    if (data[at] === MOVE) first = last = at + 1;
    else if (data[at] === CLOSE) reach(first);
    else for (let point = 0; point < pointsOf(data[at]); point++) reach(at + 1 + 2 * point);
  }
  return length;
}
