import { TilewrightError, withinStack } from '../host/errors.ts';
import { DEFAULT_LIMITS, type ReadLimit, type SvgLimits, limitError } from './limits.ts';
import type { SvgOptions } from './options.ts';

const LONGEST_RUN_MILLISECONDS = 20;

/** Work that yields wherever it is time to listen for the caller's signal. */
export type Walk<Result> = Generator<void, Result>;

/** Runs `walk` to its end, for callers that cannot wait. */
export function finish<Result>(walk: Walk<Result>): Result {
  for (;;) {
    const step = walk.next();
    if (step.done) return step.value;
  }
}

/** What a file has used of its limits. The SVG images within it draw on the same budget. */
export class Budget {
  readonly limits: SvgLimits;
  inputBytes = 0;
  imagePixels = 0;
  /** Elements resolved so far, with each copy counted. */
  elements = 0;
  dashes = 0;
  work = 0;
  readonly #fileName: string;
  readonly #signal: AbortSignal | undefined;
  #lastPause = performance.now();

  constructor({ limits, signal }: SvgOptions, fileName: string) {
    this.#signal = signal;
    this.#fileName = fileName;
    const given = Object.entries(limits ?? {}).filter(([, value]) => value !== undefined);
    for (const [name, value] of given) {
      if (!(name in DEFAULT_LIMITS)) throw new TilewrightError(`there is no limit named "${name}"`);
      if (!(value >= 0)) throw new TilewrightError(`limits.${name} must be a number of at least 0, not ${value}`);
    }
    this.limits = { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
  }

  /** Throws a `LimitError` if `amount` is past `limit`. */
  check(limit: ReadLimit, amount: number): void {
    if (amount > this.limits[limit]) throw this.exceeded(limit);
  }

  exceeded(limit: ReadLimit): Error {
    return limitError(limit, this.limits, this.#fileName);
  }

  get hasSignal(): boolean {
    return this.#signal !== undefined;
  }

  /** Whether a `checkpoint` has anything to do. */
  get isDue(): boolean {
    const signal = this.#signal;
    return signal !== undefined && (signal.aborted || performance.now() - this.#lastPause > LONGEST_RUN_MILLISECONDS);
  }

  /** Throws if the caller has given up. After a long run it lets timers fire first, since one may be a deadline. */
  async checkpoint(): Promise<void> {
    if (!this.isDue) return;
    await new Promise((resolve) => setTimeout(resolve));
    this.#lastPause = performance.now();
    this.#signal?.throwIfAborted();
  }

  /** Runs `walk` to its end, with a checkpoint wherever it yields. */
  async follow<Result>(walk: Walk<Result>): Promise<Result> {
    for (;;) {
      const step = this.withinStack(() => walk.next());
      if (step.done) return step.value;
      await this.checkpoint();
    }
  }

  /** Runs a walk of the tree. One too deep for the stack that is left is past the nesting limit, whatever that says. */
  withinStack<Result>(walk: () => Result): Result {
    return withinStack(`${this.#fileName}:`, walk);
  }

  /** Adds to the elements and the work so far. It runs for every element, so it looks nothing up by name. */
  spend(elements: number, work: number): void {
    if ((this.elements += elements) > this.limits.elements) throw this.exceeded('elements');
    if ((this.work += work) > this.limits.work) throw this.exceeded('work');
  }
}
