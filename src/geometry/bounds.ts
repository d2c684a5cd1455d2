import { type Box, inflate, NOWHERE, unite } from './box.ts';
import { CLOSE, CUBIC, MOVE, type Outline, pointsOf, QUAD } from './outline.ts';
import { hasLength, type Point, type Segment, eachSubpath, tangentAt } from './segment.ts';
import { IDENTITY, type Transform } from './transform.ts';

/** What decides the area that a stroke covers. */
export interface Pen {
  readonly width?: number;
  readonly cap?: 'butt' | 'round' | 'square';
  readonly join?: 'miter' | 'miter-clip' | 'round' | 'bevel';
  readonly miterLimit?: number;
}

/** The smallest box around `outline` under `transform`. A MOVE that nothing follows does not count. */
export function outlineBounds(outline: Outline, transform: Transform = IDENTITY): Box {
  const [left, right] = extent(outline, transform[0], transform[2]);
  const [top, bottom] = extent(outline, transform[1], transform[3]);
  return [left + transform[4], top + transform[5], right + transform[4], bottom + transform[5]];
}

/** The range of ax + by over the outline. */
function extent({ data, start, end }: Outline, a: number, b: number): [low: number, high: number] {
  let low = Infinity;
  let high = -Infinity;
  let last = 0;
  for (let at = start; at < end;) {
    const command = data[at++];
    const from = last;
    if (command !== CLOSE) {
      at += 2 * pointsOf(command);
      last = a * data[at - 2] + b * data[at - 1];
    }
    if (command === MOVE) continue;
    low = Math.min(low, from, last);
    high = Math.max(high, from, last);
    if (command !== QUAD && command !== CUBIC) continue;

    const control = a * data[at - 4] + b * data[at - 3];
    const first = command === CUBIC ? a * data[at - 6] + b * data[at - 5] : (from + 2 * control) / 3;
    const second = command === CUBIC ? control : (last + 2 * control) / 3;
    if (Math.min(first, second) >= low && Math.max(first, second) <= high) continue;
    for (const value of turningValues(from, first, second, last)) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return [low, high];
}

/** The values of a cubic Bézier function where its derivative vanishes between 0 and 1. */
function turningValues(p0: number, p1: number, p2: number, p3: number): number[] {
  const a = p3 - p0 + 3 * (p1 - p2);
  const b = p0 - 2 * p1 + p2;
  const c = p1 - p0;
  // This form of the roots of at² + 2bt + c has no cancellation, and holds for a = 0.
  const q = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - a * c));
  return [q / a, c / q].filter((t) => t > 0 && t < 1).map((t) => p0 + t * (3 * c + t * (3 * b + t * a)));
}

/** A box around the stroke of `outline`: its bounds grown by half the width, and out to each miter and square cap. */
export function strokeBounds(outline: Outline, pen: Pen): Box {
  const { width = 1, cap = 'butt', join = 'miter', miterLimit = 4 } = pen;
  const radius = width / 2;
  let box = NOWHERE;
  const include = (s: Segment, at: number, x: number, y: number): void => {
    const tipX = s[at] + x * radius;
    const tipY = s[at + 1] + y * radius;
    box = unite(box, [tipX, tipY, tipX, tipY]);
  };
  const includeSquare = (s: Segment, at: number, [x, y]: Point, reach: number): void => {
    include(s, at, x * reach - y, y * reach + x);
    include(s, at, x * reach + y, y * reach - x);
  };

  for (const subpath of eachSubpath(outline)) {
    const segments = subpath.segments.filter(hasLength);
    if (cap === 'square' && !subpath.closed && segments.length > 0) {
      const last = segments[segments.length - 1];
      includeSquare(segments[0], 0, tangentAt(segments[0], 0), -1);
      includeSquare(last, last.length - 2, tangentAt(last, 1), 1);
    }
    if (join === 'round' || join === 'bevel') continue;
    for (let i = subpath.closed ? 0 : 1; i < segments.length; i++) {
      const [inX, inY] = tangentAt(segments.at(i - 1)!, 1);
      const [outX, outY] = tangentAt(segments[i], 0);
      const sine = Math.abs(inX * outY - inY * outX);
      const spread = Math.hypot(inX - outX, inY - outY);
      if (spread < 1e-9) continue;
      if (spread <= miterLimit * sine) include(segments[i], 0, (inX - outX) / sine, (inY - outY) / sine);
      else if (join === 'miter-clip') {
        includeSquare(segments[i], 0, [(inX - outX) / spread, (inY - outY) / spread], miterLimit);
      }
    }
  }
  return unite(box, inflate(outlineBounds(outline), radius));
}
