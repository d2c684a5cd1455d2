import type { Box } from '../../geometry/box.ts';
import type { Color } from '../../image/color.ts';
import type { Scene } from '../scene.ts';
import type { BlendMode, Operator } from '../style.ts';

/**
 * What is done to a layer's picture. Its result is that of the last primitive, or the picture itself if there is none.
 * Lengths are in the layer's user space. A filter must not change once it has been drawn with.
 */
export interface Filter {
  readonly primitives: readonly FilterPrimitive[];
  /** The source and every result are cut to this box. Default: no limit. */
  readonly region?: Box;
}

/** The layer's picture, the same in black, or the result of an earlier primitive by its index. */
export type FilterInput = 'source' | 'source-alpha' | number;

export type FilterPrimitive =
  | ArithmeticPrimitive
  | BlurPrimitive
  | ColorMatrixPrimitive
  | CompositePrimitive
  | ConvolvePrimitive
  | DisplacementPrimitive
  | DropShadowPrimitive
  | FloodPrimitive
  | LensBlurPrimitive
  | LightingPrimitive
  | MergePrimitive
  | MorphologyPrimitive
  | MotionBlurPrimitive
  | OffsetPrimitive
  | ScenePrimitive
  | TilePrimitive
  | TransferPrimitive
  | TurbulencePrimitive;

export const COLOR_SPACES = ['srgb', 'linear'] as const;
export const EDGE_MODES = ['none', 'duplicate', 'wrap', 'mirror'] as const;
export const CONVOLUTION_METHODS = ['auto', 'direct', 'fft'] as const;

/** The space that a primitive does its sums in. */
export type ColorSpace = (typeof COLOR_SPACES)[number];

export interface PrimitiveOptions {
  /** The result is cut to this box. Default: the filter's region. */
  readonly region?: Box;
  /** Default `srgb`. */
  readonly colorSpace?: ColorSpace;
}

interface Unary extends PrimitiveOptions {
  /** Default: the result of the primitive before, or `source` for the first. */
  readonly input?: FilterInput;
}

/**
 * What a convolution finds beyond its input's region, or beyond the layer's content if there is no region.
 * `none` is transparent, and `duplicate` repeats the nearest pixel.
 */
export type EdgeMode = (typeof EDGE_MODES)[number];

/** `direct` and `fft` work at full resolution. `auto` takes the fastest way that stays within 2 levels of them. */
export type ConvolutionMethod = (typeof CONVOLUTION_METHODS)[number];

export interface ConvolutionOptions extends PrimitiveOptions {
  /** Default `none`. */
  readonly edge?: EdgeMode;
  /** Default `auto`. */
  readonly method?: ConvolutionMethod;
}

/** A Gaussian blur. */
export interface BlurPrimitive extends Unary, ConvolutionOptions {
  readonly kind: 'blur';
  /** The standard deviation along each axis. */
  readonly sigma: readonly [x: number, y: number];
}

/** The blur of a lens out of focus: each point becomes a disc, or a regular polygon. */
export interface LensBlurPrimitive extends Unary, ConvolutionOptions {
  readonly kind: 'lens-blur';
  /** From the centre to the rim, or to a corner. */
  readonly radius: number;
  /** How many sides the aperture has, from 3. Default: it is round. */
  readonly sides?: number;
  /** Where the first corner lies, in radians clockwise from the x axis. Default 0. */
  readonly rotation?: number;
}

/** Each point becomes a line that is centred on it. */
export interface MotionBlurPrimitive extends Unary, ConvolutionOptions {
  readonly kind: 'motion-blur';
  readonly length: number;
  /** In radians clockwise from the x axis. Default 0. */
  readonly angle?: number;
}

/** What one pixel is spread into, in pixels of the target whatever the transform. Rows run top to bottom. */
export interface ConvolutionKernel {
  readonly width: number;
  readonly height: number;
  readonly weights: ArrayLike<number>;
  /** The weight that stays on the pixel itself. Default: the middle one, rounded down. */
  readonly center?: readonly [x: number, y: number];
}

export interface ConvolvePrimitive extends Unary, ConvolutionOptions {
  readonly kind: 'convolve';
  readonly kernel: ConvolutionKernel;
  /** Added to each channel of the result. Default 0. */
  readonly bias?: number;
  /** Whether to convolve the straight colour alone, and keep the alpha. Default false. */
  readonly preserveAlpha?: boolean;
}

/** The input, over a blurred and shifted copy of its alpha in one colour. */
export interface DropShadowPrimitive extends Unary {
  readonly kind: 'drop-shadow';
  readonly dx: number;
  readonly dy: number;
  readonly sigma: readonly [x: number, y: number];
  readonly color: string | Color;
  /** Whether to leave the input itself out. Default false. */
  readonly shadowOnly?: boolean;
}

export interface OffsetPrimitive extends Unary {
  readonly kind: 'offset';
  readonly dx: number;
  readonly dy: number;
}

/** Repeats its input's region. */
export interface TilePrimitive extends Unary {
  readonly kind: 'tile';
}

export interface FloodPrimitive extends PrimitiveOptions {
  readonly kind: 'flood';
  readonly color: string | Color;
}

/** A picture other than the layer's, drawn in the layer's user space. */
export interface ScenePrimitive extends PrimitiveOptions {
  readonly kind: 'scene';
  readonly content: Scene;
}

export interface ColorMatrixPrimitive extends Unary {
  readonly kind: 'color-matrix';
  /** Four rows of five, which multiply the straight colour (r, g, b, a, 1). */
  readonly matrix: readonly number[];
}

/** A map from one straight channel to itself, as in SVG's `feFuncR`. */
export type TransferFunction =
  | { readonly kind: 'table' | 'discrete'; readonly values: readonly number[] }
  | { readonly kind: 'linear'; readonly slope: number; readonly intercept: number }
  | { readonly kind: 'gamma'; readonly amplitude: number; readonly exponent: number; readonly offset: number };

/** A channel without a function is left as it is. */
export interface TransferPrimitive extends Unary {
  readonly kind: 'transfer';
  readonly red?: TransferFunction;
  readonly green?: TransferFunction;
  readonly blue?: TransferFunction;
  readonly alpha?: TransferFunction;
}

/** Puts `input` onto `backdrop`. */
export interface CompositePrimitive extends Unary {
  readonly kind: 'composite';
  readonly backdrop: FilterInput;
  /** Default `normal`. */
  readonly blend?: BlendMode;
  /** Default `source-over`. */
  readonly operator?: Operator;
}

/** k1 × input × backdrop + k2 × input + k3 × backdrop + k4, on premultiplied channels. */
export interface ArithmeticPrimitive extends Unary {
  readonly kind: 'arithmetic';
  readonly backdrop: FilterInput;
  readonly k: readonly [k1: number, k2: number, k3: number, k4: number];
}

/** Stacks its inputs, the first at the bottom. */
export interface MergePrimitive extends PrimitiveOptions {
  readonly kind: 'merge';
  readonly inputs: readonly FilterInput[];
}

/** The least (`erode`) or the greatest (`dilate`) of each channel over a rectangle. */
export interface MorphologyPrimitive extends Unary {
  readonly kind: 'morphology';
  readonly operator: 'erode' | 'dilate';
  readonly radius: readonly [x: number, y: number];
}

export type Channel = 'red' | 'green' | 'blue' | 'alpha';

/** Takes each pixel from `scale` × (a straight channel of `map` − ½) away. */
export interface DisplacementPrimitive extends Unary {
  readonly kind: 'displacement';
  readonly map: FilterInput;
  readonly scale: readonly [x: number, y: number];
  readonly channels: readonly [x: Channel, y: Channel];
}

/** Perlin noise, as SVG's `feTurbulence` defines it. */
export interface TurbulencePrimitive extends PrimitiveOptions {
  readonly kind: 'turbulence';
  /** Cycles per unit, in the first octave. */
  readonly frequency: readonly [x: number, y: number];
  /** Default 1. */
  readonly octaves?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Whether octaves are summed with their sign, which gives clouds instead of veins. Default false. */
  readonly fractal?: boolean;
  /** Whether the noise is made to repeat with the primitive's region. Default false. */
  readonly stitch?: boolean;
}

export type Point3 = readonly [x: number, y: number, z: number];

/** Angles are in radians. */
export type Light =
  | { readonly kind: 'distant'; readonly azimuth: number; readonly elevation: number }
  | { readonly kind: 'point'; readonly position: Point3 }
  | {
      readonly kind: 'spot';
      readonly position: Point3;
      readonly pointsAt: Point3;
      /** How fast the light falls off from its axis. Default 1. */
      readonly exponent?: number;
      /** From the axis to the rim of the cone. Default: no rim. */
      readonly coneAngle?: number;
    };

/** Lights the input's alpha as a relief. */
export interface LightingPrimitive extends Unary {
  readonly kind: 'lighting';
  readonly light: Light;
  /** Default white. */
  readonly color?: string | Color;
  /** The height of an opaque pixel, in pixels of the target, as the slopes are. Default 1. */
  readonly surfaceScale?: number;
  /** How much of the light is reflected. Default 1. */
  readonly reflectance?: number;
  /** The exponent of a specular highlight. Without one, the lighting is diffuse. */
  readonly shininess?: number;
}
