import { LimitError } from '../host/errors.ts';

/** The most work that one filter may ask for, in pixels of a plain pass: sixteen passes over 8192 × 8192. */
export const DEFAULT_FILTER_PIXELS = 2 ** 30;

/** Throws unless `work`, in pixels of a plain pass, is within `limit`. */
export function checkFilterWork(work: number, limit: number): void {
  if (work <= limit) return;
  throw new LimitError(
    'filterPixels',
    `a filter needs the work of ${Math.ceil(work)} pixels, which is more than ${limit}; ` +
      'raise limits.filterPixels to allow it',
  );
}
