import { type Box, boxHeight, boxWidth, contains, touches } from './box.ts';
import { DashPattern, type Spans } from './dash-pattern.ts';
import { SegmentMeasure } from './measure.ts';
import type { Outline } from './outline.ts';
import { Path } from './path.ts';
import { eachSubpath, hullOf, partOf, type Point, pointAt, type Segment, tangentAt } from './segment.ts';

export interface DashOptions {
  /** Pixels to a unit of the outline. It sets how exactly dashes are placed. Default 1. */
  readonly scale?: number;
  /** An outline that would have more dashes is returned whole, as browsers draw it. Default 1,000,000. */
  readonly maxDashes?: number;
  /** Dashes that stay outside this box may be left out, and then do not count. */
  readonly within?: Box;
  /** Told how many segments are about to be measured or made. It may throw, to stop the work. */
  readonly beforeMaking?: (segments: number) => void;
}

/** The length of the line that stands for a dash of no length: too short to show, long enough to keep a direction. */
const DOT_PIXELS = 1 / 64;

/** Measuring a curve takes as long as making this many segments. */
const CURVE_WEIGHT = 3;

/** A segment that leaves the box is halved until its parts are this share of the box, or a double cannot halve them. */
const FINEST_PART = 1 / 8;
const LEAST_STEP = 2 ** -50;

/**
 * Cuts `outline` into dashes. `dash` holds the lengths of dashes and gaps in turn, and starts anew, `offset` into the
 * pattern, on every subpath. A pattern with a negative entry or no length leaves the outline whole.
 */
export function dashOutline(
  outline: Outline,
  dash: readonly number[],
  offset: number,
  { scale = 1, maxDashes = 1_000_000, within, beforeMaking }: DashOptions = {},
): Outline {
  const pattern = new DashPattern(dash, offset);
  if (!pattern.isValid) return outline;

  const dashes = new Path();
  let count = 0;
  for (const { start, segments, closed } of eachSubpath(outline)) {
    beforeMaking?.(segments.reduce((sum, segment) => sum + (segment.length === 4 ? 1 : CURVE_WEIGHT), 0));
    const measures = segments.map((segment) => new SegmentMeasure(segment)).filter(({ length }) => length !== 0);
    const length = measures.reduce((sum, measure) => sum + measure.length, 0);
    const wanted = within && length > 0 ? spansWithin(measures, within, beforeMaking) : [0, length];
    if (!(count + pattern.countIn(wanted) <= maxDashes && length < Infinity)) return outline;

    const spans = pattern.spansIn(wanted, length);
    count += spans.length / 2;
    // A dash is at least a segment, and the line that closes it.
    beforeMaking?.(spans.length);
    if (spans.length === 0) continue;
    if (length === 0) dashes.moveTo(...start).close();
    else new Cutter(measures, dashes, DOT_PIXELS / scale).cut(spans, closed ? length : undefined);
  }
  return dashes.outline;
}

/** Stretches that hold all of a subpath that is in `box`, and little more. */
function spansWithin(measures: readonly SegmentMeasure[], box: Box, beforeMaking: DashOptions['beforeMaking']): Spans {
  const spans: Spans = [];
  const finest = FINEST_PART * Math.max(boxWidth(box), boxHeight(box));
  let passed = 0;
  const search = (measure: SegmentMeasure, from: number, to: number): void => {
    const hull = hullOf(partOf(measure.segment, from, to));
    if (!touches(hull, box)) return;
    if (contains(box, hull) || Math.max(boxWidth(hull), boxHeight(hull)) <= finest || to - from <= LEAST_STEP) {
      spans.push(passed + measure.distanceAt(from), passed + measure.distanceAt(to));
      return;
    }
    beforeMaking?.(2);
    search(measure, from, (from + to) / 2);
    search(measure, (from + to) / 2, to);
  };
  for (const measure of measures) {
    search(measure, 0, 1);
    passed += measure.length;
  }
  return spans;
}

/** Copies stretches of one subpath into a path. */
class Cutter {
  readonly #measures: readonly SegmentMeasure[];
  readonly #out: Path;
  readonly #dotLength: number;
  /** The segment that the last stretch ended in, and the distance to its start. */
  #index = 0;
  #passed = 0;

  constructor(measures: readonly SegmentMeasure[], out: Path, dotLength: number) {
    this.#measures = measures;
    this.#out = out;
    this.#dotLength = dotLength;
  }

  /** `loop` is the length of a closed subpath, where a dash that reaches the end goes on into one at the start. */
  cut(spans: Spans, loop: number | undefined): void {
    const [firstFrom, firstTo] = spans;
    const wraps = firstFrom === 0 && firstTo > 0 && spans.at(-1) === loop;
    const joins = wraps && spans.length > 2;
    for (let at = joins ? 2 : 0; at < spans.length; at += 2) this.#dash(spans[at], spans[at + 1]);
    if (joins) {
      this.#index = this.#passed = 0;
      this.#follow(0, firstTo);
    } else if (wraps) this.#out.close();
  }

  #dash(from: number, to: number): void {
    while (this.#passed + this.#measures[this.#index].length <= from && this.#advance());
    const measure = this.#measures[this.#index];
    const t = measure.parameterAt(from - this.#passed, this.#dotLength);
    const [x, y]: Point = pointAt(measure.segment, t);
    this.#out.moveTo(x, y);
    if (to > from) return this.#follow(t, to);
    const [towardX, towardY] = tangentAt(measure.segment, t);
    this.#out.lineTo(x + towardX * this.#dotLength, y + towardY * this.#dotLength);
  }

  /** Draws from the parameter `start` of the present segment up to the distance `to`. */
  #follow(start: number, to: number): void {
    for (let from = start; ; from = 0) {
      const measure = this.#measures[this.#index];
      this.#append(partOf(measure.segment, from, measure.parameterAt(to - this.#passed, this.#dotLength)));
      if (to <= this.#passed + measure.length || !this.#advance()) return;
    }
  }

  #advance(): boolean {
    if (this.#index === this.#measures.length - 1) return false;
    this.#passed += this.#measures[this.#index++].length;
    return true;
  }

  #append(s: Segment): void {
    if (s.length === 4) this.#out.lineTo(s[2], s[3]);
    else if (s.length === 6) this.#out.quadTo(s[2], s[3], s[4], s[5]);
    else this.#out.cubicTo(s[2], s[3], s[4], s[5], s[6], s[7]);
  }
}
