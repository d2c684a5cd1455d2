// The colour spaces of CSS, and mixing in them.

import * as css from '@csstools/color-helpers';

type Triple = [number, number, number];
type Conversion = (channels: Triple) => Triple;

/** A colour in sRGB, which may lie outside its gamut. */
export type Rgba = [r: number, g: number, b: number, a: number];

export interface Space {
  /** What 100% is in each channel, or HUE for an angle. */
  readonly ranges: Triple;
  readonly toSrgb: Conversion;
  readonly fromSrgb: Conversion;
}

export const HUE = 0;

export const clamp = (value: number, high: number = 1): number => Math.min(Math.max(value, 0), high);

const viaXyz = (toXyz: Conversion, fromXyz: Conversion, ranges: Triple = [1, 1, 1]): Space => ({
  ranges,
  toSrgb: (channels) => css.XYZ_D65_to_sRGB(toXyz(channels)),
  fromSrgb: (channels) => fromXyz(css.sRGB_to_XYZ_D65(channels)),
});

/** A space of lightness, then two axes or a chroma and a hue. */
const perceptual = (toXyz: Conversion, fromXyz: Conversion, ranges: Triple): Space =>
  viaXyz(([l, a, b]) => toXyz([clamp(l, ranges[0]), ranges[2] === HUE ? Math.max(a, 0) : a, b]), fromXyz, ranges);

const scaled = (full: number): Space => ({
  ranges: [full, full, full],
  toSrgb: ([r, g, b]) => [r / full, g / full, b / full],
  fromSrgb: ([r, g, b]) => [r * full, g * full, b * full],
});

// These two go straight to sRGB: through XYZ, a channel of exactly a half could round to the wrong byte.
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

const XYZ = viaXyz(
  (xyz) => xyz,
  (xyz) => xyz,
);

/** The spaces that have a function of their own. */
export const FUNCTIONS = new Map<string, Space>([
  ['rgb', scaled(255)],
  ['hsl', { ...viaXyz(css.HSL_to_XYZ_D65, css.XYZ_D65_to_HSL, [HUE, 100, 100]), toSrgb: fromHsl }],
  ['hwb', { ...viaXyz(css.HWB_to_XYZ_D65, css.XYZ_D65_to_HWB, [HUE, 100, 100]), toSrgb: fromHwb }],
  ['lab', perceptual(css.Lab_to_XYZ_D65, css.XYZ_D65_to_Lab, [100, 125, 125])],
  ['lch', perceptual(css.LCH_to_XYZ_D65, css.XYZ_D65_to_LCH, [100, 150, HUE])],
  ['oklab', perceptual(css.OKLab_to_XYZ_D65, css.XYZ_D65_to_OKLab, [1, 0.4, 0.4])],
  ['oklch', perceptual(css.OKLCH_to_XYZ_D65, css.XYZ_D65_to_OKLCH, [1, 0.4, HUE])],
]);

/** The spaces of `color()`. */
export const PREDEFINED = new Map<string, Space>([
  ['srgb', scaled(1)],
  ['srgb-linear', viaXyz(css.lin_sRGB_to_XYZ_D65, css.XYZ_D65_to_lin_sRGB)],
  ['display-p3', viaXyz(css.P3_to_XYZ_D65, css.XYZ_D65_to_P3)],
  ['display-p3-linear', viaXyz(css.lin_P3_to_XYZ_D65, css.XYZ_D65_to_lin_P3)],
  ['a98-rgb', viaXyz(css.a98_RGB_to_XYZ_D65, css.XYZ_D65_to_a98_RGB)],
  ['prophoto-rgb', viaXyz(css.ProPhoto_RGB_to_XYZ_D65, css.XYZ_D65_to_ProPhoto)],
  ['rec2020', viaXyz(css.rec_2020_to_XYZ_D65, css.XYZ_D65_to_rec_2020)],
  ['xyz', XYZ],
  ['xyz-d65', XYZ],
  ['xyz-d50', viaXyz(css.XYZ_D50_to_XYZ_D65, css.XYZ_D65_to_XYZ_D50)],
]);

/** A grey has no hue of its own, and takes that of the colour that it is mixed with. */
const isGrey = ([r, g, b]: Rgba): boolean => Math.max(r, g, b) - Math.min(r, g, b) < 1e-6;

/** The signed turn from one hue to another, by a hue interpolation method of CSS. */
function hueTurn(from: number, to: number, way: string): number {
  const up = (((to - from) % 360) + 360) % 360;
  const goesUp =
    way === 'shorter' ? up <= 180 : way === 'longer' ? up >= 180 || up === 0 : way === 'increasing' || up === 0;
  return goesUp ? up || (way === 'longer' ? 360 : 0) : up - 360;
}

/** The colour `share` of the way from `from` to `to`, interpolated premultiplied in `space`. */
export function mixColors(space: Space, from: Rgba, to: Rgba, share: number, way: string): Rgba {
  const [a, b] = [from, to].map(([red, green, blue]) => space.fromSrgb([red, green, blue]));
  const alpha = from[3] + (to[3] - from[3]) * share;
  const weight = alpha > 0 ? (to[3] * share) / alpha : share;
  const mixed = space.ranges.map((range, i) => {
    if (range !== HUE) return a[i] + (b[i] - a[i]) * weight;
    const [start, end] = [(isGrey(from) ? b[i] : a[i]) || 0, (isGrey(to) ? a[i] : b[i]) || 0];
    return (start + hueTurn(start, end, way) * share + 360) % 360;
  });
  return [...space.toSrgb(mixed as Triple), alpha];
}
