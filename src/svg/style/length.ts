import type { Style } from './style.ts';
import { parseCall, parseDimension, parseNumber, splitList } from './syntax.ts';

/** A length in user units, or one that waits for what its percentage refers to. */
export type Length = number | ((whole: number) => number);

/** What a document's units are measured against. */
export interface Environment {
  readonly dpi: number;
  /** The size of `medium` text. */
  readonly defaultFontSize: number;
  readonly rootFontSize: number;
  /** What `vw` and `vh` refer to. */
  readonly width: number;
  readonly height: number;
  /** What `ch` stands for in the font of `style`. */
  readonly zeroWidth?: (style: Style) => number;
}

/** All that units depend on. A `Style` is one. */
export interface Units {
  readonly fontSize: number;
  readonly environment: Environment;
  /** The advance of the digit zero, where there is a font to ask. */
  readonly zeroWidth?: number;
}

/** `length` in user units, where 100% is `whole`. */
export function resolveLength(length: Length, whole: number): number {
  return typeof length === 'number' ? length : length(whole);
}

const SIZE_OF_UNIT = new Map<string, (units: Units) => number>([
  ['', () => 1],
  ['px', () => 1],
  ['in', ({ environment }) => environment.dpi],
  ['cm', ({ environment }) => environment.dpi / 2.54],
  ['mm', ({ environment }) => environment.dpi / 25.4],
  ['q', ({ environment }) => environment.dpi / 101.6],
  ['pt', ({ environment }) => environment.dpi / 72],
  ['pc', ({ environment }) => environment.dpi / 6],
  ['em', ({ fontSize }) => fontSize],
  ['ch', ({ fontSize, zeroWidth }) => zeroWidth ?? fontSize / 2],
  // CSS's values for when the font is not consulted.
  ['ex', ({ fontSize }) => fontSize / 2],
  ['ic', ({ fontSize }) => fontSize],
  ['rem', ({ environment }) => environment.rootFontSize],
  ['vw', ({ environment }) => environment.width / 100],
  ['vh', ({ environment }) => environment.height / 100],
  ['vi', ({ environment }) => environment.width / 100],
  ['vb', ({ environment }) => environment.height / 100],
  ['vmin', ({ environment }) => Math.min(environment.width, environment.height) / 100],
  ['vmax', ({ environment }) => Math.max(environment.width, environment.height) / 100],
]);

/** Reads a number, a number with a unit, a percentage, or `calc()`, `min()`, `max()` or `clamp()` of those. */
export function parseLength(text: string | undefined, units: Units): Length | undefined {
  return text === undefined ? undefined : (parseNumber(text) ?? parseTerm(text, units, 0));
}

/** Reads lengths separated by commas or spaces. One that is not valid spoils the list. */
export function parseLengths(text: string | undefined, units: Units): Length[] | undefined {
  if (text === undefined) return undefined;
  const lengths = splitList(text, ', \t\n\r').map((part) => parseLength(part, units));
  return lengths.every((length) => length !== undefined) ? lengths : undefined;
}

/** Browsers, too, give up on expressions nested more deeply than this. */
const MAX_NESTING = 32;

const MATH_FUNCTIONS = new Map<string, (values: number[]) => number>([
  ['calc', ([value]) => value],
  ['min', (values) => values.reduce((a, b) => Math.min(a, b))],
  ['max', (values) => values.reduce((a, b) => Math.max(a, b))],
  ['clamp', ([least, value, most]) => Math.max(least, Math.min(value, most))],
]);

function parseTerm(text: string, units: Units, depth: number): Length | undefined {
  const dimension = parseDimension(text);
  if (dimension) {
    const [value, unit] = dimension;
    if (unit === '%') return (whole) => (value * whole) / 100;
    const size = SIZE_OF_UNIT.get(unit);
    const pixels = size ? value * size(units) : NaN;
    return Number.isFinite(pixels) ? pixels : undefined;
  }
  const call = parseCall(depth > 0 && text.startsWith('(') ? `calc${text}` : text);
  const apply = call && MATH_FUNCTIONS.get(call.name);
  if (!call?.body || !apply || call.rest || depth > MAX_NESTING) return undefined;
  const operands = splitList(call.body, ',').map((sum) => parseSum(sum, units, depth + 1));
  return combine(operands, apply);
}

function parseSum(text: string, units: Units, depth: number): Length | undefined {
  // Plus and minus must have spaces around them; times and divide need not.
  const tokens = splitList(text.replace(/[*/]/g, ' $& '));
  const operators = tokens.filter((_, index) => index % 2 === 1);
  if (tokens.length % 2 === 0 || !operators.every((operator) => /^[-+*/]$/.test(operator))) return undefined;
  const terms = tokens.filter((_, index) => index % 2 === 0).map((term) => parseTerm(term, units, depth));
  return combine(terms, (values) => {
    let sum = 0;
    let product = values[0];
    operators.forEach((operator, index) => {
      const value = values[index + 1];
      if (operator === '*') product *= value;
      else if (operator === '/') product /= value;
      else [sum, product] = [sum + product, operator === '+' ? value : -value];
    });
    return sum + product;
  });
}

/** Applies `operation` now, or once percentages are known. */
function combine(operands: (Length | undefined)[], operation: (values: number[]) => number): Length | undefined {
  if (operands.length === 0 || !operands.every((operand) => operand !== undefined)) return undefined;
  const evaluate = (whole: number): number => {
    const value = operation(operands.map((operand) => resolveLength(operand, whole)));
    return Number.isFinite(value) ? value : 0;
  };
  return operands.every((operand) => typeof operand === 'number') ? evaluate(0) : evaluate;
}
