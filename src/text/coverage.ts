/** Sets of code points, as ranges in rising order: the first and the last of each in turn. */
import type { Range } from './sfnt.ts';

export function isCovered(bounds: Uint32Array, codePoint: number): boolean {
  let low = 0;
  for (let high = bounds.length / 2; low < high;) {
    const middle = (low + high) >> 1;
    if (bounds[2 * middle + 1] < codePoint) low = middle + 1;
    else high = middle;
  }
  return bounds[2 * low] <= codePoint;
}

const LAST_CODE_POINT = 0x10ffff;

/** The union of `ranges`, which may overlap and come in any order. */
export function coverageOf(ranges: readonly Range[]): Uint32Array {
  const bounds: number[] = [];
  for (const range of ranges.toSorted((a, b) => a[0] - b[0])) {
    const [first, last] = [Math.max(range[0], 0), Math.min(range[1], LAST_CODE_POINT)];
    const end = bounds.at(-1) ?? -1;
    if (last > end && last >= first) bounds.push(Math.max(first, end + 1), last);
  }
  return Uint32Array.from(bounds);
}
