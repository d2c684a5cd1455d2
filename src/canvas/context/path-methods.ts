import { ellipseAt, sweepBetween } from '../../geometry/arc.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import { requireArguments, requireRadius, takeNumbers, toTransform } from './arguments.ts';
import { TracedPath } from './traced-path.ts';

/** Symbols keep what subclasses share out of the way of the properties that libraries put on a context. */
export const TRACE = Symbol('trace');
export const PLACEMENT = Symbol('placement');

type RadiusInit = number | DOMPointInit;

/** The calls that build a path, which a context and a `Path2D` have in common. */
export class PathMethods implements CanvasPath {
  readonly [TRACE] = new TracedPath();

  /** The transform for the points given now. Undefined while it flattens the plane, when they are ignored. */
  [PLACEMENT](): Transform | undefined {
    return IDENTITY;
  }

  closePath(): void {
    this[TRACE].close();
  }

  moveTo(x: number, y: number): void {
    const t = this[PLACEMENT]();
    if (t) this[TRACE].moveTo(t, x, y);
  }

  lineTo(x: number, y: number): void {
    const t = this[PLACEMENT]();
    if (t) this[TRACE].lineTo(t, x, y);
  }

  quadraticCurveTo(x1: number, y1: number, x: number, y: number): void {
    const t = this[PLACEMENT]();
    if (t) this[TRACE].quadTo(t, x1, y1, x, y);
  }

  bezierCurveTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const t = this[PLACEMENT]();
    if (t) this[TRACE].cubicTo(t, x1, y1, x2, y2, x, y);
  }

  arc(x: number, y: number, radius: number, start: number, end: number, counterclockwise: boolean = false): void {
    requireRadius(radius);
    const t = this[PLACEMENT]();
    if (t) this[TRACE].arc(t, x, y, radius, start, end, counterclockwise);
  }

  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): void {
    requireRadius(radius);
    const t = this[PLACEMENT]();
    if (t) this[TRACE].arcTo(t, x1, y1, x2, y2, radius);
  }

  ellipse(
    x: number,
    y: number,
    radiusX: number,
    radiusY: number,
    rotation: number,
    start: number,
    end: number,
    counterclockwise: boolean = false,
  ): void {
    requireRadius(Math.min(radiusX, radiusY));
    const t = this[PLACEMENT]();
    const sweep = sweepBetween(start, end, counterclockwise);
    if (t) this[TRACE].ellipse(t, ellipseAt(x, y, radiusX, radiusY, rotation), start, sweep);
  }

  rect(x: number, y: number, width: number, height: number): void {
    const t = this[PLACEMENT]();
    if (t) this[TRACE].rect(t, x, y, width, height);
  }

  roundRect(x: number, y: number, width: number, height: number, radii?: RadiusInit | Iterable<RadiusInit>): void;
  roundRect(...args: unknown[]): void {
    requireArguments('roundRect', args.length, 4);
    const [x, y, width, height] = args.slice(0, 4).map(Number);
    const [radii = 0] = args.slice(4);
    const list =
      radii && typeof radii === 'object' && Symbol.iterator in radii ? [...(radii as Iterable<unknown>)] : [radii];
    if (list.length < 1 || list.length > 4) throw new RangeError(`roundRect takes 1 to 4 radii, not ${list.length}`);
    const t = this[PLACEMENT]();
    if (!t || !Number.isFinite(x + y + width + height)) return;
    const corners = list.map(radiusPair);
    for (const pair of corners) {
      if (!pair.every(Number.isFinite)) return;
      if (Math.min(...pair) < 0) throw new RangeError(`The corner radius ${Math.min(...pair)} is negative`);
    }
    if (width === 0 || height === 0) return this[TRACE].rect(t, x, y, width, height);
    const [a, b = a, c = a, d = b] = corners;
    this[TRACE].add(
      t,
      new Path().roundRect(x, y, width, height, [a, b, c, d]).moveTo(Math.min(x, x + width), Math.min(y, y + height)),
    );
  }

  static {
    takeNumbers(this.prototype, {
      moveTo: 2,
      lineTo: 2,
      quadraticCurveTo: 4,
      bezierCurveTo: 6,
      arc: 5,
      arcTo: 5,
      ellipse: 7,
      rect: 4,
    });
  }
}

function radiusPair(radius: unknown): [x: number, y: number] {
  if (typeof radius !== 'object' && radius !== undefined) return [Number(radius), Number(radius)];
  const { x = 0, y = 0 } = (radius ?? {}) as Record<string, unknown>;
  return [Number(x), Number(y)];
}

/**
 * The `Path2D` of Canvas 2D, for Node and for paths that are made before a context exists.
 *
 * ```ts
 * context.fill(new Path2D('M10 10h80v80z'));
 * ```
 */
export class Path2D extends PathMethods {
  /** Starts as a copy of another path, or from SVG path data. */
  constructor(source?: Path2D | Path | string) {
    super();
    if (source === undefined) return;
    const path = source instanceof Path2D ? source[TRACE].path : source;
    this[TRACE].add(IDENTITY, path instanceof Path ? path : Path.parse(path));
  }

  addPath(path: Path2D, transform?: DOMMatrix2DInit): void {
    const source = pathOf(path);
    const placement = toTransform(transform);
    if (placement) this[TRACE].add(placement, source);
  }
}

/** The contents of an argument that should be a `Path2D`: this one, or the browser's once it is being recorded. */
export function pathOf(path: unknown): Path {
  const trace = (path as Partial<PathMethods> | null | undefined)?.[TRACE];
  if (trace) return trace.path;
  if (globalThis.Path2D && path instanceof globalThis.Path2D) {
    throw new TypeError(
      "A Path2D from before createContext cannot be read; make it afterwards, or import Path2D from 'tilewright/canvas'",
    );
  }
  throw new TypeError(`${String(path)} is not a Path2D`);
}
