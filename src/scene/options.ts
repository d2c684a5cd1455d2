// Checks the options of Scene's calls and fills in their defaults.
import type { Outline } from '../geometry/outline.ts';
import { IDENTITY, isSameTransform, multiply, type Transform } from '../geometry/transform.ts';
import { TilewrightError } from '../host/errors.ts';
import { toColor } from '../image/color.ts';
import { isColor, type ResolvedPaint, type ShapeItem } from './items.ts';
import type { Paint } from './paint.ts';
import { BLEND_MODES, OPERATORS } from './style.ts';
import type { BlendMode, Compositing, FillOptions, FillRule, Operator, StrokeStyle } from './style.ts';

const PAINT_KINDS = ['linear', 'radial', 'conic', 'image', 'pattern'] as const;
const SPREADS = ['pad', 'repeat', 'reflect', 'none'] as const;
const SAMPLINGS = ['bilinear', 'nearest', 'bicubic'] as const;
const RULES = ['nonzero', 'evenodd'] as const;
export const CAPS = ['butt', 'round', 'square'] as const;
export const JOINS = ['miter', 'miter-clip', 'round', 'bevel'] as const;
const NO_DASH: readonly number[] = [];

/** `value`, which must be among `choices`; the first choice where it is left out. */
export function oneOf<Choice extends string>(
  name: string,
  value: Choice | undefined,
  choices: readonly Choice[],
): Choice {
  if (value === undefined) return choices[0];
  if (choices.includes(value)) return value;
  throw new TilewrightError(`${name} is ${JSON.stringify(value)}, but must be one of ${choices.join(', ')}`);
}

function atLeast(name: string, value: number, least: number): number {
  if (value >= least && value < Infinity) return value;
  throw new TilewrightError(`${name} is ${value}, but must be a finite number of at least ${least}`);
}

export const ruleOf = (rule: FillRule | undefined): FillRule => oneOf('rule', rule, RULES);
export const blendOf = (options: Compositing): BlendMode => oneOf('blend', options.blend, BLEND_MODES);
export const operatorOf = (options: Compositing): Operator => oneOf('operator', options.operator, OPERATORS);
export const opacityOf = ({ opacity = 1 }: Compositing): number => (opacity > 0 ? Math.min(opacity, 1) : 0);

let lastCopy = IDENTITY;

/** A copy, so that callers may reuse their array. Long runs of draws have one transform, and share one copy. */
export function transformOf(t: Transform | undefined): Transform {
  if (t === undefined || t === IDENTITY) return IDENTITY;
  if (!isSameTransform(t, lastCopy)) lastCopy = [t[0], t[1], t[2], t[3], t[4], t[5]];
  return lastCopy;
}

export function paintOf(paint: Paint): ResolvedPaint {
  if (typeof paint === 'string') return toColor(paint);
  if (isColor(paint)) return paint;
  if (!PAINT_KINDS.includes(paint?.kind)) {
    throw new TilewrightError(`A paint is a CSS colour, [r, g, b, a] or an object of kind ${PAINT_KINDS.join(', ')}`);
  }
  if ('stops' in paint) {
    oneOf('spread', paint.spread, SPREADS);
    for (const stop of paint.stops) toColor(stop.color);
  }
  if (paint.kind === 'image') {
    oneOf('sampling', paint.sampling, SAMPLINGS);
    oneOf('spreadX', paint.spreadX, SPREADS);
    oneOf('spreadY', paint.spreadY, SPREADS);
    const { width, height, data } = paint.image;
    if (data.length !== width * height * 4) {
      throw new TilewrightError(`a ${width}×${height} image needs ${width * height * 4} bytes, but has ${data.length}`);
    }
  }
  return paint;
}

export function strokeOf(style: StrokeStyle): Required<StrokeStyle> {
  return {
    width: atLeast('width', style.width ?? 1, 0),
    cap: oneOf('cap', style.cap, CAPS),
    join: oneOf('join', style.join, JOINS),
    miterLimit: Math.max(atLeast('miterLimit', style.miterLimit ?? 4, 0), 1),
    dash: style.dash?.length ? style.dash.map((length) => atLeast('a length in dash', length, 0)) : NO_DASH,
    dashOffset: style.dashOffset ?? 0,
    nonScaling: style.nonScaling ?? false,
  };
}

export function shapeOf(
  outline: Outline,
  paint: Paint,
  options: FillOptions,
  stroke?: Required<StrokeStyle>,
  unit?: Transform,
): ShapeItem {
  const transform = transformOf(options.transform);
  return {
    kind: 'shape',
    outline,
    transform: unit ? multiply(transform, unit) : transform,
    unit,
    paint: paintOf(paint),
    paintTransform: options.paintTransform ? transformOf(options.paintTransform) : transform,
    paintFollows: !options.paintTransform,
    opacity: opacityOf(options),
    blend: blendOf(options),
    operator: operatorOf(options),
    antialias: options.antialias ?? true,
    rule: ruleOf(options.rule),
    stroke,
  };
}
