/** The shapes of CSS in `clip-path`, such as `circle(40% at center) fill-box`. */
import { type Box, boxHeight, boxWidth } from '../../geometry/box.ts';
import { type CornerRadius, Path } from '../../geometry/path.ts';
import { translation } from '../../geometry/transform.ts';
import { exists } from '../bounds.ts';
import { type Units, parseLength, resolveLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { oneOf, parseCall, splitList, unquote } from '../style/syntax.ts';
import { parsePosition } from '../style/transform.ts';
import type { Clip } from '../tree.ts';
import type { Subject } from './clip.ts';
import { readPathData } from './path-data.ts';
import type { Scope } from './scope.ts';

/** The reference box, moved to the origin. */
interface Frame {
  readonly width: number;
  readonly height: number;
  readonly units: Units;
}

const boxName = oneOf('fill-box', 'content-box', 'padding-box', 'stroke-box', 'border-box', 'margin-box', 'view-box');
const fillRule = oneOf('nonzero', 'evenodd');

/** Undefined if `style.clipPath` is not a valid shape, reference box, or both. */
export function basicShapeClip(style: Style, subject: Subject, scope: Scope): Clip | undefined {
  const words = splitList(style.clipPath);
  const shapes = words.filter((word) => !boxName(word));
  const call = parseCall(shapes[0] ?? 'inset(0)');
  if (!call || shapes.length > 1) return undefined;
  const box = referenceBox(words.map(boxName).find(Boolean), subject, scope);
  if (!exists(box)) return { path: new Path() };

  const parts = splitList(call.body, ',');
  const rule = fillRule(parts[0] ?? '');
  const frame = { width: boxWidth(box), height: boxHeight(box), units: style };
  const path = traceShape(call.name, rule ? parts.slice(1) : parts, frame, scope);
  if (!path) return undefined;
  const { data, start, end } = path.outline;
  const isValid = !data.subarray(start, end).some(Number.isNaN);
  return isValid ? { path, rule, transform: translation(box[0], box[1]) } : undefined;
}

function referenceBox(name: ReturnType<typeof boxName>, subject: Subject, scope: Scope): Box {
  if (name === 'view-box') return [0, 0, scope.width, scope.height];
  const onFill = name === 'fill-box' || name === 'content-box' || name === 'padding-box';
  return onFill ? subject.bounds() : scope.boundsOf(subject.content, 'stroke');
}

/** A length that is not valid is NaN, which spoils the path that it goes into. */
function measure(text: string | undefined, whole: number, { units }: Frame): number {
  return resolveLength(parseLength(text, units) ?? NaN, whole);
}

function traceShape(name: string, parts: string[], frame: Frame, scope: Scope): Path | undefined {
  const [first = ''] = parts;
  switch (name) {
    case 'circle':
    case 'ellipse':
      return traceEllipse(name === 'circle', first, frame);
    case 'inset':
    case 'rect':
    case 'xywh':
      return traceRectangle(name, first, frame);
    case 'polygon':
      return tracePolygon(parts, frame);
    case 'path':
      return readPathData(unquote(first), scope.resolution.budget);
    default:
      return undefined;
  }
}

function tracePolygon(points: string[], frame: Frame): Path {
  const path = new Path();
  for (const [x, y] of points.map((point) => splitList(point))) {
    path.lineTo(measure(x, frame.width, frame), measure(y, frame.height, frame));
  }
  return path.close();
}

function traceEllipse(isCircle: boolean, text: string, frame: Frame): Path | undefined {
  const { width, height } = frame;
  const [radii, at = 'center'] = text.toLowerCase().split(/\bat\s/);
  const center = parsePosition(at, frame.units);
  if (!center) return undefined;
  const x = resolveLength(center[0], width);
  const y = resolveLength(center[1], height);
  const radius = (word: string | undefined, whole: number, toSides: number[]): number => {
    if (word === undefined || word === 'closest-side') return Math.min(...toSides.map(Math.abs));
    return word === 'farthest-side' ? Math.max(...toSides.map(Math.abs)) : measure(word, whole, frame);
  };
  const [first, second] = splitList(radii);
  const across = [x, width - x];
  const down = [y, height - y];
  const diagonal = Math.hypot(width, height) / Math.SQRT2;
  if (isCircle) return new Path().circle(x, y, radius(first, diagonal, [...across, ...down]));
  return new Path().ellipse(x, y, radius(first, width, across), radius(second, height, down));
}

/** One to four values, spread over four sides or corners as CSS does. */
function spread(text: string): string[] {
  const [first, second = first, third = first, fourth = second] = splitList(text);
  return [first, second, third, fourth];
}

function traceRectangle(name: string, text: string, frame: Frame): Path {
  const { width, height } = frame;
  const [sides, round = '0'] = text.toLowerCase().split(/\sround\s/);
  const wholes = name === 'xywh' ? [width, height, width, height] : [height, width, height, width];
  const autos = [0, width, height, 0];
  const [a, b, c, d] = spread(sides).map((word, side) =>
    word === 'auto' ? autos[side] : measure(word, wholes[side], frame),
  );
  const [left, top, right, bottom] =
    name === 'inset' ? [d, a, width - b, height - c] : name === 'rect' ? [d, a, b, c] : [a, b, a + c, b + d];

  const [across, down = across] = round.split('/').map(spread);
  const corner = (at: number): CornerRadius => [measure(across[at], width, frame), measure(down[at], height, frame)];
  const radii = [corner(0), corner(1), corner(2), corner(3)] as const;
  return new Path().roundRect(left, top, Math.max(0, right - left), Math.max(0, bottom - top), radii);
}
