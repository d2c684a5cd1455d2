import type { Color } from '../../image/color.ts';
import type {
  ConvolutionKernel,
  ConvolutionOptions,
  ConvolvePrimitive,
  Filter,
  LensBlurPrimitive,
  MotionBlurPrimitive,
  PrimitiveOptions,
} from './primitives.ts';

type Sigma = number | readonly [x: number, y: number];

const perAxis = (sigma: Sigma): readonly [x: number, y: number] => (typeof sigma === 'number' ? [sigma, sigma] : sigma);

/** A Gaussian blur of standard deviation `sigma`, as CSS's `blur()`. */
export const blur = (sigma: Sigma, options?: ConvolutionOptions): Filter => ({
  primitives: [{ kind: 'blur', sigma: perAxis(sigma), ...options }],
});

/** The blur of a lens out of focus, with a round aperture or one of `sides` sides. */
export const lensBlur = (
  radius: number,
  options?: ConvolutionOptions & Pick<LensBlurPrimitive, 'sides' | 'rotation'>,
): Filter => ({ primitives: [{ ...options, kind: 'lens-blur', radius }] });

/** The smear of a move over `length`, in the direction of `angle`. */
export const motionBlur = (
  length: number,
  options?: ConvolutionOptions & Pick<MotionBlurPrimitive, 'angle'>,
): Filter => ({ primitives: [{ ...options, kind: 'motion-blur', length }] });

/** Convolution by a kernel of any size. The weights are used as they are: to keep the brightness, they sum to 1. */
export const convolve = (
  kernel: ConvolutionKernel,
  options?: ConvolutionOptions & Pick<ConvolvePrimitive, 'bias' | 'preserveAlpha'>,
): Filter => ({ primitives: [{ ...options, kind: 'convolve', kernel }] });

/** The layer over its shadow, as CSS's `drop-shadow()`. A `box-shadow` or Canvas blur of b has a `sigma` of b / 2. */
export function dropShadow(
  shadow: PrimitiveOptions & {
    readonly dx?: number;
    readonly dy?: number;
    readonly sigma?: Sigma;
    /** Default black. */
    readonly color?: string | Color;
    /** Whether to leave the layer itself out. Default false. */
    readonly shadowOnly?: boolean;
  },
): Filter {
  const { dx = 0, dy = 0, sigma = 0, color = 'black', ...options } = shadow;
  return { primitives: [{ kind: 'drop-shadow', dx, dy, sigma: perAxis(sigma), color, ...options }] };
}
