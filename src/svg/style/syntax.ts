/** The pieces of CSS and SVG syntax that many values share. A parser returns undefined for what is not valid. */

import { replaceEscapes } from '../../text/css-font.ts';

/** The source of a regular expression for a number. */
export const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?`;

const DIMENSION = new RegExp(String.raw`^\s*(${NUMBER})(%|[a-zA-Z]*)\s*$`);
const NEXT_NUMBER = new RegExp(String.raw`\s*(${NUMBER})\s*,?`, 'y');

/** A finite number and its unit, in lower case; the unit of a plain number is empty. */
export function parseDimension(text: string): [value: number, unit: string] | undefined {
  const match = DIMENSION.exec(text);
  const value = Number(match?.[1]);
  return match && Number.isFinite(value) ? [value, match[2].toLowerCase()] : undefined;
}

export function parseNumber(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const value = Number(text);
  // Number() also reads blank text as 0, and integers in other bases.
  return Number.isFinite(value) && (value === 0 ? text.includes('0') : !(text[0] === '0' && /[box]/i.test(text)))
    ? value
    : undefined;
}

/** A number, or a percentage as a fraction. */
export function parseFraction(text: string | undefined): number | undefined {
  const plain = parseNumber(text);
  if (plain !== undefined || text === undefined) return plain;
  const dimension = parseDimension(text);
  return dimension?.[1] === '%' ? dimension[0] / 100 : undefined;
}

/** The numbers of a list separated by commas or spaces, up to the first error. */
export function parseNumbers(text: string | undefined): number[] {
  const numbers: number[] = [];
  NEXT_NUMBER.lastIndex = 0;
  for (let match; (match = NEXT_NUMBER.exec(text ?? ''));) {
    const value = Number(match[1]);
    if (!Number.isFinite(value)) break;
    numbers.push(value);
  }
  return numbers;
}

const RADIANS_PER = new Map([
  ['', Math.PI / 180],
  ['deg', Math.PI / 180],
  ['grad', Math.PI / 200],
  ['rad', 1],
  ['turn', 2 * Math.PI],
]);

/** An angle in radians. A plain number is in degrees. */
export function parseAngle(text: string): number | undefined {
  const dimension = parseDimension(text);
  const factor = dimension && RADIANS_PER.get(dimension[1]);
  return dimension && factor ? dimension[0] * factor : undefined;
}

/** The index of the first of `characters` at or after `from` that is outside quotes and brackets, or the length. */
export function findOutside(text: string, characters: string, from: number = 0): number {
  let depth = 0;
  let quote = '';
  for (let index = from; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (quote) quote = character === quote ? '' : quote;
    else if (depth === 0 && characters.includes(character)) return index;
    else if (character === '"' || character === "'") quote = character;
    else if (character === '(') depth++;
    else if (character === ')' && depth > 0) depth--;
  }
  return text.length;
}

export const SPACES = ' \t\n\r\f';

/** The trimmed, non-empty parts of `text` between `separators` that are outside quotes and brackets. */
export function splitList(text: string, separators: string = SPACES): string[] {
  const parts: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = findOutside(text, separators, start);
    const part = text.slice(start, end).trim();
    if (part) parts.push(part);
    start = end + 1;
  }
  return parts;
}

export interface FunctionCall {
  /** In lower case. */
  readonly name: string;
  /** What is between the brackets, trimmed. */
  readonly body: string;
  /** What follows the call, trimmed. */
  readonly rest: string;
}

/** Reads the call, such as `blur(2px)`, that `text` begins with. */
export function parseCall(text: string): FunctionCall | undefined {
  const opening = /^\s*([\w-]+)\s*\(/.exec(text);
  if (!opening) return undefined;
  const end = findOutside(text, ')', opening[0].length);
  const body = text.slice(opening[0].length, end).trim();
  return { name: opening[1].toLowerCase(), body, rest: text.slice(end + 1).trim() };
}

/** The content of a string or an identifier, with its escapes replaced. */
export function unquote(text: string): string {
  const inner = text.length > 1 && `"'`.includes(text[0]) && text.endsWith(text[0]) ? text.slice(1, -1) : text;
  return replaceEscapes(inner);
}

/** The address in `url(...)`, which must be all of `text`. */
export function parseUrl(text: string): string | undefined {
  const call = parseCall(text);
  return call?.name === 'url' && !call.rest ? unquote(call.body).trim() : undefined;
}

/** A parser that takes any of `words`, in any letter case, and returns it as it is spelled here. */
export function oneOf<const Word extends string>(...words: Word[]): (text: string) => Word | undefined {
  const known = new Map(words.map((word) => [word.toLowerCase(), word]));
  return (text) => known.get(text) ?? known.get(text.trim().toLowerCase());
}
