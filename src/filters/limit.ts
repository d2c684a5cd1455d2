import { LimitError, TilewrightError } from '../host/errors.ts';

/** The most work that one filter may ask for, in pixels of a plain pass: sixteen passes over 8192 × 8192. */
export const DEFAULT_FILTER_PIXELS = 2 ** 30;

/** What each pixel of the target adds to the work that all filters together may ask for. */
const WORK_A_TARGET_PIXEL = 256;

/** The work that is left to the filters of one render, over all its windows. */
export class FilterBudget {
  /** The most for any one filter. */
  readonly limit: number;
  #spent: number;

  constructor(targetPixels: number, limit: number = DEFAULT_FILTER_PIXELS) {
    if (!(limit >= 0)) throw new TilewrightError(`limits.filterPixels must be a number of at least 0, not ${limit}`);
    this.limit = limit;
    this.#spent = -targetPixels * WORK_A_TARGET_PIXEL;
  }

  /** Throws unless there is room for `work`. */
  check(work: number): void {
    checkFilterWork(this.#spent + work, this.limit, 'the filters together need');
  }

  spend(work: number): void {
    this.#spent += work;
  }
}

/** Throws unless `work`, in pixels of a plain pass, is within `limit`. */
export function checkFilterWork(work: number, limit: number, subject: string = 'a filter needs'): void {
  if (work <= limit) return;
  throw new LimitError(
    'filterPixels',
    `${subject} the work of ${Math.ceil(work)} pixels, which is more than ${limit}; ` +
      'raise limits.filterPixels to allow it',
  );
}
