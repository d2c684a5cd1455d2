import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import { BLACK, type Color, TRANSPARENT } from '../../image/color.ts';
import type { Filter } from '../../scene/filter.ts';
import type { Font } from '../../text/font.ts';
import type { Clip } from './clip.ts';
import { INITIAL_FONT_SIZE } from './font.ts';
import { type Style } from './styles.ts';

/** What `save` saves. Every value is immutable, so a shallow copy is a whole one. */
export interface DrawingState {
  transform: Transform;
  /** Whether `transform` flattens the plane. Nothing is drawn while it does. */
  flat: boolean;
  clip: Clip | undefined;

  fillStyle: Style;
  strokeStyle: Style;
  globalAlpha: number;
  globalCompositeOperation: GlobalCompositeOperation;
  imageSmoothingEnabled: boolean;
  imageSmoothingQuality: ImageSmoothingQuality;

  lineWidth: number;
  lineCap: CanvasLineCap;
  lineJoin: CanvasLineJoin;
  miterLimit: number;
  lineDash: readonly number[];
  lineDashOffset: number;

  shadowColor: Color;
  shadowBlur: number;
  shadowOffsetX: number;
  shadowOffsetY: number;
  filter: { readonly css: string; readonly graph: Filter } | undefined;

  font: Font;
  textAlign: CanvasTextAlign;
  textBaseline: CanvasTextBaseline;
  direction: CanvasDirection;
  letterSpacing: string;
  wordSpacing: string;
  fontKerning: CanvasFontKerning;
  fontStretch: CanvasFontStretch;
  fontVariantCaps: CanvasFontVariantCaps;
  textRendering: CanvasTextRendering;
  lang: string;
}

export const initialState = (): DrawingState => ({
  transform: IDENTITY,
  flat: false,
  clip: undefined,
  fillStyle: BLACK,
  strokeStyle: BLACK,
  globalAlpha: 1,
  globalCompositeOperation: 'source-over',
  imageSmoothingEnabled: true,
  imageSmoothingQuality: 'low',
  lineWidth: 1,
  lineCap: 'butt',
  lineJoin: 'miter',
  miterLimit: 10,
  lineDash: [],
  lineDashOffset: 0,
  shadowColor: TRANSPARENT,
  shadowBlur: 0,
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  filter: undefined,
  font: { families: ['sans-serif'], size: INITIAL_FONT_SIZE },
  textAlign: 'start',
  textBaseline: 'alphabetic',
  direction: 'inherit',
  letterSpacing: '0px',
  wordSpacing: '0px',
  fontKerning: 'auto',
  fontStretch: 'normal',
  fontVariantCaps: 'normal',
  textRendering: 'auto',
  lang: 'inherit',
});
