// Clips and layers: each is a push, its content, and a pop that shares the push's box.
import {
  KIND_POP_CLIP,
  KIND_POP_LAYER,
  KIND_PUSH_CLIP,
  KIND_PUSH_LAYER,
  NONE,
  TAG_BOX,
  TAG_SIMPLE,
} from '../../generated/scene/draw.ts';
import { type Box, intersect, isEmpty, transformBox } from '../../geometry/box.ts';
import { CLOSE, LINE, type Outline } from '../../geometry/outline.ts';
import { keepsAxes, type Transform } from '../../geometry/transform.ts';
import type { ClipShape } from '../items.ts';
import { type Context, Group } from './context.ts';
import type { Placement } from './level.ts';
import type { ShapeWriter } from './shapes.ts';
import { isUnbounded, ruleBits } from './tags.ts';

/** Draws what is inside a group. */
export type Content = (context: Context) => void;

export interface LayerStyle {
  readonly opacity: number;
  /** The blend mode, operator and luminance bits of the pop's tag. */
  readonly compositing: number;
  readonly clip?: ClipShape;
  /** The space of `clip`. */
  readonly transform: Transform;
  /** False for a plain clip, whose content blends with what is beneath. */
  readonly isolated: boolean;
  /** Pixels beyond the clips' box that an unbounded operator must also reach. */
  readonly margin?: number;
}

/** The box that `outline` is, if it is one upright rectangle. */
function rectangleOf({ data, start, end }: Outline): Box | undefined {
  const last = data[end - 1] === CLOSE && (end - start) % 3 === 1 ? end - 1 : end;
  if (last - start !== 12 && last - start !== 15) return undefined;
  for (let at = start + 3; at < last; at += 3) if (data[at] !== LINE) return undefined;
  const [, x0, y0, , x1, y1, , x2, y2, , x3, y3, , x4 = x0, y4 = y0] = data.subarray(start, last);
  const goesAcross = y0 === y1 && x1 === x2 && y2 === y3 && x3 === x0;
  const goesDown = x0 === x1 && y1 === y2 && x2 === x3 && y3 === y0;
  if (!(goesAcross || goesDown) || x4 !== x0 || y4 !== y0) return undefined;
  return [Math.min(x0, x2), Math.min(y0, y2), Math.max(x0, x2), Math.max(y0, y2)];
}

/** The clip as a box of the surface's space, if it is upright in the surface's pixels. */
function clipBoxOf(context: Context, { clip, transform }: LayerStyle): Box | undefined {
  const rectangle = clip?.antialias && context.keepsAxes && keepsAxes(transform) && rectangleOf(clip.outline);
  return rectangle ? transformBox(transform, rectangle) : undefined;
}

/** A clip or a layer whose content is being drawn. */
export interface OpenGroup {
  /** What its content is to be drawn in. */
  readonly inner: Context;
  close(): void;
}

/** Draws `content` within a clip, a layer or both. */
export function drawGroup(writer: ShapeWriter, context: Context, style: LayerStyle, content: Content): void {
  const group = openGroup(writer, context, style);
  if (!group) return;
  content(group.inner);
  group.close();
}

/** The first half of `drawGroup`, which takes none of the stack while the content is drawn. Undefined if none shows. */
export function openGroup(writer: ShapeWriter, context: Context, style: LayerStyle): OpenGroup | undefined {
  const clipBox = clipBoxOf(context, style);
  if (clipBox) {
    const clip = intersect(context.clip, clipBox);
    if (isEmpty(clip)) return undefined;
    const inner = { ...context, clip, clipIndex: context.level.addClipBox(clip) };
    return style.isolated ? openStacked(writer, inner, { ...style, clip: undefined }) : { inner, close: () => {} };
  }
  if (!style.clip || !isUnbounded(style.compositing)) return openStacked(writer, context, style);

  // The operator reaches as far as the clip, so the clip goes outside the layer.
  const clip = openStacked(writer, context, { ...style, opacity: 1, compositing: 0, isolated: false });
  const layer = clip && openStacked(writer, clip.inner, { ...style, clip: undefined });
  return layer && { inner: layer.inner, close: () => [layer, clip].forEach((group) => group.close()) };
}

function openStacked(writer: ShapeWriter, context: Context, style: LayerStyle): OpenGroup | undefined {
  const { level } = context;
  const shape = style.clip && writer.placeClip(context, style.clip.outline, style.transform);
  const cull = shape ? intersect(context.cull, shape.box) : context.cull;
  if ((style.clip && !shape) || cull[0] > cull[2] || cull[1] > cull[3]) return undefined;

  // The push stays hidden unless the content turns out to need it.
  const push = level.addDraw(KIND_PUSH_LAYER, context.surface.view, NONE);
  level.hide(push);
  const inner = { ...context, cull, group: new Group(), depth: context.depth + 1 };
  return { inner, close: () => closeStacked(writer, context, style, { inner, shape, push }) };
}

function closeStacked(
  writer: ShapeWriter,
  context: Context,
  style: LayerStyle,
  { inner: { group, cull }, shape, push }: { inner: Context; shape: Placement | undefined; push: number },
): void {
  const { level } = context;
  const isLayer = style.opacity < 1 || style.compositing !== 0 || (style.isolated && group.blends);
  const unbounded = isUnbounded(style.compositing);
  if (group.isEmpty && !unbounded) return;
  if (style.compositing !== 0 || (!isLayer && group.blends)) context.group.blends = true;
  if (!isLayer && !shape) return context.group.include(group.box, group.margin);

  const kind = isLayer ? KIND_POP_LAYER | style.compositing : KIND_POP_CLIP;
  const form = style.clip ? ruleBits(style.clip.rule, style.clip.antialias) : 0;
  let pop: number;
  if (unbounded) {
    pop = writer.cover(context, kind, cull, Math.max(group.margin, style.margin ?? 0));
  } else {
    const outline = !shape ? TAG_BOX : writer.geometries.isSimple(shape.geometry) ? TAG_SIMPLE : 0;
    pop = level.addDraw(kind | form | outline, context.surface.view, NONE);
    if (shape) level.setGeometry(pop, writer.geometries.table, shape);
    level.setBox(pop, group.box, group.margin);
    context.group.include(group.box, group.margin);
  }
  if (style.compositing !== 0) level.blends = true;
  level.setOpacity(pop, style.opacity);
  level.pair(push, pop, isLayer ? KIND_PUSH_LAYER | TAG_BOX : KIND_PUSH_CLIP | form);
  level.depth = Math.max(level.depth, context.depth + 1);
}
