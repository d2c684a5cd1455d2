import { firstReaching } from './measure.ts';

/** Stretches of a subpath, in order: the distance to the start of each, then that to its end. */
export type Spans = number[];

/** Beyond so many periods, a double cannot tell where in the pattern a distance is. */
const MOST_PERIODS = 2 ** 46;

/** Where dashes lie along a subpath. */
export class DashPattern {
  readonly #lengths: readonly number[];
  /** Where each dash and gap ends, within a period. */
  readonly #ends: number[] = [];
  readonly #period: number = 0;
  readonly #phase: number;

  /** `dash` holds the lengths of dashes and gaps in turn. A subpath starts `offset` into it. */
  constructor(dash: readonly number[], offset: number) {
    this.#lengths = dash.length % 2 === 0 ? dash : [...dash, ...dash];
    for (const length of this.#lengths) this.#ends.push((this.#period += length < 0 ? NaN : length));
    this.#phase = ((offset % this.#period) + this.#period) % this.#period || 0;
  }

  /** Whether it has a length, and no negative entry. */
  get isValid(): boolean {
    return this.#period > 0 && this.#period < Infinity;
  }

  /** About how many dashes reach into `wanted`. */
  countIn(wanted: Spans): number {
    let periods = 0;
    for (let at = 0; at < wanted.length; at += 2) {
      periods += wanted[at + 1] < MOST_PERIODS * this.#period ? (wanted[at + 1] - wanted[at]) / this.#period : Infinity;
    }
    return (periods * this.#lengths.length) / 2;
  }

  /** The dashes that reach into `wanted`, each one whole, on a subpath of the given length. */
  spansIn(wanted: Spans, length: number): Spans {
    const lengths = this.#lengths;
    const spans: Spans = [];
    let index = 0;
    let from = -Infinity;
    for (let at = 0; at < wanted.length; at += 2) {
      if (from < wanted[at]) [index, from] = this.#entryAt(wanted[at]);
      for (; from < wanted[at + 1] || from <= 0; index = (index + 1) % lengths.length) {
        const to = from + lengths[index];
        if (index % 2 === 0 && (to > 0 || from === 0)) spans.push(Math.max(from, 0), Math.min(to, length));
        from = to;
      }
    }
    return spans;
  }

  /** The first dash or gap that reaches `distance`, and where it starts. */
  #entryAt(distance: number): [index: number, start: number] {
    const periodStart = Math.floor((distance + this.#phase) / this.#period) * this.#period - this.#phase;
    const index = firstReaching(this.#ends, distance - periodStart);
    return [index, periodStart + (this.#ends[index - 1] ?? 0)];
  }
}
