// CSS Color 4, color-mix() and light-dark(). The syntax is read here, since a general CSS parser would be a third of
// the package's main entry; the names and the colour spaces come from @csstools/color-helpers.

import { namedColors } from '@csstools/color-helpers';
import { Cache } from '../common/cache.ts';
import { clamp, FUNCTIONS, HUE, mixColors, PREDEFINED, type Rgba } from './color-spaces.ts';

/** A colour in sRGB with straight alpha. Each channel runs from 0 to 1. */
export type Color = readonly [r: number, g: number, b: number, a: number];

export const BLACK: Color = [0, 0, 0, 1];
export const TRANSPARENT: Color = [0, 0, 0, 0];

const MAX_DEPTH = 16;
const cache = new Cache<string, Color | undefined>(1 << 14);

/** Reads a CSS colour. Colours outside sRGB are clipped to it. `currentColor` and `calc()` give undefined. */
export function parseColor(css: string): Color | undefined {
  let color = cache.get(css);
  if (color === undefined) {
    color = readPlainRgb(css) ?? readColor(css.trim().toLowerCase(), 0);
    if (color) for (let channel = 0; channel < 4; channel++) (color as Rgba)[channel] = clamp(color[channel]);
    // A long string may be a view into a whole file, which the cache would keep alive. Joining copies it.
    cache.keep(css.length > 12 ? ` ${css}`.slice(1) : css, color);
  }
  return color;
}

/** The colour that a string or a `Color` stands for. Throws a TypeError if the string is not a CSS colour. */
export function toColor(color: string | Color): Color {
  const parsed = typeof color === 'string' ? parseColor(color) : color;
  if (!parsed) {
    throw new TypeError(
      `${JSON.stringify(color)} is not a colour; write one such as "teal", "#08f" or "rgb(0 0 0 / 50%)"`,
    );
  }
  return parsed;
}

const DEGREES: Readonly<Record<string, number>> = { '': 1, deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };
const QUANTITY = /^([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)(%|deg|g?rad|turn|)$/;

/** The form in which programs write the colours that they compute, often a new one for every shape. */
function readPlainRgb(css: string): Rgba | undefined {
  const [, r, g, b, a = 1] = /^rgba?\((\d+), ?(\d+), ?(\d+)(?:, ?(\d*\.\d+|\d))?\)$/.exec(css) ?? [];
  return r ? [Number(r) / 255, Number(g) / 255, Number(b) / 255, Number(a)] : undefined;
}

/** The colour before it is clipped to sRGB. `depth` counts the functions around it. */
function readColor(css: string, depth: number): Rgba | undefined {
  if (css.startsWith('#')) return readHex(css);
  if (css === 'transparent') return [0, 0, 0, 0];
  if (Object.hasOwn(namedColors, css)) {
    const [r, g, b] = namedColors[css];
    return [r / 255, g / 255, b / 255, 1];
  }
  const [, outer, inner] = /^(color-mix|light-dark)\((.*)\)$/s.exec(css) ?? [];
  if (outer) return depth < MAX_DEPTH ? readNested(outer, splitArguments(inner), depth + 1) : undefined;
  // CSS closes a function that is still open at the end of the input.
  const call = /^([a-z]+)\(([^()]*)\)?$/.exec(css);
  return call ? readFunction(call[1].replace(/^(rgb|hsl)a$/, '$1'), call[2].trim()) : undefined;
}

function readHex(css: string): Rgba | undefined {
  if (!/^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(css)) return undefined;
  const bits = css.length <= 5 ? 4 : 8;
  const full = (1 << bits) - 1;
  const digits = Number.parseInt(css.slice(1).padEnd(bits, 'f'), 16);
  const channel = (index: number): number => ((digits >>> (index * bits)) & full) / full;
  return [channel(3), channel(2), channel(1), channel(0)];
}

function readFunction(name: string, body: string): Rgba | undefined {
  const words = body.includes(',') ? commaSeparated(name, body) : spaceSeparated(body, name === 'color' ? 4 : 3);
  const predefined = name === 'color' && words && PREDEFINED.get(words.shift()!);
  const space = predefined || FUNCTIONS.get(name);
  if (!words || !space) return undefined;
  const { ranges, toSrgb } = space;
  const values = words.map((word, index) => readChannel(word, ranges[index] ?? 1));
  if (!values.every(Number.isFinite)) return undefined;
  const [r, g, b] = toSrgb([values[0], values[1], values[2]]);
  return [r, g, b, clamp(values[3] ?? 1)];
}

/** The older syntax is stricter: it has no `none`, and does not mix numbers with percentages. */
function commaSeparated(name: string, body: string): string[] | undefined {
  const words = body.split(',').map((word) => word.trim());
  if (words.length < 3 || words.length > 4 || words.includes('none')) return undefined;
  const [first, second, third] = words.map((word) => word.endsWith('%'));
  const valid = name === 'rgb' ? first === second && first === third : name === 'hsl' && second && third;
  return valid ? words : undefined;
}

function spaceSeparated(body: string, count: number): string[] | undefined {
  const [channels, ...alpha] = body.split('/').map((part) => part.trim());
  const words = channels.split(/\s+/);
  return words.length === count && alpha.length <= 1 ? [...words, ...alpha] : undefined;
}

/** A channel's value, with a hue in degrees from 0 to 360. NaN if `word` does not suit the channel. */
function readChannel(word: string, range: number): number {
  if (word === 'none') return 0;
  const [, digits, unit] = QUANTITY.exec(word) ?? [];
  const value = Number(digits);
  if (range === HUE) return (((value * DEGREES[unit]) % 360) + 360) % 360;
  if (unit === '%') return (value * range) / 100;
  return unit === '' ? value : NaN;
}

/** Splits at the commas that are outside parentheses. */
function splitArguments(text: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (character === ',' && depth === 0) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim());
}

/** There is no page with a dark scheme, so `light-dark()` is its light colour. */
function readNested(name: string, parts: string[], depth: number): Rgba | undefined {
  if (name === 'light-dark')
    return parts.length === 2 && readColor(parts[1], depth) ? readColor(parts[0], depth) : undefined;
  const method = parts.length === 3 ? parts.shift()! : 'in oklab';
  const [, spaceName, way = 'shorter'] =
    /^in\s+(\S+)(?:\s+(shorter|longer|increasing|decreasing)\s+hue)?$/.exec(method) ?? [];
  const space = PREDEFINED.get(spaceName) ?? FUNCTIONS.get(spaceName);
  if (!space || parts.length !== 2) return undefined;

  const [[first, firstShare], [second, secondShare]] = parts.map((part) => {
    const percentage = /^[\d.]+%|(?<=[\s)])[\d.]+%$/.exec(part);
    const color = readColor(
      percentage ? part.slice(0, percentage.index).trim() || part.slice(percentage[0].length).trim() : part,
      depth,
    );
    return [color, percentage ? Number.parseFloat(percentage[0]) / 100 : undefined] as const;
  });
  const shares = [firstShare ?? 1 - (secondShare ?? 0.5), secondShare ?? 1 - (firstShare ?? 0.5)];
  const total = shares[0] + shares[1];
  if (!first || !second || !(total > 0) || shares.some((share) => share > 1)) return undefined;
  const [r, g, b, alpha] = mixColors(space, first, second, shares[1] / total, way);
  return [r, g, b, alpha * Math.min(total, 1)];
}
