import { seeded } from '../../support/random.ts';

/** Numbers at the edges of f32, f64, 24.8 fixed point, 16 and 32 bits, tiles and bins. */
const EDGES = [
  0,
  5e-324,
  1e-40,
  1e-20,
  1e-7,
  1 / 256,
  0.5,
  1,
  16,
  256,
  32_767.5,
  65_536,
  2 ** 23,
  2 ** 24 + 1,
  2 ** 31,
  2 ** 32,
  1e15,
  1e20,
  3.4e38,
  1e39,
  1e155,
  1.7e308,
  Infinity,
  NaN,
];

/** The random choices of one case, all of which follow from its seed. */
export class Dice {
  readonly next: () => number;
  /** The share of numbers that are extreme. Many cases have none, so that they get past the checks of input. */
  readonly wildness: number;

  constructor(seed: number, wildness?: number) {
    this.next = seeded(Math.imul(seed, 0x85ebca6b));
    this.wildness = wildness ?? this.pick([0, 0.005, 0.02, 0.1]);
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  /** A whole number from `low` to `high`, both included. */
  integer(low: number, high: number) {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<Choice>(choices: readonly Choice[]): Choice {
    return choices[this.integer(0, choices.length - 1)];
  }

  /** Picks from the words of a string. */
  word(words: string) {
    return this.pick(words.trim().split(/\s+/));
  }

  /** Calls one of the functions. */
  oneOf<Result>(...makers: (() => Result)[]): Result {
    return this.pick(makers)();
  }

  maybe<Result>(probability: number, make: () => Result): Result | undefined {
    return this.chance(probability) ? make() : undefined;
  }

  many<Result>(least: number, most: number, make: (index: number) => Result): Result[] {
    return Array.from({ length: this.integer(least, most) }, (_, index) => make(index));
  }

  extreme() {
    return this.pick(EDGES) * this.pick([1, -1]);
  }

  /** Usually a number in the range, often a round one, since ties and zero lengths are where geometry breaks. */
  number(low = -20, high = 120) {
    if (this.chance(this.wildness)) return this.extreme();
    const share = this.chance(0.3) ? this.integer(0, 7) / 7 : this.next();
    return low + share * (high - low);
  }

  numbers(count: number, low?: number, high?: number) {
    return Array.from({ length: count }, () => this.number(low, high));
  }
}
