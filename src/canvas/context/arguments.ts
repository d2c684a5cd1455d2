// What a browser does to the arguments of a Canvas 2D call before the call begins.

import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Pixels } from '../../image/pixels.ts';

type Method = (this: unknown, ...args: unknown[]) => unknown;

export function requireArguments(method: string, given: number, needed: number): void {
  if (given < needed) throw new TypeError(`${method} needs ${needed} arguments, but got ${given}`);
}

/**
 * Makes methods take numbers as Canvas 2D does: too few are a TypeError, other types are converted, and a call with
 * NaN or an infinity does nothing. `counts` says how many leading arguments of each method are numbers.
 */
export function takeNumbers<T extends object>(prototype: T, counts: { readonly [Name in keyof T]?: number }): void {
  for (const [name, count] of Object.entries(counts) as [string, number][]) {
    const method = Reflect.get(prototype, name) as Method;
    Object.defineProperty(prototype, name, {
      value(this: unknown, ...args: unknown[]): unknown {
        requireArguments(name, args.length, count);
        for (let i = 0; i < count; i++) {
          if (!Number.isFinite(args[i]) && !Number.isFinite((args[i] = Number(args[i])))) return undefined;
        }
        return method.apply(this, args);
      },
    });
  }
}

/** For the calls that throw on NaN and infinities rather than ignore them. */
export function finiteNumbers(method: string, ...values: unknown[]): number[] {
  const numbers = values.map(Number);
  if (!numbers.every(Number.isFinite)) throw new TypeError(`${method} needs finite numbers, but got ${numbers.join()}`);
  return numbers;
}

export const wholeNumbers = (method: string, ...values: unknown[]): number[] =>
  finiteNumbers(method, ...values).map(Math.trunc);

const LARGEST_SINGLE = 3.4028234663852886e38;

/** Browsers keep lengths in single precision, and give them back so rounded. */
export const toSingle = (value: number): number =>
  Math.fround(Math.min(Math.max(value, -LARGEST_SINGLE), LARGEST_SINGLE));

export const indexSizeError = (message: string): DOMException => new DOMException(message, 'IndexSizeError');

export function requireRadius(radius: number): void {
  if (radius < 0) throw indexSizeError(`The radius ${radius} is negative`);
}

/** Pixels that a caller has put together, once they are known to have four bytes each. */
export function requireWhole(pixels: Pixels): Pixels {
  const { width, height, data } = pixels;
  const hasWholeSides = [width, height].every((side) => Number.isInteger(side) && side >= 0);
  if (hasWholeSides && data.length === width * height * 4) return pixels;
  throw indexSizeError(`${data.length} bytes are not an image of ${width} × ${height} pixels`);
}

export function toFillRule(rule: unknown = 'nonzero'): CanvasFillRule {
  if (rule === 'nonzero' || rule === 'evenodd') return rule;
  throw new TypeError(`${String(rule)} is not a fill rule; use "nonzero" or "evenodd"`);
}

const MATRIX_NAMES = [
  ['a', 'm11'],
  ['b', 'm12'],
  ['c', 'm21'],
  ['d', 'm22'],
  ['e', 'm41'],
  ['f', 'm42'],
] as const;

/** The transform that a DOMMatrix, or a dictionary like one, stands for. Undefined if it is not finite. */
export function toTransform(matrix: DOMMatrix2DInit | null = null): Transform | undefined {
  if (typeof matrix !== 'object') throw new TypeError(`${String(matrix)} is not a matrix`);
  const entries = MATRIX_NAMES.map(([short, long], index) => {
    const entry: unknown = matrix?.[short] ?? matrix?.[long] ?? IDENTITY[index];
    if (![Number(entry)].includes(Number(matrix?.[long] ?? entry))) {
      throw new TypeError(`The matrix gives different values for ${short} and ${long}`);
    }
    return Number(entry);
  });
  return entries.every(Number.isFinite) ? (entries as unknown as Transform) : undefined;
}
