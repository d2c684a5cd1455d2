import { dashOutline } from '../../geometry/dash.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { invert, maxScale, type Transform } from '../../geometry/transform.ts';
import type { StrokeStyle } from '../style.ts';

type Stroke = Required<StrokeStyle>;

/** Each stroke belongs to one draw, and so to one outline. Its dashes are kept while the scale stays the same. */
const dashesOf = new WeakMap<Stroke, { readonly scale: number; readonly dashes: Outline }>();

/** The dashes of a stroke whose pattern is in the outline's own units. */
export function dashed(outline: Outline, stroke: Stroke, transform: Transform): Outline {
  const scale = 2 ** Math.round(Math.log2(maxScale(transform)));
  const known = dashesOf.get(stroke);
  if (known?.scale === scale) return known.dashes;
  const dashes = dashOutline(outline, stroke.dash, stroke.dashOffset, { scale });
  dashesOf.set(stroke, { scale, dashes });
  return dashes;
}

/** The dashes of a stroke whose pattern is in pixels, in the outline's own space. */
export function dashedInPixels(outline: Outline, stroke: Stroke, [a, b, c, d]: Transform): Outline {
  const fromPixels = invert([a, b, c, d, 0, 0]);
  if (!fromPixels) return outline;
  const inPixels = new Path().addPath({ outline }, [a, b, c, d, 0, 0]).outline;
  return new Path().addPath({ outline: dashOutline(inPixels, stroke.dash, stroke.dashOffset) }, fromPixels).outline;
}
