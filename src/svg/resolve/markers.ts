import { boxHeight, boxWidth, isEmpty } from '../../geometry/box.ts';
import { multiply, rotation, scaling, transformPoint, translation } from '../../geometry/transform.ts';
import { objectBounds } from '../bounds.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { parseAngle } from '../style/syntax.ts';
import { EDGES } from '../style/transform.ts';
import { type Shape, type TreeNode, group } from '../tree.ts';
import { resolveChildren } from './elements.ts';
import { PaintContext } from './paint.ts';
import type { Scope } from './scope.ts';
import { pathData } from './shapes.ts';
import { type Vertex, verticesOf } from './vertices.ts';
import { boxAt, clipToBox, clipsOverflow, fitViewBox, parseViewBox } from './viewport.ts';

/** Browsers draw no markers on rectangles, circles and ellipses, which often inherit them from a group. */
const MARKABLE = new Set(['path', 'line', 'polyline', 'polygon']);

/** Finding the vertices of a path takes this many times as long as drawing it. */
const VERTEX_WORK = 24;

/** `shape` with its markers, in its paint order. */
export function addMarkers(element: SourceElement, style: Style, shape: Shape, scope: Scope): TreeNode {
  if (!MARKABLE.has(element.name) || scope.clipping || style.visibility !== 'visible') return shape;
  const { budget } = scope.resolution;
  const context = new PaintContext(element, style, scope);
  context.bounds = objectBounds(shape);
  const inner = scope.through(context);
  const strokeWidth = scope.length(style.strokeWidth, 'diagonal');

  const place = (url: string, vertices: Vertex[], isStart: boolean): TreeNode[] => {
    const marker = url && vertices.length > 0 ? scope.findNamed(url, element, 'marker') : undefined;
    if (!marker) return [];
    const { elements, work } = budget;
    const content = scope.guard(marker, () => resolveMarker(marker, inner));
    const scale = marker.attributes.markerUnits === 'userSpaceOnUse' ? 1 : strokeWidth;
    if (!content || scale === 0) return [];
    const copies = vertices.length - 1;
    budget.spend(copies * (budget.elements - elements), copies * (budget.work - work));
    const turnAt = orientation(marker, isStart);
    return vertices.map(({ x, y, angle }) =>
      group([content], multiply(translation(x, y), multiply(rotation(turnAt(angle)), scaling(scale)))),
    );
  };
  const { start, end } = shape.outline;
  const data = element.name === 'path' ? pathData(element, style) : undefined;
  budget.spend(0, (end - start) * VERTEX_WORK + (data?.length ?? 0));
  const vertices = verticesOf(shape, data);
  const steps = {
    fill: [{ ...shape, stroke: undefined }],
    stroke: [{ ...shape, fill: undefined }],
    markers: [
      ...place(style.markerStart, vertices.slice(0, 1), true),
      ...place(style.markerMid, vertices.slice(1, -1), false),
      ...place(style.markerEnd, vertices.slice(-1), false),
    ],
  };
  const node = context.anchor(style.paintOrder.flatMap<TreeNode>((step) => steps[step]));
  node.bounds = context.bounds;
  return node;
}

/** How far a marker is turned where the path heads at `angle`. */
function orientation(marker: SourceElement, isStart: boolean): (angle: number) => number {
  const orient = marker.attributes.orient?.trim() ?? '0';
  if (orient === 'auto-start-reverse' && isStart) return (angle) => angle + Math.PI;
  if (orient === 'auto' || orient === 'auto-start-reverse') return (angle) => angle;
  const turn = parseAngle(orient) ?? 0;
  return () => turn;
}

/** A marker's content, with its reference point at the origin. */
function resolveMarker(marker: SourceElement, scope: Scope): TreeNode | undefined {
  const style = scope.source.styleOf(marker);
  const { markerWidth, markerHeight, refX = '0', refY = '0', preserveAspectRatio } = marker.attributes;
  const viewport = boxAt(
    0,
    0,
    scope.measure(markerWidth, '3', style, 'x'),
    scope.measure(markerHeight, '3', style, 'y'),
  );
  const ownViewBox = parseViewBox(marker.attributes.viewBox);
  const viewBox = ownViewBox ?? viewport;
  if (isEmpty(viewport) || isEmpty(viewBox)) return undefined;
  const inner = ownViewBox ? scope.within(boxWidth(viewBox), boxHeight(viewBox)) : scope;
  const content = resolveChildren(marker, style, inner);
  if (!content) return undefined;

  const fit = fitViewBox(viewBox, viewport, preserveAspectRatio);
  const reference = (text: string, axis: 'x' | 'y'): number => inner.measure(EDGES.get(text) ?? text, '0', style, axis);
  const [x, y] = transformPoint(fit, reference(refX, 'x'), reference(refY, 'y'));
  return group([group([content], fit)], translation(-x, -y), clipsOverflow(style) ? clipToBox(viewport) : undefined);
}
