import type { Outlined } from '../geometry/outline.ts';
import type { Transform } from '../geometry/transform.ts';
import type { Filter } from './filter.ts';
import type { Scene } from './scene.ts';

export type FillRule = 'nonzero' | 'evenodd';

/** The blend modes of CSS Compositing, in the order of their numbers in the kernels. */
export const BLEND_MODES = [
  'normal',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
  'hue',
  'saturation',
  'color',
  'luminosity',
] as const;
export type BlendMode = (typeof BLEND_MODES)[number];

/** The Porter-Duff operators, in the order of their numbers in the kernels. */
export const OPERATORS = [
  'source-over',
  'destination-over',
  'destination-out',
  'source-atop',
  'xor',
  'lighter',
  'destination',
  'clear',
  'copy',
  'source-in',
  'destination-in',
  'source-out',
  'destination-atop',
] as const;
export type Operator = (typeof OPERATORS)[number];

/** How something is put onto what is already there. */
export interface Compositing {
  /** From 0 to 1. Default 1. */
  readonly opacity?: number;
  readonly blend?: BlendMode;
  /** As in Canvas, `copy`, `source-in` and the like also clear what is outside the shape, up to the clip. */
  readonly operator?: Operator;
}

export interface DrawOptions extends Compositing {
  /** From the shape's space to the scene's. */
  readonly transform?: Transform;
  /** From the space that the paint is given in to the scene's. Default: `transform`. */
  readonly paintTransform?: Transform;
  /** False gives hard edges: a pixel is in or out by its centre. Default true. */
  readonly antialias?: boolean;
}

export interface FillOptions extends DrawOptions {
  /** Default `nonzero`. */
  readonly rule?: FillRule;
}

export interface StrokeStyle {
  /** Default 1. A width of 0 is a hairline: one pixel wide at any scale. */
  readonly width?: number;
  /** Default `butt`. */
  readonly cap?: 'butt' | 'round' | 'square';
  /** Default `miter`. */
  readonly join?: 'miter' | 'miter-clip' | 'round' | 'bevel';
  /** The longest miter, in stroke widths. Default 4. */
  readonly miterLimit?: number;
  /** Lengths of dashes and gaps in turn. An odd list is repeated. */
  readonly dash?: readonly number[];
  readonly dashOffset?: number;
  /** Whether width and dashes are in pixels of the target, whatever the transform and the camera. */
  readonly nonScaling?: boolean;
}

export interface StrokeOptions extends DrawOptions, StrokeStyle {}

export interface ClipOptions {
  readonly rule?: FillRule;
  readonly transform?: Transform;
  readonly antialias?: boolean;
}

/** An isolated group. Its content is filtered, then masked and clipped, then composited. */
export interface LayerOptions extends Compositing {
  /** The space of `clip`, `mask`, `filter` and `backdrop`. It does not move the layer's content. */
  readonly transform?: Transform;
  readonly clip?: Outlined;
  readonly clipRule?: FillRule;
  readonly mask?: Mask;
  readonly filter?: Filter;
  /** Filters what is behind the layer, within `clip`, before the content is drawn. */
  readonly backdrop?: Filter;
}

export interface Mask {
  readonly content: Scene;
  /** Default `alpha`. */
  readonly mode?: 'alpha' | 'luminance';
}
