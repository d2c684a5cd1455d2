import {
  Segment,
  SEGMENT_END_CAP,
  SEGMENT_FILL_ONLY,
  SEGMENT_LINE,
  SEGMENT_START_CAP,
} from '../../generated/scene/draw.ts';
import type { Box } from '../../geometry/box.ts';
import { CLOSE, LINE, MOVE, type Outline, QUAD } from '../../geometry/outline.ts';
import { Records } from './records.ts';

/** An outline as the kernels have it. Fills and strokes share it. */
export interface Geometry {
  readonly first: number;
  readonly count: number;
  /** Around all the control points. NaN if any is. */
  readonly box: Box;
  /** A bound on the length: that of the control polygon, along the axes. */
  readonly length: number;
  readonly hasJoins: boolean;
  /** Whether it is one subpath that goes round once, turning one way. Such a shape shares no edge with itself. */
  readonly isSimple: boolean;
}

const { p0: P0, p1: P1, p2: P2, p3: P3, flags: FLAGS, next: NEXT } = Segment.offsets;

/** Writes outlines as segments: lines and cubics, with every subpath closed and marked for its caps and joins. */
export class SegmentWriter {
  readonly records: Records;
  readonly #stored = new Map<Outline, Geometry>();

  constructor(capacity: number) {
    this.records = new Records(Segment.words, capacity);
  }

  /** The geometry of `outline`, which is written only the first time. */
  store(outline: Outline): Geometry {
    let geometry = this.#stored.get(outline);
    if (!geometry) this.#stored.set(outline, (geometry = this.write(outline)));
    return geometry;
  }

  write({ data, start, end }: Outline): Geometry {
    const { records } = this;
    const first = records.count;
    let hasJoins = false;
    let subpaths = 0;
    for (let at = start; at < end; subpaths++) {
      const before = records.count;
      at = this.#subpath(data, at, end);
      hasJoins ||= records.count > before && (records.words[before * Segment.words + FLAGS] & SEGMENT_END_CAP) === 0;
    }
    return this.#measure(first, hasJoins, subpaths === 1, data, start, end);
  }

  /** Writes the subpath whose MOVE is at `start`, and returns where the next begins. */
  #subpath(data: Float64Array, start: number, end: number): number {
    const { records } = this;
    const first = records.count;
    const startX = data[start + 1];
    const startY = data[start + 2];
    let x = startX;
    let y = startY;
    let at = start + 3;
    let closed = false;
    while (at < end && data[at] !== MOVE) {
      const command = data[at];
      closed = command === CLOSE;
      if (closed) {
        at++;
        continue;
      }
      const last = at + 2 * command - 1;
      const endX = data[last];
      const endY = data[last + 1];
      if (command === LINE) {
        if (endX !== x || endY !== y) this.#line(x, y, endX, endY, SEGMENT_LINE);
      } else if (command === QUAD) {
        const pullX = (2 / 3) * data[at + 1];
        const pullY = (2 / 3) * data[at + 2];
        this.#cubic(x, y, x / 3 + pullX, y / 3 + pullY, endX / 3 + pullX, endY / 3 + pullY, endX, endY);
      } else {
        this.#cubic(x, y, data[at + 1], data[at + 2], data[at + 3], data[at + 4], endX, endY);
      }
      x = endX;
      y = endY;
      at = last + 2;
    }
    if (at === start + 3) return at;

    // Rounding in a long run of relative commands must not leave a sliver of a line with a join at each end.
    const isAway = Math.fround(x) !== Math.fround(startX) || Math.fround(y) !== Math.fround(startY);
    if (closed && isAway) this.#line(x, y, startX, startY, SEGMENT_LINE);
    const isDot = records.count === first;
    if (isDot) this.#line(x, y, x, y, SEGMENT_LINE);
    const lastSegment = (records.count - 1) * Segment.words;
    if (closed && !isDot) {
      records.words[lastSegment + NEXT] = first - (records.count - 1);
    } else {
      records.words[first * Segment.words + FLAGS] |= SEGMENT_START_CAP;
      records.words[lastSegment + FLAGS] |= SEGMENT_END_CAP;
      if (isAway) this.#line(x, y, startX, startY, SEGMENT_LINE | SEGMENT_FILL_ONLY);
    }
    return at;
  }

  #line(x0: number, y0: number, x1: number, y1: number, flags: number): void {
    const size = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
    this.#segment(x0, y0, size > 0 ? (x1 - x0) / size : 1, size > 0 ? (y1 - y0) / size : 0, x1, y1, x1, y1, flags);
  }

  #cubic(x0: number, y0: number, x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): void {
    const { fround } = Math;
    const x = fround(x0);
    const y = fround(y0);
    const staysInX = fround(x3) === x && fround(x1) === x && fround(x2) === x;
    if (staysInX && fround(y3) === y && fround(y1) === y && fround(y2) === y) return;
    this.#segment(x0, y0, x1, y1, x2, y2, x3, y3, 0);
  }

  #segment(
    x0: number,
    y0: number,
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    x3: number,
    y3: number,
    flags: number,
  ): void {
    const at = this.records.add();
    const { floats, words } = this.records;
    floats[at + P0] = x0;
    floats[at + P0 + 1] = y0;
    floats[at + P1] = x1;
    floats[at + P1 + 1] = y1;
    floats[at + P2] = x2;
    floats[at + P2 + 1] = y2;
    floats[at + P3] = x3;
    floats[at + P3 + 1] = y3;
    words[at + FLAGS] = flags;
    words[at + NEXT] = 1;
  }

  /** Walks the control polygon once, for its box, its length and whether it is convex. */
  #measure(
    first: number,
    hasJoins: boolean,
    isSingle: boolean,
    data: Float64Array,
    start: number,
    end: number,
  ): Geometry {
    let x = data[start + 1];
    let y = data[start + 2];
    let left = x;
    let top = y;
    let right = x;
    let bottom = y;
    let length = 0;
    let headingX = 0;
    let headingY = 0;
    let reversalsX = 0;
    let reversalsY = 0;
    let turnsLeft = false;
    let turnsRight = false;
    let stepX = 0;
    let stepY = 0;
    for (let at = start + 3; at < end;) {
      const command = data[at++];
      const last = command === CLOSE ? at : at + 2 * (command || 1);
      for (; at < last; at += 2) {
        const dx = data[at] - x;
        const dy = data[at + 1] - y;
        if (dx === 0 && dy === 0) continue;
        x = data[at];
        y = data[at + 1];
        if (x < left) left = x;
        if (x > right) right = x;
        if (y < top) top = y;
        if (y > bottom) bottom = y;
        length += Math.abs(dx) + Math.abs(dy);
        if (!isSingle || (turnsLeft && turnsRight)) continue;
        const turn = stepX * dy - stepY * dx;
        const noise = 1e-9 * (dx * dx + dy * dy);
        turnsLeft ||= turn < -noise;
        turnsRight ||= turn > noise;
        if (dx * headingX < 0) reversalsX++;
        if (dy * headingY < 0) reversalsY++;
        headingX = dx || headingX;
        headingY = dy || headingY;
        stepX = dx;
        stepY = dy;
      }
    }
    const isSimple = isSingle && !(turnsLeft && turnsRight) && reversalsX <= 2 && reversalsY <= 2;
    const box: Box = Number.isNaN(length) ? [NaN, NaN, NaN, NaN] : [left, top, right, bottom];
    return { first, count: this.records.count - first, box, length, hasJoins, isSimple };
  }
}
