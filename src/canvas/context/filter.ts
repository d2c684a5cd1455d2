// The `filter` attribute: a list of CSS filter functions.

import { readHue } from '../../image/color.ts';
import {
  blur,
  brightness,
  chainFilters,
  contrast,
  dropShadow,
  type Filter,
  grayscale,
  hueRotate,
  IDENTITY_FILTER,
  invert,
  opacity,
  saturate,
  sepia,
} from '../../scene/filter.ts';
import { lengthInPixels } from './font.ts';
import { BLACK, readColor } from './styles.ts';

/** A function's name and its arguments, among which may be a colour function. */
const CALL = /\s*([a-z-]+)\(((?:[^()]|\([^()]*\))*)\)\s*/gy;

const BY_AMOUNT = new Map(Object.entries({ brightness, contrast, grayscale, invert, opacity, saturate, sepia }));

/** Undefined where `css` is not a filter. A `url()` names an element of a page, and changes nothing here. */
export function parseFilter(css: string): Filter | undefined {
  const text = css.trim().toLowerCase();
  if (text === 'none') return IDENTITY_FILTER;
  const calls = [...text.matchAll(CALL)];
  if (calls.length === 0 || calls.map(([call]) => call).join('') !== text) return undefined;
  const filters = calls.map(([, name, argument]) => readFunction(name, argument.trim()));
  return filters.every((filter) => filter !== undefined) ? chainFilters(...filters) : undefined;
}

function readFunction(name: string, argument: string): Filter | undefined {
  if (name === 'url') return IDENTITY_FILTER;
  if (name === 'drop-shadow') return readShadow(argument.match(/[^\s(]+(?:\([^)]*\))?/g) ?? []);
  if (name === 'hue-rotate') {
    const degrees = argument === '' || argument === '0' ? 0 : /[a-z]$/.test(argument) ? readHue(argument) : NaN;
    return Number.isNaN(degrees) ? undefined : hueRotate((degrees * Math.PI) / 180);
  }
  const build = name === 'blur' ? blur : BY_AMOUNT.get(name);
  const amount = name === 'blur' ? lengthInPixels(argument || '0') : readAmount(argument || '1');
  return amount >= 0 && amount < Infinity ? build?.(amount) : undefined;
}

const readAmount = (word: string): number => (word.endsWith('%') ? Number(word.slice(0, -1)) / 100 : Number(word));

/** Two or three lengths, with a colour before or after them. */
function readShadow(words: string[]): Filter | undefined {
  const color = readColor(words[0])
    ? readColor(words.shift())
    : readColor(words.at(-1))
      ? readColor(words.pop())
      : BLACK;
  const [dx = NaN, dy = NaN, sigma = 0] = words.map((word) => lengthInPixels(word));
  return words.length <= 3 && !Number.isNaN(dx + dy) && sigma >= 0 ? dropShadow({ dx, dy, sigma, color }) : undefined;
}
