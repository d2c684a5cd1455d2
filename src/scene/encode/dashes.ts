import { type Box, inflate, transformBox } from '../../geometry/box.ts';
import { dashOutline } from '../../geometry/dash.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { invert, maxScale, type Transform } from '../../geometry/transform.ts';
import type { StrokeStyle } from '../style.ts';
import { strokeReach } from './tags.ts';

type Stroke = Required<StrokeStyle>;

export interface Dashing {
  /** From the outline to the surface. */
  readonly transform: Transform;
  /** The part of the surface in which the dashes are needed, if they are not needed everywhere. */
  readonly needed: Box | undefined;
  readonly beforeMaking: (segments: number) => void;
}

/** Each stroke belongs to one draw, and so to one outline. Its dashes are kept while the scale stays the same. */
const dashesOf = new WeakMap<Stroke, { readonly scale: number; readonly dashes: Outline }>();

/** The dashes of a stroke whose pattern is in the outline's own units. */
export function dashed(outline: Outline, stroke: Stroke, dashing: Dashing): Outline {
  const scale = 2 ** Math.round(Math.log2(maxScale(dashing.transform)));
  const known = dashesOf.get(stroke);
  if (known?.scale === scale && !dashing.needed) return known.dashes;
  const within = neededOfOutline(dashing);
  const dashes = cut(outline, stroke, within, scale, dashing);
  if (!within) dashesOf.set(stroke, { scale, dashes });
  return dashes;
}

/** The dashes of a stroke whose pattern is in pixels, in the outline's own space. */
export function dashedInPixels(outline: Outline, stroke: Stroke, dashing: Dashing, [a, b, c, d]: Transform): Outline {
  const toPixels: Transform = [a, b, c, d, 0, 0];
  const fromPixels = invert(toPixels);
  if (!fromPixels) return outline;
  const inPixels = new Path().addPath({ outline }, toPixels).outline;
  const within = neededOfOutline(dashing);
  const dashes = cut(inPixels, stroke, within && transformBox(toPixels, within), 1, dashing);
  return dashes === inPixels ? outline : new Path().addPath({ outline: dashes }, fromPixels).outline;
}

function neededOfOutline({ transform, needed }: Dashing): Box | undefined {
  const inverse = needed && invert(transform);
  return inverse && transformBox(inverse, needed);
}

function cut(
  outline: Outline,
  stroke: Stroke,
  box: Box | undefined,
  scale: number,
  { beforeMaking }: Dashing,
): Outline {
  const within = box && inflate(box, strokeReach(stroke, true));
  return dashOutline(outline, stroke.dash, stroke.dashOffset, { scale, within, beforeMaking });
}
