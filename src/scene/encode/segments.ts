import {
  Segment,
  SEGMENT_END_CAP,
  SEGMENT_FILL_ONLY,
  SEGMENT_LINE,
  SEGMENT_START_CAP,
} from '../../generated/scene/draw.ts';
import { CLOSE, CUBIC, LINE, MOVE, type Outline } from '../../geometry/outline.ts';
import { Records } from './records.ts';

const { p0: P0, p1: P1, p2: P2, p3: P3, flags: FLAGS, next: NEXT } = Segment.offsets;
const WORDS = Segment.words;

/**
 * Writes outlines as segments: lines and cubics, with every subpath closed and marked for its caps and joins.
 * Points go from array to array within one function, since V8 allocates for each double that is passed in a call.
 */
export class SegmentWriter {
  readonly records: Records;

  constructor(capacity: number) {
    this.records = new Records(WORDS, capacity);
  }

  /** Appends the segments of `outline`, and returns whether a stroke of it has any join. */
  write({ data, start, end, steps }: Outline): boolean {
    const { records } = this;
    // A move makes no segment, which leaves room for the line that closes its subpath.
    records.reserve(steps);
    let hasJoins = false;
    for (let at = start; at < end;) {
      const first = records.count;
      at = this.#subpath(data, at, end);
      hasJoins ||= records.count > first && (records.words[first * WORDS + FLAGS] & SEGMENT_END_CAP) === 0;
    }
    return hasJoins;
  }

  /** Writes the subpath whose MOVE is at `start`, and returns where the next begins. */
  #subpath(data: Float64Array, start: number, end: number): number {
    const first = this.records.count;
    let point = start + 1;
    let at = start + 3;
    while (at < end && data[at] !== MOVE && data[at] !== CLOSE) {
      const command = data[at] | 0;
      const next = at + 2 * command - 1;
      if (command !== LINE) this.#curve(data, point, at + 1, next, command === CUBIC);
      else if (data[next] !== data[point] || data[next + 1] !== data[point + 1]) this.#line(data, point, next, 0);
      point = next;
      at = next + 2;
    }
    const isClosed = at < end && data[at] === CLOSE;
    if (isClosed || at > start + 3) this.#finish(data, first, point, start + 1, isClosed);
    return isClosed ? at + 1 : at;
  }

  /** Closes the subpath whose first segment is `first`, from the point at `last` to that at `start`. */
  #finish(data: Float64Array, first: number, last: number, start: number, isClosed: boolean): void {
    const { records } = this;
    const { fround } = Math;
    // Rounding in a long run of relative commands must not leave a sliver of a line with a join at each end.
    const isAway = fround(data[last]) !== fround(data[start]) || fround(data[last + 1]) !== fround(data[start + 1]);
    if (isClosed && isAway) this.#line(data, last, start, 0);
    const isDot = records.count === first;
    if (isDot) this.#line(data, last, last, 0);
    const lastSegment = records.count - 1;
    if (isClosed && !isDot) {
      records.words[lastSegment * WORDS + NEXT] = first - lastSegment;
      return;
    }
    records.words[first * WORDS + FLAGS] |= SEGMENT_START_CAP;
    records.words[lastSegment * WORDS + FLAGS] |= SEGMENT_END_CAP;
    if (isAway) this.#line(data, last, start, SEGMENT_FILL_ONLY);
  }

  /** `from` and `to` are where its two points are in `data`. */
  #line(data: Float64Array, from: number, to: number, flags: number): void {
    const at = this.records.add();
    const { floats, words } = this.records;
    const dx = data[to] - data[from];
    const dy = data[to + 1] - data[from + 1];
    const size = Math.max(Math.abs(dx), Math.abs(dy));
    floats[at + P0] = data[from];
    floats[at + P0 + 1] = data[from + 1];
    floats[at + P1] = size > 0 ? dx / size : 1;
    floats[at + P1 + 1] = size > 0 ? dy / size : 0;
    floats[at + P2] = floats[at + P3] = data[to];
    floats[at + P2 + 1] = floats[at + P3 + 1] = data[to + 1];
    words[at + FLAGS] = SEGMENT_LINE | flags;
    words[at + NEXT] = 1;
  }

  /** A quadratic curve is raised to a cubic. One that stays on a single point of f32 is left out. */
  #curve(data: Float64Array, from: number, control: number, to: number, isCubic: boolean): void {
    const at = this.records.add();
    const { floats, words } = this.records;
    floats[at + P0] = data[from];
    floats[at + P0 + 1] = data[from + 1];
    floats[at + P3] = data[to];
    floats[at + P3 + 1] = data[to + 1];
    if (isCubic) {
      floats[at + P1] = data[control];
      floats[at + P1 + 1] = data[control + 1];
      floats[at + P2] = data[control + 2];
      floats[at + P2 + 1] = data[control + 3];
    } else {
      for (let axis = 0; axis < 2; axis++) {
        floats[at + P1 + axis] = data[from + axis] / 3 + (2 / 3) * data[control + axis];
        floats[at + P2 + axis] = data[to + axis] / 3 + (2 / 3) * data[control + axis];
      }
    }
    words[at + FLAGS] = 0;
    words[at + NEXT] = 1;
    if (isAtStart(floats, at, P3) && isAtStart(floats, at, P1) && isAtStart(floats, at, P2)) this.records.count--;
  }
}

const isAtStart = (floats: Float32Array, at: number, point: number): boolean =>
  floats[at + point] === floats[at + P0] && floats[at + point + 1] === floats[at + P0 + 1];
