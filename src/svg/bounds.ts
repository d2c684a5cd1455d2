import { outlineBounds, strokeBounds } from '../geometry/bounds.ts';
import { type Box, NOWHERE, inflate, intersect, isEmpty, transformBox, unite } from '../geometry/box.ts';
import { IDENTITY, type Transform, multiply } from '../geometry/transform.ts';
import { filterBounds } from '../scene/filter.ts';
import type { Glyphs, Shape, TreeNode } from './tree.ts';

/** Whether `box` is somewhere, even if it has no width or no height. */
export const exists = (box: Box): boolean => box[0] <= box[2] && box[1] <= box[3];

/**
 * SVG's object bounding box: the geometry alone, whatever is painted or clipped. As in browsers, a turned child counts
 * with the whole of its own box.
 */
export function objectBounds(node: TreeNode): Box {
  if (node.kind === 'shape') return outlineBounds(node.outline);
  if (node.kind !== 'group') return node.bounds;
  const box = node.bounds ?? node.children.reduce((all, child) => unite(all, objectBounds(child)), NOWHERE);
  return node.transform ? transformBox(node.transform, box) : box;
}

/** SVG's stroke bounding box. */
export function strokedBounds(node: TreeNode): Box {
  if (node.kind === 'image') return node.bounds;
  if (node.kind !== 'group') return leafBounds(node);
  const box = node.children.reduce((all, child) => unite(all, strokedBounds(child)), NOWHERE);
  return transformBox(node.transform ?? IDENTITY, box);
}

/** A box around all that `node` paints, under `transform`, with strokes, filters and clips taken into account. */
export function paintedBounds(node: TreeNode, transform: Transform = IDENTITY): Box {
  if (node.kind === 'image') return transformBox(transform, node.bounds);
  if (node.kind !== 'group') {
    if (!node.fill && !node.stroke) return NOWHERE;
    if (node.kind === 'shape' && !node.stroke) return outlineBounds(node.outline, transform);
    const box = leafBounds(node);
    if (node.kind === 'shape') return transformBox(transform, box);
    const ink = node.run.reduce((all, glyph) => unite(all, glyph.outline.bounds(glyph.transform)), box);
    return transformBox(transform, ink);
  }
  const inner = multiply(transform, node.transform ?? IDENTITY);
  const contentUnder = (space: Transform): Box =>
    node.children.reduce((all, child) => unite(all, paintedBounds(child, space)), NOWHERE);
  let box = node.filter ? transformBox(inner, filterBounds(node.filter, contentUnder(IDENTITY))) : contentUnder(inner);
  if (node.clip)
    box = intersect(box, outlineBounds(node.clip.path.outline, multiply(inner, node.clip.transform ?? IDENTITY)));
  if (node.mask) box = intersect(box, paintedBounds(node.mask.content, inner));
  return isEmpty(box) ? NOWHERE : box;
}

function leafBounds(node: Shape | Glyphs): Box {
  if (node.kind === 'glyphs') return inflate(node.bounds, (node.stroke?.width ?? 0) / 2);
  return node.stroke ? strokeBounds(node.outline, node.stroke) : outlineBounds(node.outline);
}

/** The map from the unit square onto `box`: what `objectBoundingBox` units mean. */
export const unitSquareTo = (box: Box): Transform => [box[2] - box[0], 0, 0, box[3] - box[1], box[0], box[1]];

/** How many steps of work it takes to measure `node`. A group that knows its object box need not be entered for that. */
export function measuringWork(node: TreeNode, of: 'object' | 'stroke'): number {
  if (node.kind !== 'group') return node.kind === 'shape' ? 2 * (node.outline.end - node.outline.start) : 4;
  return of === 'object' && node.bounds ? 4 : node.children.reduce((sum, child) => sum + measuringWork(child, of), 4);
}
