import { MAX_DRAWS } from '../../generated/binning/bins.ts';
import { KIND_COLOR, KIND_PAINT, NONE, TAG_BOX, TAG_OPAQUE, TAG_SIMPLE } from '../../generated/scene/draw.ts';
import { type Box, inflate, intersect, isEmpty, transformBox } from '../../geometry/box.ts';
import { dashOutline } from '../../geometry/dash.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { invert, maxScale, multiply, type Transform } from '../../geometry/transform.ts';
import { LimitError } from '../../host/errors.ts';
import type { Color } from '../../image/color.ts';
import type { ShapeItem } from '../items.ts';
import type { StrokeStyle } from '../style.ts';
import { type Anchor, isWithin, rebased } from './anchor.ts';
import type { Context } from './context.ts';
import { roughScale } from './level.ts';
import { type Geometry, SegmentWriter } from './segments.ts';
import { compositingBits, isInPixels, isUnbounded, packPair, ruleBits, strokeBits, strokeReach } from './tags.ts';

/** Geometry, the transform that it is to be drawn under, and the box that it then fills. */
export interface Placement {
  readonly geometry: Geometry;
  readonly transform: Transform;
  readonly box: Box;
}

/** A colour, or an index into the level's paint table. */
export type Brush = Color | number;

/** In a pattern nothing is rebased, so what lies this far out is left out. */
const PATTERN_RANGE = 1e12;

/** Turns fills and strokes into draws. */
export class ShapeWriter {
  readonly segments: SegmentWriter;
  /** The farthest from the origin that any point lies, before or after its transform, in the scene's units. */
  extent = 0;
  /** Whether anything has been worked out in pixels, so that it holds only at this zoom. */
  dependsOnZoom = false;
  /** The item of the outermost scene that is being encoded. */
  item = 0;
  readonly #anchor: Anchor | undefined;

  constructor(anchor: Anchor | undefined, capacity: number) {
    this.#anchor = anchor;
    this.segments = new SegmentWriter(capacity);
  }

  /** Adds a draw that is in nobody's box yet. */
  addDraw({ level, surface }: Context, tag: number, clip: number = NONE): number {
    if (level.count === MAX_DRAWS) throw new LimitError('draws', `A scene can have at most ${MAX_DRAWS} draws`);
    return level.addDraw(tag, surface.view, this.item, clip);
  }

  /** Where `outline` lands, or undefined if it cannot be seen. `reach` is how far a stroke extends from it. */
  place(
    context: Context,
    outline: Outline,
    geometry: Geometry,
    transform: Transform,
    reach: number | undefined,
  ): Placement | undefined {
    const local = geometry.box;
    const farthest = Math.max(-local[0], -local[1], local[2], local[3]);
    const extent = farthest * roughScale(transform) + Math.max(Math.abs(transform[4]), Math.abs(transform[5]));
    const isFlat = transform[0] * transform[3] === transform[1] * transform[2];
    if (geometry.count === 0 || isFlat || !(extent < (context.inPattern ? PATTERN_RANGE : Infinity))) return undefined;
    const box = transformBox(transform, reach ? inflate(local, reach) : local);
    if (context.inPattern) return { geometry, transform, box };

    if (extent > this.extent) this.extent = extent;
    const radius = this.#anchor?.radius ?? Infinity;
    // A filter may bring anything into view.
    if (context.levelIndex === 0 && !isWithin(box, 2 * radius)) return undefined;
    if (extent <= 4 * radius) return { geometry, transform, box };
    return {
      geometry: this.segments.write(rebased(outline, transform, radius, reach)),
      transform: [transform[0], transform[1], transform[2], transform[3], 0, 0],
      box,
    };
  }

  /** Places the outline of a fill or a clip. */
  placeFill(context: Context, outline: Outline, transform: Transform): Placement | undefined {
    return this.place(context, outline, this.segments.store(outline), transform, undefined);
  }

  /** Draws `shape` with its outline, transform and paint replaced. An unbounded operator is the caller's to apply. */
  draw(context: Context, shape: ShapeItem, outline: Outline, transform: Transform, brush: Brush): void {
    const { stroke } = shape;
    if (stroke && stroke.dash.length > 0) outline = this.#dashed(context, outline, transform, stroke);
    const geometry = this.segments.store(outline);
    const halfWidth = stroke ? (stroke.width || 1) / 2 : 0;
    const reach = stroke && halfWidth * strokeReach(stroke, geometry.hasJoins);
    const margin = stroke && isInPixels(stroke) ? reach! : 0;
    const placed = this.place(context, outline, geometry, transform, margin > 0 ? 0 : reach);
    const box = placed && visiblePart(placed.box, context, margin);
    if (!box) return;

    const { level, group } = context;
    let compositing = compositingBits(shape.blend, shape.operator);
    if (isUnbounded(compositing)) compositing = 0;
    if (compositing !== 0) level.blends = group.blends = true;
    const form = stroke
      ? ruleBits('nonzero', shape.antialias) | strokeBits(stroke)
      : ruleBits(shape.rule, shape.antialias) | (geometry.isSimple ? TAG_SIMPLE : 0);

    let draw: number;
    if (typeof brush === 'number') {
      draw = this.addDraw(context, KIND_PAINT | form | compositing, context.clipIndex);
      level.setBrush(draw, brush);
    } else {
      const alpha = Math.min(brush[3], 1) * shape.opacity;
      const hides = alpha === 1 && context.depth === 0 && compositing === 0;
      draw = this.addDraw(context, KIND_COLOR | form | compositing | (hides ? TAG_OPAQUE : 0), context.clipIndex);
      level.setBrush(
        draw,
        packPair(unit(brush[0]) * alpha, unit(brush[1]) * alpha),
        packPair(unit(brush[2]) * alpha, alpha),
      );
    }
    level.setGeometry(draw, placed.geometry, placed.transform);
    if (stroke) level.setPen(draw, halfWidth, stroke.miterLimit, geometry, transform);
    level.setBox(draw, box, margin);
    group.include(box, margin);
  }

  /** Adds a draw that covers all of `box` that is within the rectangular clip, whose edge it follows exactly. */
  cover(context: Context, tag: number, box: Box, margin: number): number {
    const rectangle = context.clipIndex === NONE ? undefined : this.#placeBox(context, context.clip);
    const draw = this.addDraw(context, tag | (rectangle ? TAG_SIMPLE : TAG_BOX), context.clipIndex);
    if (rectangle) context.level.setGeometry(draw, rectangle.geometry, rectangle.transform);
    context.level.setBox(draw, box, margin);
    context.group.include(box, margin);
    return draw;
  }

  #placeBox(context: Context, [left, top, right, bottom]: Box): Placement | undefined {
    return this.placeFill(context, new Path().rect(left, top, right - left, bottom - top).outline, [1, 0, 0, 1, 0, 0]);
  }

  #dashed(context: Context, outline: Outline, transform: Transform, stroke: Required<StrokeStyle>): Outline {
    if (!stroke.nonScaling) return dashOutline(outline, stroke.dash, stroke.dashOffset, { scale: maxScale(transform) });
    this.dependsOnZoom = true;
    const [a, b, c, d] = multiply(context.toPixels, transform);
    const fromPixels = invert([a, b, c, d, 0, 0]);
    if (!fromPixels) return outline;
    const inPixels = new Path().addPath({ outline }, [a, b, c, d, 0, 0]).outline;
    return new Path().addPath({ outline: dashOutline(inPixels, stroke.dash, stroke.dashOffset) }, fromPixels).outline;
  }
}

const unit = (channel: number): number => (channel < 1 ? channel : 1);

/** The part of a draw's box that the clips leave, or undefined. A margin may bring back what seems to be outside. */
export function visiblePart(box: Box, { cull }: Context, margin: number): Box | undefined {
  const part = intersect(box, cull);
  if (margin === 0) return isEmpty(part) ? undefined : part;
  const clamp = (edge: number, axis: 0 | 1): number => Math.min(Math.max(edge, cull[axis]), cull[axis + 2]);
  return [clamp(box[0], 0), clamp(box[1], 1), clamp(box[2], 0), clamp(box[3], 1)];
}
