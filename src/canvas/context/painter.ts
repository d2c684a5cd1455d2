// The drawing model of Canvas 2D: a shape is filtered, casts a shadow, and is composited within the clip.

import type { Path } from '../../geometry/path.ts';
import { multiply, type Transform, translation } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { Pixels } from '../../image/pixels.ts';
import { chainFilters, dropShadow, type Filter } from '../../scene/filter.ts';
import type { Paint, Sampling } from '../../scene/paint.ts';
import type { Scene } from '../../scene/scene.ts';
import { BLEND_MODES, type Compositing, type DrawOptions, OPERATORS, type StrokeStyle } from '../../scene/style.ts';
import type { DrawingState } from './state.ts';
import { isColor } from './styles.ts';
import type { Surface } from './surface.ts';

/** Adds a shape to a scene. `options` is its own to add to. */
export type DrawShape = (scene: Scene, paint: Paint, options: DrawOptions) => unknown;

const COMPOSITING = new Map<string, Compositing>([
  ...BLEND_MODES.map((blend) => [blend, { blend }] as const),
  ...OPERATORS.map((operator) => [operator, { operator }] as const),
]);

export const pathBytes = ({ outline }: Path): number => (outline.end - outline.start) * 8;

export const samplingOf = (state: DrawingState): Sampling =>
  !state.imageSmoothingEnabled ? 'nearest' : state.imageSmoothingQuality === 'high' ? 'bicubic' : 'bilinear';

export const penOf = (state: DrawingState): StrokeStyle => ({
  width: state.lineWidth,
  cap: state.lineCap,
  join: state.lineJoin,
  miterLimit: state.miterLimit,
  dash: state.lineDash.length > 0 ? state.lineDash : undefined,
  dashOffset: state.lineDashOffset,
});

const imageOf = (paint: Paint): Pixels | undefined =>
  typeof paint === 'object' && 'image' in paint ? paint.image : undefined;

const castsShadow = (state: DrawingState): boolean =>
  state.shadowColor[3] > 0 &&
  (state.shadowBlur > 0 || state.shadowOffsetX !== 0 || state.shadowOffsetY !== 0) &&
  state.globalCompositeOperation !== 'copy';

/** Whether nothing shows through what is drawn with `paint`, and nothing is drawn beside it. */
export const hides = (state: DrawingState, paint: Paint): boolean =>
  isColor(paint) &&
  paint[3] * state.globalAlpha === 1 &&
  state.globalCompositeOperation === 'source-over' &&
  !state.filter?.graph.primitives.length;

/** Draws a shape as `state` says. `transform` takes the shape to the canvas, and `bytes` is the size of its geometry. */
export function paintShape(
  surface: Surface,
  state: DrawingState,
  paint: Paint,
  transform: Transform,
  bytes: number,
  draw: DrawShape,
): void {
  if (state.flat) return;
  const scene = surface.open(state.clip, bytes, imageOf(paint));
  const { blend, operator } = COMPOSITING.get(state.globalCompositeOperation)!;
  const { globalAlpha, shadowOffsetX: dx, shadowOffsetY: dy, shadowBlur, shadowColor } = state;
  const paintTransform = isColor(paint) ? undefined : state.transform;
  const filter = state.filter?.graph.primitives.length ? state.filter.graph : undefined;
  const drawThrough = (...filters: Filter[]): void => {
    scene.pushLayer({ filter: chainFilters(...filters), blend, operator });
    draw(scene, paint, { transform, paintTransform, opacity: globalAlpha });
    scene.pop();
  };

  if (castsShadow(state)) {
    if (shadowBlur === 0 && !filter && isColor(paint)) {
      const color: Color = [shadowColor[0], shadowColor[1], shadowColor[2], shadowColor[3] * paint[3]];
      draw(scene, color, {
        transform: multiply(translation(dx, dy), transform),
        opacity: globalAlpha,
        blend,
        operator,
      });
    } else {
      const shadow = dropShadow({ dx, dy, sigma: shadowBlur / 2, color: shadowColor, shadowOnly: true });
      drawThrough(...(filter ? [filter, shadow] : [shadow]));
    }
  }
  if (filter) drawThrough(filter);
  else draw(scene, paint, { transform, paintTransform, opacity: globalAlpha, blend, operator });
}
