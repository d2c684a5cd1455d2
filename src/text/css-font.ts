/** The font properties of CSS, from text to values. Nothing here loads HarfBuzz or a font. */
import type { Font, FontSlant, TagValues } from './font.ts';
import { DEFAULT_FONT_SIZE } from './options.ts';

const STRETCHES = new Map([
  ['ultra-condensed', 50],
  ['extra-condensed', 62.5],
  ['condensed', 75],
  ['semi-condensed', 87.5],
  ['normal', 100],
  ['semi-expanded', 112.5],
  ['expanded', 125],
  ['extra-expanded', 150],
  ['ultra-expanded', 200],
]);

/** The widths that have names, narrowest first. They are also the width classes of OpenType. */
export const NAMED_STRETCHES: readonly number[] = [...STRETCHES.values()];

/** As multiples of the default size. */
const ABSOLUTE_SIZES = new Map([
  ['xx-small', 9 / 16],
  ['x-small', 10 / 16],
  ['small', 13 / 16],
  ['medium', 1],
  ['large', 18 / 16],
  ['x-large', 3 / 2],
  ['xx-large', 2],
  ['xxx-large', 3],
]);

const PX_PER_UNIT = new Map([
  ['px', 1],
  ['pt', 96 / 72],
  ['pc', 16],
  ['in', 96],
  ['cm', 96 / 2.54],
  ['mm', 96 / 25.4],
  ['q', 96 / 101.6],
  ['rem', DEFAULT_FONT_SIZE],
]);

const EMS_PER_UNIT = new Map([
  ['em', 1],
  ['%', 0.01],
  ['ex', 0.5],
  ['ch', 0.5],
]);

const DIMENSION = /^\+?((?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)([a-z]+|%)?$/;
const SIZE_STEP = 1.2;

/** `text` with the backslash escapes of CSS replaced. */
export const replaceEscapes = (text: string): string =>
  text.replace(/\\(?:([\da-f]{1,6})\s?|(.))/gis, (_, hex: string | undefined, plain: string) =>
    hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : plain,
  );

/** The names in a `font-family` list, without their quotes. */
export function parseFontFamily(css: string): string[] {
  const names = css.matchAll(/"((?:[^"\\]|\\.)*)"?|'((?:[^'\\]|\\.)*)'?|([^,\s][^,]*)/g);
  return Array.from(names, (name) => replaceEscapes(name[1] ?? name[2] ?? name[3].trim().replace(/\s+/g, ' ')));
}

/** A `font-weight`, or undefined where it is not one. `bolder` and `lighter` count from `inherited`. */
export function parseFontWeight(css: string, inherited: number = 400): number | undefined {
  const word = css.toLowerCase();
  if (word === 'normal') return 400;
  if (word === 'bold') return 700;
  if (word === 'bolder') return inherited < 350 ? 400 : inherited < 550 ? 700 : Math.max(inherited, 900);
  if (word === 'lighter') return inherited < 550 ? Math.min(inherited, 100) : inherited < 750 ? 400 : 700;
  const weight = Number(word);
  return weight >= 1 && weight <= 1000 ? weight : undefined;
}

/** A `font-stretch` as a percentage, or undefined where it is not one. */
export function parseFontStretch(css: string): number | undefined {
  const [, amount, unit] = DIMENSION.exec(css) ?? [];
  return unit === '%' ? Number(amount) : STRETCHES.get(css.toLowerCase());
}

/** A `font-style`, or undefined where it is not one. The angle of an oblique style is dropped. */
export function parseFontStyle(css: string): FontSlant | undefined {
  return /^(normal$|italic$|oblique\b)/.exec(css.toLowerCase())?.[1] as FontSlant | undefined;
}

/** The size that a keyword such as `small` or `larger` stands for, or undefined where `css` is none. */
export function parseSizeKeyword(css: string, inherited: number, medium: number): number | undefined {
  const word = css.toLowerCase();
  if (word === 'larger') return inherited * SIZE_STEP;
  if (word === 'smaller') return inherited / SIZE_STEP;
  const factor = ABSOLUTE_SIZES.get(word);
  return factor && factor * medium;
}

/** A `font-size` in px, or undefined where it is not one. Relative sizes count from `inherited`. */
function parseFontSize(word: string, inherited: number = DEFAULT_FONT_SIZE): number | undefined {
  const named = parseSizeKeyword(word, inherited, DEFAULT_FONT_SIZE);
  if (named !== undefined) return named;
  const [, amount, unit] = DIMENSION.exec(word) ?? [];
  if (Number(amount) === 0) return 0;
  const size = Number(amount) * (PX_PER_UNIT.get(unit) ?? inherited * (EMS_PER_UNIT.get(unit) ?? NaN));
  return Number.isFinite(size) ? size : undefined;
}

/** How many features or variations of one font are heeded. */
export const MOST_TAGS = 64;

/** A list of `font-feature-settings` or `font-variation-settings`. */
export function parseTagValues(css: string): TagValues {
  const values = new Map<string, number>();
  for (const [, , tag, value] of css.matchAll(/(["'])([ -~]{4})\1\s*([^,\s]*)/g)) {
    const number = /^(on)?$/i.test(value) ? 1 : /^off$/i.test(value) ? 0 : Number(value);
    if (Number.isFinite(number) && (values.size < MOST_TAGS || values.has(tag))) values.set(tag, number);
  }
  return Object.fromEntries(values);
}

/** The longhands that the `font` shorthand sets, as CSS text. Those that it does not spell out are `normal`. */
export type FontLonghands = Record<
  'font-style' | 'font-variant' | 'font-weight' | 'font-stretch' | 'font-size' | 'line-height' | 'font-family',
  string
>;

/** A word or a function call, then perhaps a slash and a line height. */
const SHORTHAND_PART = /\s*([\w-]+\((?:[^()]|\([^()]*\))*\)|[^\s/"',]+)(?:\s*\/\s*([\w-]+\([^()]*\)|[^\s"']+))?/y;

/** Style, angle, variant, weight, stretch and size. */
const MOST_SHORTHAND_PARTS = 6;

function longhandOf(word: string): keyof FontLonghands | undefined {
  if (word === 'italic' || word === 'oblique' || /\ddeg$/.test(word)) return 'font-style';
  if (word === 'small-caps') return 'font-variant';
  if (parseFontWeight(word) !== undefined) return 'font-weight';
  if (STRETCHES.has(word)) return 'font-stretch';
  return /^\+?\.?\d.*[a-z%]$|\)$/.test(word) || parseFontSize(word) !== undefined ? 'font-size' : undefined;
}

/** Splits a `font` shorthand into its longhands. Undefined where it lacks a size or a family. */
export function expandFont(css: string): FontLonghands | undefined {
  const longhands: FontLonghands = {
    'font-style': 'normal',
    'font-variant': 'normal',
    'font-weight': 'normal',
    'font-stretch': 'normal',
    'font-size': '',
    'line-height': 'normal',
    'font-family': '',
  };
  SHORTHAND_PART.lastIndex = 0;
  for (let count = 0; count < MOST_SHORTHAND_PARTS; count++) {
    const [, part, lineHeight = 'normal'] = SHORTHAND_PART.exec(css) ?? [];
    const word = part?.toLowerCase();
    if (word === 'normal') continue;
    const name = word && longhandOf(word);
    if (!name) return undefined;
    longhands[name] = word.endsWith('deg') ? `oblique ${word}` : word;
    if (name !== 'font-size') continue;
    const family = css.slice(SHORTHAND_PART.lastIndex).trim();
    return family ? { ...longhands, 'line-height': lineHeight, 'font-family': family } : undefined;
  }
  return undefined;
}

/**
 * Reads a `font` shorthand, such as `italic bold 12px/1.5 "Open Sans", sans-serif`. Undefined where it is not one.
 * Relative sizes count from `inheritedSize`.
 */
export function parseFont(css: string, inheritedSize: number = DEFAULT_FONT_SIZE): Font | undefined {
  const longhands = expandFont(css);
  const size = longhands && parseFontSize(longhands['font-size'], inheritedSize);
  if (!longhands || size === undefined) return undefined;
  return {
    families: parseFontFamily(longhands['font-family']),
    size,
    weight: parseFontWeight(longhands['font-weight']),
    style: parseFontStyle(longhands['font-style']),
    stretch: parseFontStretch(longhands['font-stretch']),
    smallCaps: longhands['font-variant'] === 'small-caps',
  };
}
