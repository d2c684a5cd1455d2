import type { Box } from '../geometry/box.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Color } from '../image/color.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Scene } from './scene.ts';

/** What a shape is filled with. A string is a CSS colour. A paint must not change once it has been drawn with. */
export type Paint = string | Color | Gradient | ImagePaint | Pattern;

export type Gradient = LinearGradient | RadialGradient | ConicGradient;

/** What lies beyond the end of a gradient or the edge of an image. `none` is transparent. */
export type Spread = 'pad' | 'repeat' | 'reflect' | 'none';

export interface GradientStop {
  /** From 0 to 1, in rising order. Two stops at one offset make a hard edge. */
  readonly offset: number;
  readonly color: string | Color;
}

interface Placed {
  /** From the paint's own space to that of the shape that it fills. */
  readonly transform?: Transform;
}

interface GradientBase extends Placed {
  readonly stops: readonly GradientStop[];
  /** Default `pad`. */
  readonly spread?: Spread;
  /** Default `straight`, as in SVG and Canvas. CSS gradients are `premultiplied`. */
  readonly interpolation?: 'straight' | 'premultiplied';
}

export interface LinearGradient extends GradientBase {
  readonly kind: 'linear';
  readonly from: readonly [x: number, y: number];
  readonly to: readonly [x: number, y: number];
}

/** The cone through two circles, as in Canvas. */
export interface RadialGradient extends GradientBase {
  readonly kind: 'radial';
  /** Default: the centre of `to`, with radius 0. */
  readonly from?: readonly [x: number, y: number, radius: number];
  readonly to: readonly [x: number, y: number, radius: number];
}

export interface ConicGradient extends GradientBase {
  readonly kind: 'conic';
  readonly center: readonly [x: number, y: number];
  /** Where offset 0 lies, in radians clockwise from the x axis. Default 0. */
  readonly startAngle?: number;
  /** Where offset 1 lies. Default: one turn after the start. */
  readonly endAngle?: number;
}

export type Sampling = 'nearest' | 'bilinear' | 'bicubic';

/** An image that covers (0, 0) to (width, height) of its own space. */
export interface ImagePaint extends Placed {
  readonly kind: 'image';
  readonly image: Pixels;
  /** Default `bilinear`. Except with `nearest`, an image that is drawn small is averaged down first. */
  readonly sampling?: Sampling;
  /** Default `pad`. */
  readonly spreadX?: Spread;
  readonly spreadY?: Spread;
}

/** Vector content, cut to `cell` and repeated in both directions. */
export interface Pattern extends Placed {
  readonly kind: 'pattern';
  readonly content: Scene;
  readonly cell: Box;
}
