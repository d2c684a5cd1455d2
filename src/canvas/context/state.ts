import type { Path } from '../../geometry/path.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Filter } from '../../scene/filter.ts';
import type { FillRule } from '../../scene/style.ts';
import type { Font } from '../../text/font.ts';
import { BLACK, type Style, TRANSPARENT } from './styles.ts';

/** A clip in canvas pixels, within all those before it. */
export interface Clip {
  readonly path: Path;
  readonly rule: FillRule;
  readonly outer: Clip | undefined;
  /** How many clips there are, with this one. */
  readonly depth: number;
}

/** What `save` saves. Every value is immutable, so a shallow copy is a whole one. */
export class DrawingState {
  transform: Transform = IDENTITY;
  /** Whether `transform` flattens the plane. Nothing is drawn while it does. */
  flat = false;
  clip: Clip | undefined = undefined;

  fillStyle: Style = BLACK;
  strokeStyle: Style = BLACK;
  globalAlpha = 1;
  globalCompositeOperation: GlobalCompositeOperation = 'source-over';
  imageSmoothingEnabled = true;
  imageSmoothingQuality: ImageSmoothingQuality = 'low';

  lineWidth = 1;
  lineCap: CanvasLineCap = 'butt';
  lineJoin: CanvasLineJoin = 'miter';
  miterLimit = 10;
  lineDash: readonly number[] = [];
  lineDashOffset = 0;

  shadowColor: Color = TRANSPARENT;
  shadowBlur = 0;
  shadowOffsetX = 0;
  shadowOffsetY = 0;
  filter: { readonly css: string; readonly graph: Filter } | undefined = undefined;

  font: Font = { families: ['sans-serif'], size: 10 };
  textAlign: CanvasTextAlign = 'start';
  textBaseline: CanvasTextBaseline = 'alphabetic';
  direction: CanvasDirection = 'inherit';
  letterSpacing = '0px';
  wordSpacing = '0px';
  fontKerning: CanvasFontKerning = 'auto';
  fontStretch: CanvasFontStretch = 'normal';
  fontVariantCaps: CanvasFontVariantCaps = 'normal';
  textRendering: CanvasTextRendering = 'auto';
  lang = 'inherit';
}
