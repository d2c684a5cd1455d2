/** The colour functions of CSS Filter Effects. Each is one colour matrix. */
import type { Filter, PrimitiveOptions } from './primitives.ts';

/** Three rows of three, which mix red, green and blue. */
type Mixer = readonly number[];

const UNCHANGED: Mixer = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const GREY: Mixer = [0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722, 0.2126, 0.7152, 0.0722];
/** The specification rounds the weights of luminance for `saturate` and `hue-rotate`, but not for `grayscale`. */
const ROUNDED_GREY: Mixer = [0.213, 0.715, 0.072, 0.213, 0.715, 0.072, 0.213, 0.715, 0.072];
const SEPIA: Mixer = [0.393, 0.769, 0.189, 0.349, 0.686, 0.168, 0.272, 0.534, 0.131];
const QUARTER_TURN: Mixer = [-0.213, -0.715, 0.928, 0.143, 0.14, -0.283, -0.787, 0.715, 0.072];

/** Multiplies the straight colour (r, g, b, a, 1) by four rows of five. */
export const colorMatrix = (matrix: readonly number[], options?: PrimitiveOptions): Filter => ({
  primitives: [{ ...options, kind: 'color-matrix', matrix }],
});

/** 0 is black, and 1 changes nothing. */
export const brightness = (amount: number): Filter => levels(amount, 0);

/** 0 is mid grey, and 1 changes nothing. */
export const contrast = (amount: number): Filter => levels(amount, (1 - amount) / 2);

/** 0 changes nothing, and 1 is the negative. */
export const invert = (amount: number = 1): Filter => levels(1 - 2 * unit(amount), unit(amount));

/** 0 changes nothing, and 1 is grey. */
export const grayscale = (amount: number = 1): Filter => mixing(between(UNCHANGED, GREY, unit(amount)));

/** 0 changes nothing, and 1 is brown. */
export const sepia = (amount: number = 1): Filter => mixing(between(UNCHANGED, SEPIA, unit(amount)));

/** 0 is grey, 1 changes nothing, and more makes colours stronger. */
export const saturate = (amount: number): Filter => mixing(between(ROUNDED_GREY, UNCHANGED, amount));

/** Turns hues about the grey axis. */
export const hueRotate = (radians: number): Filter =>
  mixing(between(ROUNDED_GREY, UNCHANGED, Math.cos(radians)).map((x, i) => x + Math.sin(radians) * QUARTER_TURN[i]));

/** 0 is transparent, and 1 changes nothing. */
export const opacity = (amount: number): Filter => mixing(UNCHANGED, 0, unit(amount));

const unit = (amount: number): number => Math.min(Math.max(amount, 0), 1);

const between = (from: Mixer, to: Mixer, t: number): Mixer => from.map((x, i) => x + (to[i] - x) * t);

const levels = (slope: number, intercept: number): Filter => mixing([slope, 0, 0, 0, slope, 0, 0, 0, slope], intercept);

function mixing(mixer: Mixer, intercept: number = 0, alpha: number = 1): Filter {
  const rows = [0, 3, 6].flatMap((row) => [...mixer.slice(row, row + 3), 0, intercept]);
  return colorMatrix([...rows, 0, 0, 0, alpha, 0]);
}
