// Packs the options of a draw into its tag and brush.
import {
  TAG_ALIASED,
  TAG_BLEND_SHIFT,
  TAG_CAP_SHIFT,
  TAG_EVEN_ODD,
  TAG_JOIN_SHIFT,
  TAG_NON_SCALING,
  TAG_OPERATOR_SHIFT,
  TAG_STROKE,
} from '../../generated/scene/draw.ts';
import { CAPS, JOINS } from '../options.ts';
import { BLEND_MODES, type BlendMode, type FillRule, type Operator, OPERATORS, type StrokeStyle } from '../style.ts';

const FIRST_UNBOUNDED = OPERATORS.indexOf('clear');

export const ruleBits = (rule: FillRule, antialias: boolean): number =>
  (rule === 'evenodd' ? TAG_EVEN_ODD : 0) | (antialias ? 0 : TAG_ALIASED);

/** 0 for plain source-over. */
export function compositingBits(blend: BlendMode, operator: Operator): number {
  if (blend === 'normal' && operator === 'source-over') return 0;
  return (BLEND_MODES.indexOf(blend) << TAG_BLEND_SHIFT) | (OPERATORS.indexOf(operator) << TAG_OPERATOR_SHIFT);
}

/** Whether the operator in `bits` changes pixels that the source does not cover. */
export const isUnbounded = (bits: number): boolean => bits >>> TAG_OPERATOR_SHIFT >= FIRST_UNBOUNDED;

/** A hairline is a stroke of one pixel. */
export const isInPixels = (stroke: Required<StrokeStyle>): boolean => stroke.nonScaling || stroke.width === 0;

export const strokeBits = (stroke: Required<StrokeStyle>): number =>
  TAG_STROKE |
  (isInPixels(stroke) ? TAG_NON_SCALING : 0) |
  (CAPS.indexOf(stroke.cap) << TAG_CAP_SHIFT) |
  (JOINS.indexOf(stroke.join) << TAG_JOIN_SHIFT);

export const halfWidthOf = (stroke: Required<StrokeStyle>): number => (stroke.width || 1) / 2;

/** How far a stroke can reach from its path, in the units of its width. */
export function strokeReach(stroke: Required<StrokeStyle>, hasJoins: boolean): number {
  const { cap, join, miterLimit } = stroke;
  const miter = !hasJoins || join === 'round' || join === 'bevel' ? 1 : miterLimit + (join === 'miter' ? 0 : 1);
  return halfWidthOf(stroke) * Math.max(miter, cap === 'square' ? Math.SQRT2 : 1);
}

const unorm16 = (value: number): number => (value > 0 ? (value < 1 ? (value * 65535 + 0.5) | 0 : 65535) : 0);

/** Two values from 0 to 1 in a word, as WGSL's `pack2x16unorm` has them. */
export const packPair = (low: number, high: number): number => unorm16(low) | (unorm16(high) << 16);
