// CSS Color 4. The syntax is read here, since a general CSS parser would be a third of the package's main entry;
// the names and the colour spaces come from @csstools/color-helpers.

import {
  a98_RGB_to_XYZ_D65,
  Lab_to_XYZ_D65,
  LCH_to_XYZ_D65,
  lin_P3_to_XYZ_D65,
  lin_sRGB_to_XYZ_D65,
  namedColors,
  OKLab_to_XYZ_D65,
  OKLCH_to_XYZ_D65,
  P3_to_XYZ_D65,
  ProPhoto_RGB_to_XYZ_D65,
  rec_2020_to_XYZ_D65,
  XYZ_D50_to_XYZ_D65,
  XYZ_D65_to_sRGB,
} from '@csstools/color-helpers';

/** A colour in sRGB with straight alpha. Each channel runs from 0 to 1. */
export type Color = readonly [r: number, g: number, b: number, a: number];

type Triple = [number, number, number];

/** A colour function: what 100% is in each channel (or HUE for an angle), and the way to sRGB. */
type Space = readonly [ranges: Triple, toSrgb: (channels: Triple) => Triple];

const HUE = 0;
const MAX_CACHED = 1 << 14;
const cache = new Map<string, Color | undefined>();

/** Reads a CSS colour. Colours outside sRGB are clipped to it. `currentColor` and `calc()` give undefined. */
export function parseColor(css: string): Color | undefined {
  let color = cache.get(css);
  if (color === undefined) {
    color = readColor(css.trim().toLowerCase());
    if (cache.size === MAX_CACHED) cache.clear();
    cache.set(css, color);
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

const clamp = (value: number, high: number = 1): number => Math.min(Math.max(value, 0), high);

const viaXyz =
  (toXyz: (channels: Triple) => Triple) =>
  (channels: Triple): Triple =>
    XYZ_D65_to_sRGB(toXyz(channels));

function fromHsl([hue, saturation, lightness]: Triple): Triple {
  const middle = clamp(lightness / 100);
  const swing = clamp(saturation / 100) * Math.min(middle, 1 - middle);
  const channel = (shift: number): number => {
    const twelfths = (shift + hue / 30) % 12;
    return middle - swing * Math.max(-1, Math.min(twelfths - 3, 9 - twelfths, 1));
  };
  return [channel(0), channel(8), channel(4)];
}

function fromHwb([hue, white, black]: Triple): Triple {
  const whole = Math.max(100, white + black);
  return fromHsl([hue, 100, 50]).map((pure) => (pure * (whole - white - black) + white) / whole) as Triple;
}

const FUNCTIONS = new Map<string, Space>([
  ['rgb', [[255, 255, 255], ([r, g, b]) => [r / 255, g / 255, b / 255]]],
  ['hsl', [[HUE, 100, 100], fromHsl]],
  ['hwb', [[HUE, 100, 100], fromHwb]],
  ['lab', [[100, 125, 125], viaXyz(([l, a, b]) => Lab_to_XYZ_D65([clamp(l, 100), a, b]))]],
  ['lch', [[100, 150, HUE], viaXyz(([l, c, h]) => LCH_to_XYZ_D65([clamp(l, 100), Math.max(c, 0), h]))]],
  ['oklab', [[1, 0.4, 0.4], viaXyz(([l, a, b]) => OKLab_to_XYZ_D65([clamp(l), a, b]))]],
  ['oklch', [[1, 0.4, HUE], viaXyz(([l, c, h]) => OKLCH_to_XYZ_D65([clamp(l), Math.max(c, 0), h]))]],
]);

/** The spaces of `color()`. */
const PREDEFINED = new Map<string, Space[1]>([
  ['srgb', (channels) => channels],
  ['srgb-linear', viaXyz(lin_sRGB_to_XYZ_D65)],
  ['display-p3', viaXyz(P3_to_XYZ_D65)],
  ['display-p3-linear', viaXyz(lin_P3_to_XYZ_D65)],
  ['a98-rgb', viaXyz(a98_RGB_to_XYZ_D65)],
  ['prophoto-rgb', viaXyz(ProPhoto_RGB_to_XYZ_D65)],
  ['rec2020', viaXyz(rec_2020_to_XYZ_D65)],
  ['xyz', XYZ_D65_to_sRGB],
  ['xyz-d65', XYZ_D65_to_sRGB],
  ['xyz-d50', viaXyz(XYZ_D50_to_XYZ_D65)],
]);

const DEGREES: Readonly<Record<string, number>> = { '': 1, deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 };
const QUANTITY = /^([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)(%|deg|g?rad|turn|)$/;

function readColor(css: string): Color | undefined {
  if (css.startsWith('#')) return readHex(css);
  if (css === 'transparent') return [0, 0, 0, 0];
  if (Object.hasOwn(namedColors, css)) {
    const [r, g, b] = namedColors[css];
    return [r / 255, g / 255, b / 255, 1];
  }
  // CSS closes a function that is still open at the end of the input.
  const call = /^([a-z]+)\(([^()]*)\)?$/.exec(css);
  return call ? readFunction(call[1].replace(/^(rgb|hsl)a$/, '$1'), call[2].trim()) : undefined;
}

function readHex(css: string): Color | undefined {
  if (!/^#(?:[\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/.test(css)) return undefined;
  const bits = css.length <= 5 ? 4 : 8;
  const full = (1 << bits) - 1;
  const digits = Number.parseInt(css.slice(1).padEnd(bits, 'f'), 16);
  const channel = (index: number): number => ((digits >>> (index * bits)) & full) / full;
  return [channel(3), channel(2), channel(1), channel(0)];
}

function readFunction(name: string, body: string): Color | undefined {
  const words = body.includes(',') ? commaSeparated(name, body) : spaceSeparated(body, name === 'color' ? 4 : 3);
  const predefined = name === 'color' && words && PREDEFINED.get(words.shift()!);
  const space: Space | undefined = predefined ? [[1, 1, 1], predefined] : FUNCTIONS.get(name);
  if (!words || !space) return undefined;
  const [ranges, toSrgb] = space;
  const values = words.map((word, index) => readChannel(word, ranges[index] ?? 1));
  if (!values.every(Number.isFinite)) return undefined;
  const [r, g, b] = toSrgb([values[0], values[1], values[2]]);
  return [clamp(r), clamp(g), clamp(b), clamp(values[3] ?? 1)];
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
  if (range === HUE) return (((value * DEGREES[unit!]) % 360) + 360) % 360;
  if (unit === '%') return (value * range) / 100;
  return unit === '' ? value : NaN;
}
