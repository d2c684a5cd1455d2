import type { Transform } from '../../geometry/transform.ts';
import type { StrokeStyle } from '../../scene/style.ts';
import type { DrawShape } from './painter.ts';
import type { DrawingState } from './state.ts';
import type { Size } from './surface.ts';

/** One call of `fillText` or `strokeText`. */
export interface TextDraw {
  readonly text: string;
  readonly x: number;
  readonly y: number;
  readonly maxWidth: number;
  /** Undefined for a fill. */
  readonly pen: StrokeStyle | undefined;
}

/** Text that is ready for `paintShape`. */
export interface TextShape {
  readonly transform: Transform;
  readonly bytes: number;
  readonly draw: DrawShape;
}

/** Measures and shapes the text of a context. */
export interface Typesetter {
  measure(text: string, state: DrawingState): TextMetrics;
  /** Undefined where there is nothing to draw on a canvas of that size. */
  shape(draw: TextDraw, state: DrawingState, size: Size): TextShape | undefined;
}
