import { type Color, parseColor } from '../../image/color.ts';
import { type Length, type Units, parseLength, resolveLength } from './length.ts';
import { oneOf, parseFraction, parseUrl } from './syntax.ts';

/** Turns a declared value into a computed one, given the value on the parent. Undefined drops the declaration. */
export type Parser<Value> = (text: string, units: Units, parentValue: Value) => Value | undefined;

/** How one CSS property is read and passed on. */
export interface Property<Value> {
  readonly inherits: boolean;
  /** Whether it says where an element is or how large, and so differs among elements that otherwise look alike. */
  readonly places: boolean;
  readonly initial: Value;
  parse(text: string, units: Units, parentValue: Value): Value | undefined;
}

/** A property that children take from their parent. */
export function inherited<Value>(parse: Parser<Value>, initial: NoInfer<Value>): Property<Value> {
  return { inherits: true, places: false, initial, parse };
}

/** A property that starts afresh on each element. */
export function reset<Value>(parse: Parser<Value>, initial: NoInfer<Value>): Property<Value> {
  return { inherits: false, places: false, initial, parse };
}

/** A property of an element's geometry or transform. It starts afresh too, and no other property depends on it. */
export function placing<Value>(parse: Parser<Value>, initial: NoInfer<Value>): Property<Value> {
  return { inherits: false, places: true, initial, parse };
}

/** `currentColor` stays a keyword until it is used; `Style.resolveColor` replaces it. */
export type ColorValue = Color | 'currentColor';

export function color(text: string): ColorValue | undefined {
  if (/^currentcolor$/i.test(text)) return 'currentColor';
  // SVG 1.1 lets an ICC colour follow its sRGB fallback.
  return parseColor(text) ?? (/\sicc-color\(/i.test(text) ? parseColor(text.split(/\s+icc-color/i)[0]) : undefined);
}

/** A number or a percentage, held between 0 and 1. */
export function alpha(text: string, units: Units): number | undefined {
  const value = parseFraction(text) ?? (text.includes('(') ? parseLength(text, units) : undefined);
  return value === undefined ? undefined : Math.max(0, Math.min(1, resolveLength(value, 1)));
}

export const length = (text: string, units: Units): Length | undefined => parseLength(text, units);

/** A length that is not negative. */
export function size(text: string, units: Units): Length | undefined {
  return text.startsWith('-') && parseFloat(text) < 0 ? undefined : parseLength(text, units);
}

/** A parser that takes what `parse` takes, and any of `words`. */
export function orKeyword<Value, const Word extends string>(
  parse: (text: string, units: Units) => Value | undefined,
  ...words: Word[]
): (text: string, units: Units) => Value | Word | undefined {
  const keyword = oneOf(...words);
  return (text, units) => parse(text, units) ?? keyword(text);
}

/** The address in `url()`; `none` is the empty string. */
export const link = (text: string): string | undefined => (/^none$/i.test(text) ? '' : parseUrl(text));

/** A value that is read by the code that uses it; `none` is the empty string. */
export const verbatim = (text: string): string => (/^none$/i.test(text) ? '' : text);
