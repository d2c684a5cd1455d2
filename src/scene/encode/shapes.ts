import { KIND_COLOR, KIND_PAINT, NONE, TAG_BOX, TAG_OPAQUE, TAG_SIMPLE } from '../../generated/scene/draw.ts';
import { outlineBounds } from '../../geometry/bounds.ts';
import { type Box, EVERYWHERE, inflate, transformBox } from '../../geometry/box.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, maxScale, multiply, type Transform, translation } from '../../geometry/transform.ts';
import type { Color } from '../../image/color.ts';
import type { InstancesItem, ShapeItem } from '../items.ts';
import type { StrokeStyle } from '../style.ts';
import type { UnitRun } from '../unit-run.ts';
import { type Anchor, isWithin, PRECISE_PIXELS, reachOf, rebased } from './anchor.ts';
import type { Context } from './context.ts';
import { dashed, dashedInPixels } from './dashes.ts';
import { BOX, COUNT, Geometries, type Geometry, LENGTH } from './geometry.ts';
import { type Placement, roughScale } from './level.ts';
import type { Survey } from './survey.ts';
import { compositingBits, isInPixels, isUnbounded, ruleBits, strokeBits, strokeReach } from './tags.ts';

/** A colour, or an index into the level's paint table. */
export type Brush = Color | number;

type Edges = [...Box];

/** In a pattern nothing is rebased, so what lies this far out is left out. */
const PATTERN_RANGE = 1e12;

/** Cutting out a segment, for a dash or a deep zoom, takes as much memory as this many draws. */
const MADE_SEGMENT_DRAWS = 3;

/** Turns fills and strokes into draws. A plain one allocates nothing. */
export class ShapeWriter {
  readonly geometries: Geometries;
  /** The farthest from the scene's origin that any point lies, before or after its transform, in the scene's units. */
  extent = 0;
  /** Whether anything has been worked out in pixels, so that it holds only at this zoom. */
  dependsOnZoom = false;
  readonly #anchor: Anchor | undefined;
  readonly #survey: Survey;
  /** The latest result of `#place`, which each call overwrites. */
  readonly #placed: { geometry: Geometry; transform: Transform; readonly box: Edges } = {
    geometry: 0,
    transform: IDENTITY,
    box: [...EVERYWHERE],
  };
  /** Segments of the outline being made that have already been counted. */
  #paidFor = 0;
  readonly #copy: [...Transform] = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

  constructor(anchor: Anchor | undefined, survey: Survey, geometries: Geometries) {
    this.#anchor = anchor;
    this.#survey = survey;
    this.geometries = geometries;
  }

  /** Where the outline of a clip lands, or undefined if it cannot be seen. */
  placeClip(context: Context, outline: Outline, transform: Transform): Placement | undefined {
    if (!this.#place(context, outline, this.geometries.of(outline), transform, undefined)) return undefined;
    const placed = this.#placed;
    return { geometry: placed.geometry, transform: placed.transform, box: [...placed.box] };
  }

  /** Draws `shape` with its outline, transform and paint replaced. An unbounded operator is the caller's to apply. */
  draw(context: Context, shape: ShapeItem, whole: Outline, transform: Transform, brush: Brush): void {
    const { geometries } = this;
    const { stroke } = shape;
    const isDashed = stroke !== undefined && stroke.dash.length > 0;
    const outline = isDashed ? this.#dashed(context, whole, transform, stroke) : whole;
    if (outline === undefined) return;
    const geometry = geometries.of(outline);
    let form: number;
    let reach: number | undefined;
    let margin = 0;
    if (stroke === undefined) {
      form = ruleBits(shape.rule, shape.antialias) | (geometries.isSimple(geometry) ? TAG_SIMPLE : 0);
    } else {
      const hasJoins = geometries.hasJoins(geometry);
      form = ruleBits('nonzero', shape.antialias) | strokeBits(stroke);
      if (!hasJoins && geometries.isOneSegment(geometry)) form |= TAG_SIMPLE;
      reach = strokeReach(stroke, hasJoins);
      if (isInPixels(stroke)) [margin, reach] = [reach, 0];
    }
    const placed = this.#placed;
    if (!this.#place(context, outline, geometry, transform, reach) || !cull(placed.box, context.cull, margin)) return;

    const { level, group } = context;
    const draw = addBrushed(context, shape, form, brush);
    level.setGeometry(draw, geometries.table, placed);
    if (stroke !== undefined) level.setPen(draw, stroke, geometries.table, placed);
    level.setBox(draw, placed.box, margin);
    group.include(placed.box, margin);
  }

  /** Draws each copy, in its own colour or with `brush`. */
  drawInstances(context: Context, instances: InstancesItem, t: Transform, brush: Brush): void {
    const { shape, positions, scales, colors } = instances;
    const own: [...Color] = [0.5, 0.5, 0.5, 0.5];
    for (let index = 0; 2 * index < positions.length; index++) {
      const transform = this.#moved(t, positions, 2 * index);
      if (scales) for (let entry = 0; entry < 4; entry++) transform[entry] *= scales[index];
      if (colors) for (let channel = 0; channel < 4; channel++) own[channel] = colors[4 * index + channel] * (1 / 255);
      this.draw(context, shape, shape.outline, transform, colors ? own : brush);
    }
  }

  /** Draws the shape that a run has at `id`. */
  drawUnit(context: Context, { like, firstId, places, colors }: UnitRun, id: number): void {
    const at = 4 * (id - firstId);
    const transform = this.#moved(multiply(context.transform, like.paintTransform), places, at + 2);
    for (let entry = 0; entry < 4; entry++) transform[entry] *= places[at + (entry >> 1)];
    this.draw(context, like, like.outline, transform, colors[id - firstId]);
  }

  /** Adds a draw that covers all of `box` that is within the rectangular clip, whose edge it follows exactly. */
  cover(context: Context, tag: number, box: Box, margin: number): number {
    const { level, clipIndex, surface } = context;
    const rectangle = clipIndex === NONE ? undefined : this.placeClip(context, outlineOf(context.clip), IDENTITY);
    const draw = level.addDraw(tag | (rectangle ? TAG_SIMPLE : TAG_BOX), surface.view, clipIndex);
    if (rectangle) level.setGeometry(draw, this.geometries.table, rectangle);
    level.setBox(draw, box, margin);
    context.group.include(box, margin);
    return draw;
  }

  /** `t` after a move to the point at `at` of `points`. Each call overwrites the last one's result. */
  #moved(t: Transform, points: Float64Array, at: number): [...Transform] {
    const moved = this.#copy;
    for (let entry = 0; entry < 4; entry++) moved[entry] = t[entry];
    moved[4] = t[0] * points[at] + t[2] * points[at + 1] + t[4];
    moved[5] = t[1] * points[at] + t[3] * points[at + 1] + t[5];
    return moved;
  }

  /** Fills in `#placed`, unless the outline cannot be seen. `reach` is how far a stroke extends from it. */
  #place(context: Context, outline: Outline, geometry: Geometry, t: Transform, reach: number | undefined): boolean {
    const { table } = this.geometries;
    const placed = this.#placed;
    const grow = reach ?? 0;
    const left = table[geometry + BOX];
    const top = table[geometry + BOX + 1];
    const right = table[geometry + BOX + 2];
    const bottom = table[geometry + BOX + 3];
    const size = larger(larger(-left, -top), larger(right, bottom)) * roughScale(t);
    const extent = size + Math.abs(t[4]) + Math.abs(t[5]);
    const isFlat = !(Math.abs(t[0] * t[3] - t[1] * t[2]) > 0);
    const isFinite = extent < (context.inPattern ? PATTERN_RANGE : Infinity) && table[geometry + LENGTH] >= 0;
    if (table[geometry + COUNT] === 0 || isFlat || !isFinite) return false;

    for (let axis = 0; axis < 2; axis++) {
      const fromLeft = t[axis] * (left - grow);
      const fromRight = t[axis] * (right + grow);
      const fromTop = t[axis + 2] * (top - grow);
      const fromBottom = t[axis + 2] * (bottom + grow);
      placed.box[axis] = smaller(fromLeft, fromRight) + smaller(fromTop, fromBottom) + t[axis + 4];
      placed.box[axis + 2] = larger(fromLeft, fromRight) + larger(fromTop, fromBottom) + t[axis + 4];
    }
    placed.geometry = geometry;
    placed.transform = t;
    if (context.inPattern) return true;
    const anchor = this.#anchor;
    const fromOrigin = anchor ? size + Math.abs(t[4] + anchor.x) + Math.abs(t[5] + anchor.y) : extent;
    if (fromOrigin > this.extent) this.extent = fromOrigin;
    if (!anchor) return true;

    // A filter may bring anything into view.
    if (context.levelIndex === 0 && !isWithin(placed.box, 2 * anchor.radius)) return false;
    if (extent > 4 * anchor.radius) this.#rebase(rebased(outline, t, anchor.radius, reach, this.#beforeMaking), t);
    return true;
  }

  #rebase(outline: Outline, t: Transform): void {
    this.#placed.geometry = this.#made(outline);
    this.#placed.transform = [t[0], t[1], t[2], t[3], 0, 0];
  }

  /** Undefined if the outline calls for an anchor and there is none: the scene is then encoded again, with one. */
  #dashed(context: Context, outline: Outline, t: Transform, stroke: Required<StrokeStyle>): Outline | undefined {
    const anchor = this.#anchor;
    const box = outlineBounds(outline, t);
    const reach = context.inPattern || reachOf(box) === Infinity ? 0 : reachOf(box);
    if (!anchor && reach * maxScale(context.toPixels) > PRECISE_PIXELS) {
      this.extent = Math.max(this.extent, reach);
      this.dependsOnZoom = true;
      return undefined;
    }
    let needed: Box | undefined;
    if (anchor && context.levelIndex === 0 && reach > anchor.radius) {
      this.extent = Math.max(this.extent, reachOf(transformBox(translation(anchor.x, anchor.y), box)));
      needed = inflate([0, 0, 0, 0], anchor.radius);
    }
    this.dependsOnZoom ||= stroke.nonScaling;
    const dashing = { transform: t, needed, beforeMaking: this.#beforeMaking };
    const dashes = stroke.nonScaling
      ? dashedInPixels(outline, stroke, dashing, multiply(context.toPixels, t))
      : dashed(outline, stroke, dashing);
    if (dashes !== outline) this.#made(dashes);
    this.#paidFor = 0;
    return dashes;
  }

  /** Segments are counted before they are made, so that too many are refused with no memory spent on them. */
  readonly #beforeMaking = (segments: number): void => {
    this.#paidFor += segments;
    this.#survey.spend(MADE_SEGMENT_DRAWS * segments);
  };

  /** Stores an outline that is not the caller's own, and counts those of its segments that were not foreseen. */
  #made(outline: Outline): Geometry {
    const { segments } = this.geometries;
    const foreseen = segments.count + this.#paidFor;
    const geometry = this.geometries.of(outline);
    this.#paidFor = 0;
    this.#survey.spend(MADE_SEGMENT_DRAWS * Math.max(segments.count - foreseen, 0));
    return geometry;
  }
}

// Unlike Math.min and Math.max, these spend no time on NaN and negative zero.
const smaller = (a: number, b: number): number => (a < b ? a : b);
const larger = (a: number, b: number): number => (a > b ? a : b);

const outlineOf = ([left, top, right, bottom]: Box): Outline =>
  new Path().rect(left, top, right - left, bottom - top).outline;

function addBrushed(context: Context, shape: ShapeItem, form: number, brush: Brush): number {
  const { level, surface, clipIndex } = context;
  let compositing = compositingBits(shape.blend, shape.operator);
  if (isUnbounded(compositing)) compositing = 0;
  if (compositing !== 0) level.blends = context.group.blends = true;
  if (typeof brush === 'number') {
    const draw = level.addDraw(KIND_PAINT | form | compositing, surface.view, clipIndex);
    level.setBrush(draw, brush);
    return draw;
  }
  const hides = brush[3] >= 1 && shape.opacity === 1 && context.depth === 0 && compositing === 0;
  const draw = level.addDraw(KIND_COLOR | form | compositing | (hides ? TAG_OPAQUE : 0), surface.view, clipIndex);
  level.setColor(draw, brush, shape);
  return draw;
}

/** Cuts a draw's box to the clips, and says whether any may be left. A margin can bring back what seems outside. */
export function cull(box: Edges, clips: Box, margin: number): boolean {
  for (let side = 0; clips !== EVERYWHERE && side < 4; side++) {
    box[side] = smaller(larger(box[side], clips[side % 2]), clips[(side % 2) + 2]);
  }
  return margin > 0 || (box[0] < box[2] && box[1] < box[3]);
}
