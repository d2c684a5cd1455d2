// The drawing model of Canvas 2D: a shape is filtered, casts a shadow, and is composited within the clip.

import type { Path } from '../../geometry/path.ts';
import { multiply, type Transform, translation } from '../../geometry/transform.ts';
import type { Pixels } from '../../image/pixels.ts';
import { chainFilters, dropShadow, type Filter } from '../../scene/filter.ts';
import type { Paint, Sampling } from '../../scene/paint.ts';
import type { Scene } from '../../scene/scene.ts';
import { BLEND_MODES, type Compositing, type DrawOptions, OPERATORS, type StrokeStyle } from '../../scene/style.ts';
import { UNIT_CIRCLE_MAX_RADIUS } from '../../scene/unit-shapes.ts';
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

/** Draws a circle as a dot if it is small, stays round, and is plainly painted over the picture. Says whether it did. */
export function paintDot(
  surface: Surface,
  state: DrawingState,
  t: Transform,
  x: number,
  y: number,
  radius: number,
): boolean {
  const { fillStyle } = state;
  const isPlain =
    state.globalCompositeOperation === 'source-over' && !state.filter && !state.flat && !castsShadow(state);
  if (!isPlain || !isColor(fillStyle) || t[0] !== t[3] || t[1] !== -t[2]) return false;
  const pixels = radius * Math.sqrt(t[0] * t[0] + t[1] * t[1]);
  if (pixels > UNIT_CIRCLE_MAX_RADIUS) return false;
  surface.addDot(
    state.clip,
    t[0] * x + t[2] * y + t[4],
    t[1] * x + t[3] * y + t[5],
    pixels,
    fillStyle,
    state.globalAlpha,
  );
  return true;
}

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
  const opacity = state.globalAlpha;
  const paintTransform = isColor(paint) ? undefined : state.transform;
  const filter = state.filter?.graph.primitives.length ? state.filter.graph : undefined;
  const options = { transform, paintTransform, opacity, blend, operator };
  if (castsShadow(state)) drawShadow(scene, state, draw, paint, options, filter);
  if (filter) drawFiltered(scene, draw, paint, options, filter);
  else draw(scene, paint, options);
}

function drawFiltered(scene: Scene, draw: DrawShape, paint: Paint, options: DrawOptions, filter: Filter): void {
  const { blend, operator, ...placement } = options;
  scene.pushLayer({ filter, blend, operator });
  draw(scene, paint, placement);
  scene.pop();
}

/** The shape is moved rather than its image, which keeps a fractional offset exact. */
function drawShadow(
  scene: Scene,
  { shadowOffsetX, shadowOffsetY, shadowBlur, shadowColor: color }: DrawingState,
  draw: DrawShape,
  paint: Paint,
  options: DrawOptions,
  filter: Filter | undefined,
): void {
  const move = (t: Transform | undefined) => t && multiply(translation(shadowOffsetX, shadowOffsetY), t);
  const moved = { ...options, transform: move(options.transform), paintTransform: move(options.paintTransform) };
  if (shadowBlur === 0 && !filter && isColor(paint)) {
    draw(scene, [color[0], color[1], color[2], color[3] * paint[3]], moved);
  } else {
    const shadow = dropShadow({ sigma: shadowBlur / 2, color, shadowOnly: true });
    drawFiltered(scene, draw, paint, moved, filter ? chainFilters(filter, shadow) : shadow);
  }
}
