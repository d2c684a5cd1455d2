/** `path` and the basic shapes. */
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { translation } from '../../geometry/transform.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { type Painted, type Shape, type TreeNode, group } from '../tree.ts';
import { fitDashes } from './dashes.ts';
import { ANIMATIONS, reportSkipped } from './elements.ts';
import { addMarkers } from './markers.ts';
import { hasUniformPaints, knownPainted, resolvePainted } from './paint.ts';
import { readPathData } from './path-data.ts';
import type { Scope } from './scope.ts';

export function resolveShape(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  // Nothing inside a shape is drawn, but an animation there is worth a warning.
  if (element.children.length > 0) {
    for (const child of scope.childrenOf(element)) if (ANIMATIONS.has(child.name)) reportSkipped(child, scope);
  }
  // The dots of a plot share one outline, unless a paint depends on where they are.
  const isDot = element.name === 'circle' && hasUniformPaints(style) && !scope.clipping;
  const path = isDot ? dotPath(style, scope) : shapePath(element, style, scope);
  if (!path || path.isEmpty) return undefined;
  const { outline } = path;
  scope.resolution.budget.spend(0, outline.end - outline.start);

  const { fill, stroke, strokeFirst } = knownPainted(style, scope) ?? paintOutline(element, style, outline, scope);
  const { shapeRendering } = style;
  const shape: Shape = {
    kind: 'shape',
    outline,
    fill: element.name === 'line' ? undefined : fill,
    stroke: stroke?.dash ? fitDashes(stroke, stroke.dash, element, path, scope) : stroke,
    strokeFirst,
    antialias: shapeRendering !== 'crispEdges' && shapeRendering !== 'optimizeSpeed',
  };
  if (isDot) return group([shape], translation(scope.length(style.cx, 'x'), scope.length(style.cy, 'y')));
  const hasMarkers = style.markerStart !== '' || style.markerMid !== '' || style.markerEnd !== '';
  return hasMarkers ? addMarkers(element, style, shape, scope) : shape;
}

function paintOutline(element: SourceElement, style: Style, outline: Outline, scope: Scope): Painted {
  return resolvePainted(element, style, () => scope.boundsOf({ kind: 'shape', outline }, 'object'), scope);
}

/** The path data of a `path`, from its style or its attribute. */
export function pathData(element: SourceElement, style: Style): string {
  const data = style.d || (element.attributes.d ?? '');
  return data === 'none' ? '' : data;
}

/** The outline of a shape, or undefined if it has none or is not a shape. */
export function shapePath(element: SourceElement, style: Style, scope: Scope): Path | undefined {
  switch (element.name) {
    case 'path':
    case 'polyline':
    case 'polygon':
      return scope.isCopy ? sharedPath(element, style, scope) : readPath(element, style, scope);
    case 'rect':
      return rectanglePath(style, scope);
    case 'circle': {
      const radius = scope.length(style.r, 'diagonal');
      return ellipsePath(style, radius, radius, scope);
    }
    case 'ellipse':
      return ellipsePath(style, ...radiiOf(style, scope), scope);
    case 'line': {
      const { x1, y1, x2, y2 } = element.attributes;
      return new Path()
        .moveTo(scope.measure(x1, '0', style, 'x'), scope.measure(y1, '0', style, 'y'))
        .lineTo(scope.measure(x2, '0', style, 'x'), scope.measure(y2, '0', style, 'y'));
    }
    default:
      return undefined;
  }
}

function sharedPath(element: SourceElement, style: Style, scope: Scope): Path {
  if (style.d) return readPath(element, style, scope);
  const { paths } = scope.resolution;
  let path = paths.get(element);
  if (!path) paths.set(element, (path = readPath(element, style, scope)));
  return path;
}

function readPath(element: SourceElement, style: Style, scope: Scope): Path {
  const data = element.name === 'path' ? pathData(element, style) : pointsAsPathData(element.attributes.points ?? '');
  const path = readPathData(data, scope.resolution.budget, ({ message }) =>
    scope.source.warn(element, `is drawn only up to an error: ${message}`),
  );
  return element.name === 'polygon' ? path.close() : path;
}

/** A list of points reads like the arguments of a move, but no other command may follow. */
const pointsAsPathData = (points: string): string => (/\S/.test(points) ? `M${points.replace(/[a-df-z]/i, '?')}` : '');

/** A radius of `auto` takes the other's value. */
function radiiOf({ rx, ry }: Style, scope: Scope): [x: number, y: number] {
  const x = rx === 'auto' ? undefined : scope.length(rx, 'x');
  const y = ry === 'auto' ? undefined : scope.length(ry, 'y');
  return [x ?? y ?? 0, y ?? x ?? 0];
}

function dotPath(style: Style, scope: Scope): Path | undefined {
  const radius = scope.length(style.r, 'diagonal');
  const { circles } = scope.resolution;
  return radius > 0 ? (circles.get(radius) ?? circles.keep(radius, new Path().circle(0, 0, radius))) : undefined;
}

function ellipsePath(style: Style, rx: number, ry: number, scope: Scope): Path | undefined {
  if (!(rx > 0 && ry > 0)) return undefined;
  return new Path().ellipse(scope.length(style.cx, 'x'), scope.length(style.cy, 'y'), rx, ry);
}

function rectanglePath(style: Style, scope: Scope): Path | undefined {
  if (style.width === 'auto' || style.height === 'auto') return undefined;
  const width = scope.length(style.width, 'x');
  const height = scope.length(style.height, 'y');
  if (!(width > 0 && height > 0)) return undefined;
  const x = scope.length(style.x, 'x');
  const y = scope.length(style.y, 'y');
  const [rx, ry] = radiiOf(style, scope);
  if (!(rx > 0 && ry > 0)) return new Path().rect(x, y, width, height);
  return new Path().roundRect(x, y, width, height, [Math.min(rx, width / 2), Math.min(ry, height / 2)]);
}
