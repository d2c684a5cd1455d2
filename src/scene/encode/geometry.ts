// The outlines of an encoding: each is written as segments once, and measured once.
import { CLOSE, MOVE, type Outline } from '../../geometry/outline.ts';
import type { Records } from './records.ts';
import { SegmentWriter } from './segments.ts';

/** An outline as the kernels have it, which fills and strokes share: the start of its row in `Geometries.table`. */
export type Geometry = number;

/** The first of its segments, and their number. */
export const FIRST = 0;
export const COUNT = 1;
/** The four edges of the box around all its control points. */
export const BOX = 2;
/** A bound on its length: that of the control polygon, along the axes. NaN if any point is. */
export const LENGTH = 6;
const TRAITS = 7;
const COLUMNS = 8;

const HAS_JOINS = 1;
const IS_SIMPLE = 2;

/** The ways that an outline turns. */
const LEFT = 1;
const RIGHT = 2;
const BOTH_WAYS = LEFT | RIGHT;
/** A gap between an outline's ends that is under this part of its length is rounding, and has no direction. */
const LEAST_GAP = 1e-4;

export class Geometries {
  /** Rows of numbers and not objects, so that a hundred thousand paths give the collector nothing to do. */
  table: Float64Array;
  readonly #outlines: Outline[] = [];
  readonly #writer: SegmentWriter;

  constructor(outlines: number, segments: number) {
    this.table = new Float64Array(COLUMNS * (outlines + 1));
    this.#writer = new SegmentWriter(segments);
  }

  get segments(): Records {
    return this.#writer.records;
  }

  /** The geometry of `outline`, which is written only the first time. `table` may be a new array afterwards. */
  of(outline: Outline): Geometry {
    const { slot } = outline;
    return slot < this.#outlines.length && this.#outlines[slot] === outline ? slot * COLUMNS : this.#add(outline);
  }

  hasJoins(geometry: Geometry): boolean {
    return (this.table[geometry + TRAITS] & HAS_JOINS) !== 0;
  }

  /** Whether it is one subpath that goes round once, turning one way. Such a shape shares no edge with itself. */
  isSimple(geometry: Geometry): boolean {
    return (this.table[geometry + TRAITS] & IS_SIMPLE) !== 0;
  }

  /** Whether it has no more than one segment and the line that closes it. */
  isOneSegment(geometry: Geometry): boolean {
    return this.table[geometry + COUNT] <= 2;
  }

  #add(outline: Outline): Geometry {
    outline.slot = this.#outlines.push(outline) - 1;
    const geometry = outline.slot * COLUMNS;
    if (geometry === this.table.length) {
      const grown = new Float64Array(2 * geometry);
      grown.set(this.table);
      this.table = grown;
    }
    const { table, segments } = this;
    const first = segments.count;
    const hasJoins = this.#writer.write(outline);
    table[geometry + FIRST] = first;
    table[geometry + COUNT] = segments.count - first;
    const isSimple = segments.count > first && measure(outline, table, geometry);
    table[geometry + TRAITS] = (hasJoins ? HAS_JOINS : 0) | (isSimple ? IS_SIMPLE : 0);
    return geometry;
  }
}

/** Walks the control polygon once, to fill in its box and its length. Returns whether it is convex. */
function measure({ data, start, end }: Outline, table: Float64Array, geometry: Geometry): boolean {
  let x = data[start + 1];
  let y = data[start + 2];
  let left = x;
  let top = y;
  let right = x;
  let bottom = y;
  let length = 0;
  // The last and the first step that had a length, the last way that each coordinate went, and how often that has flipped.
  let stepX = 0;
  let stepY = 0;
  let firstStepX = 0;
  let firstStepY = 0;
  let headingX = 0;
  let headingY = 0;
  let reversalsX = 0;
  let reversalsY = 0;
  /** A second subpath counts as turning both ways. */
  let turns = 0;
  for (let at = start + 3; at < end;) {
    const command = data[at++] | 0;
    if (command === CLOSE) continue;
    if (command === MOVE) turns = BOTH_WAYS;
    for (const last = at + 2 * (command || 1); at < last; at += 2) {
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
      if (turns === BOTH_WAYS) continue;
      turns |= turnOf(stepX, stepY, dx, dy);
      if (stepX === 0 && stepY === 0) {
        firstStepX = dx;
        firstStepY = dy;
      }
      if (dx * headingX < 0) reversalsX++;
      if (dy * headingY < 0) reversalsY++;
      if (dx !== 0) headingX = dx;
      if (dy !== 0) headingY = dy;
      stepX = dx;
      stepY = dy;
    }
  }
  table[geometry + BOX] = left;
  table[geometry + BOX + 1] = top;
  table[geometry + BOX + 2] = right;
  table[geometry + BOX + 3] = bottom;
  table[geometry + LENGTH] = length;

  // The line that closes it counts too, or a spiral would pass.
  const gapX = data[start + 1] - x;
  const gapY = data[start + 2] - y;
  if (Math.abs(gapX) + Math.abs(gapY) > LEAST_GAP * length) {
    turns |= turnOf(stepX, stepY, gapX, gapY) | turnOf(gapX, gapY, firstStepX, firstStepY);
    if (gapX * headingX < 0) reversalsX++;
    if (gapY * headingY < 0) reversalsY++;
  }
  return turns !== BOTH_WAYS && reversalsX <= 2 && reversalsY <= 2;
}

function turnOf(fromX: number, fromY: number, toX: number, toY: number): number {
  const turn = fromX * toY - fromY * toX;
  const noise = 1e-9 * (toX * toX + toY * toY);
  return (turn < -noise ? LEFT : 0) | (turn > noise ? RIGHT : 0);
}
