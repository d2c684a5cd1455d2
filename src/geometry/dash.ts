import { SegmentMeasure } from './measure.ts';
import type { Outline } from './outline.ts';
import { Path } from './path.ts';
import { partOf, type Point, pointAt, type Segment, eachSubpath, tangentAt } from './segment.ts';

export interface DashOptions {
  /** Pixels to a unit of the outline. It sizes the lines that stand for dashes of no length. Default 1. */
  readonly scale?: number;
  /** An outline that would have more dashes is returned whole, as browsers draw it. Default 1,000,000. */
  readonly maxDashes?: number;
}

/** The length of the line that stands for a dash of no length: too short to show, long enough to keep a direction. */
const DOT_PIXELS = 1 / 64;

/** A stretch of a subpath, by distance from its start. */
type Span = [from: number, to: number];

/**
 * Cuts `outline` into dashes. `dash` holds the lengths of dashes and gaps in turn, and starts anew, `offset` into the
 * pattern, on every subpath. A pattern with a negative entry or no length leaves the outline whole.
 */
export function dashOutline(
  outline: Outline,
  dash: readonly number[],
  offset: number,
  { scale = 1, maxDashes = 1_000_000 }: DashOptions = {},
): Outline {
  const pattern = dash.length % 2 === 0 ? dash : [...dash, ...dash];
  const period = pattern.reduce((sum, length) => sum + length, 0);
  if (!(period > 0 && period < Infinity) || pattern.some((length) => length < 0)) return outline;
  const phase = ((offset % period) + period) % period || 0;

  const dashes = new Path();
  let count = 0;
  for (const { start, segments, closed } of eachSubpath(outline)) {
    const measures = segments.map((segment) => new SegmentMeasure(segment)).filter(({ length }) => length !== 0);
    const length = measures.reduce((sum, measure) => sum + measure.length, 0);
    count += (length / period) * (pattern.length / 2);
    if (!(count <= maxDashes)) return outline;

    const spans = dashSpans(pattern, phase, length);
    if (spans.length === 0) continue;
    if (length === 0) dashes.moveTo(...start).close();
    else new Cutter(measures, dashes, DOT_PIXELS / scale).cut(spans, closed ? length : undefined);
  }
  return dashes.outline;
}

/** Where the dashes lie on a subpath of the given length. */
function dashSpans(pattern: readonly number[], phase: number, length: number): Span[] {
  const spans: Span[] = [];
  for (let index = 0, from = -phase; from < length || from <= 0; index = (index + 1) % pattern.length) {
    const to = from + pattern[index];
    if (index % 2 === 0 && (to > 0 || from === 0)) spans.push([Math.max(from, 0), Math.min(to, length)]);
    from = to;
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
  cut(spans: readonly Span[], loop: number | undefined): void {
    const [firstFrom, firstTo] = spans[0];
    const wraps = firstFrom === 0 && firstTo > 0 && spans[spans.length - 1][1] === loop;
    const joins = wraps && spans.length > 1;
    for (let i = joins ? 1 : 0; i < spans.length; i++) this.#dash(spans[i][0], spans[i][1]);
    if (joins) {
      this.#index = this.#passed = 0;
      this.#follow(0, firstTo);
    } else if (wraps) this.#out.close();
  }

  #dash(from: number, to: number): void {
    while (this.#passed + this.#measures[this.#index].length <= from && this.#advance());
    const measure = this.#measures[this.#index];
    const t = measure.parameterAt(from - this.#passed);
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
      this.#append(partOf(measure.segment, from, measure.parameterAt(to - this.#passed)));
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
