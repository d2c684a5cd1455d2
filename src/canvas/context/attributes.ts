// The attributes of a context. Each ignores a value that it cannot take, as Canvas 2D demands.

import { BLEND_MODES, OPERATORS } from '../../scene/style.ts';
import { toSingle } from './arguments.ts';
import { readFilter, readSpacing } from './css.ts';
import { attributesOf, FONT_STRETCHES, readFont, writeFont } from './font.ts';
import type { DrawingState } from './state.ts';
import { CanvasGradient, CanvasPattern, isColor, readColor, type Style, writeColor } from './styles.ts';

export const STATE = Symbol('state');

type Text = CanvasTextDrawingStyles & { lang: string };
type Lines = Omit<CanvasPathDrawingStyles, 'getLineDash' | 'setLineDash'>;

/** The attributes of `CanvasRenderingContext2D`. */
export interface Attributes
  extends CanvasCompositing, CanvasFilters, CanvasImageSmoothing, CanvasShadowStyles, Lines, Text {
  fillStyle: string | globalThis.CanvasGradient | globalThis.CanvasPattern;
  strokeStyle: string | globalThis.CanvasGradient | globalThis.CanvasPattern;
}

interface Attribute<Value> {
  /** What to keep for a value that is assigned, or undefined to ignore it. */
  read(value: unknown): Value | undefined;
  /** What to give back for the value that is kept. Default: that value. */
  write?(kept: Value): unknown;
  /** The other attributes that a new value sets. */
  implies?(kept: Value): Partial<DrawingState>;
}

const numberWhere = (allowed: (value: number) => boolean): Attribute<number> => ({
  read(value) {
    const number = Number(value);
    return Number.isFinite(number) && allowed(number) ? toSingle(number) : undefined;
  },
});

const oneOf = <Word extends string>(...words: readonly string[]): Attribute<Word> => ({
  read: (value) => (words.includes(String(value)) ? (String(value) as Word) : undefined),
});

const ANY_NUMBER = numberWhere(() => true);
const POSITIVE = numberWhere((value) => value > 0);

const STYLE: Attribute<Style> = {
  read: (value) => (value instanceof CanvasGradient || value instanceof CanvasPattern ? value : readColor(value)),
  write: (style) => (isColor(style) ? writeColor(style) : style),
};

const ATTRIBUTES: { readonly [Name in keyof Attributes]: Attribute<DrawingState[Name]> } = {
  fillStyle: STYLE,
  strokeStyle: STYLE,
  globalAlpha: { read: (value) => (Number(value) >= 0 && Number(value) <= 1 ? Number(value) : undefined) },
  globalCompositeOperation: oneOf(...OPERATORS.filter((name) => name !== 'destination'), ...BLEND_MODES.slice(1)),
  imageSmoothingEnabled: { read: Boolean },
  imageSmoothingQuality: oneOf('low', 'medium', 'high'),

  lineWidth: POSITIVE,
  lineCap: oneOf('butt', 'round', 'square'),
  lineJoin: oneOf('miter', 'round', 'bevel'),
  miterLimit: POSITIVE,
  lineDashOffset: ANY_NUMBER,

  shadowColor: { read: readColor, write: writeColor },
  shadowBlur: numberWhere((value) => value >= 0),
  shadowOffsetX: ANY_NUMBER,
  shadowOffsetY: ANY_NUMBER,
  filter: {
    read(value) {
      const graph = readFilter(String(value));
      return graph && { css: String(value), graph };
    },
    write: (filter) => filter?.css ?? 'none',
  },

  font: { read: (value) => readFont(String(value)), write: writeFont, implies: attributesOf },
  textAlign: oneOf('start', 'end', 'left', 'right', 'center'),
  textBaseline: oneOf('alphabetic', 'top', 'hanging', 'middle', 'ideographic', 'bottom'),
  direction: { ...oneOf('ltr', 'rtl', 'inherit'), write: (direction) => (direction === 'rtl' ? 'rtl' : 'ltr') },
  letterSpacing: { read: readSpacing },
  wordSpacing: { read: readSpacing },
  fontKerning: oneOf('auto', 'normal', 'none'),
  fontStretch: oneOf(...FONT_STRETCHES),
  fontVariantCaps: oneOf(
    'normal',
    'small-caps',
    'all-small-caps',
    'petite-caps',
    'all-petite-caps',
    'unicase',
    'titling-caps',
  ),
  textRendering: oneOf('auto', 'optimizeSpeed', 'optimizeLegibility', 'geometricPrecision'),
  lang: { read: String },
};

/** Gives `Base` the attributes, which it keeps in its drawing state. */
export function withAttributes<Base extends { [STATE]: DrawingState }>(
  Base: new () => Base,
): new () => Base & Attributes {
  type Holder = { [STATE]: Record<string, unknown> };
  for (const [name, attribute] of Object.entries<Attribute<unknown>>(ATTRIBUTES)) {
    Object.defineProperty(Base.prototype, name, {
      configurable: true,
      enumerable: true,
      get(this: Holder) {
        return attribute.write ? attribute.write(this[STATE][name]) : this[STATE][name];
      },
      set(this: Holder, value: unknown) {
        const kept = attribute.read(value);
        if (kept === undefined) return;
        if (attribute.implies && kept !== this[STATE][name]) Object.assign(this[STATE], attribute.implies(kept));
        this[STATE][name] = kept;
      },
    });
  }
  return Base as new () => Base & Attributes;
}
