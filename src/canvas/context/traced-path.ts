import { cornerArc, sweepBetween, TURN } from '../../geometry/arc.ts';
import { LINE, pointsOf } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, invert, multiply, type Transform, transformPoint } from '../../geometry/transform.ts';

/** A whole circle or a rectangle that is all there is to a path, in the space that `transform` maps to the canvas. */
export type LoneShape = { readonly x: number; readonly y: number; readonly transform: Transform } & (
  | {
      readonly kind: 'circle';
      readonly radius: number;
      readonly start: number;
      readonly sweep: number;
      closed: boolean;
    }
  | { readonly kind: 'rect'; readonly width: number; readonly height: number }
);

/**
 * A path built as Canvas 2D builds one: each point is moved by the transform that holds when it is given. A lone shape
 * is traced only if something needs its outline, since a scene fills circles and rectangles without one.
 */
export class TracedPath {
  #path: Path | undefined;
  #lone: LoneShape | undefined;
  /** Whether the path holds more than moves. */
  #drawn = false;

  get lone(): LoneShape | undefined {
    return this.#lone;
  }

  get path(): Path {
    const path = (this.#path ??= new Path());
    const lone = this.#lone;
    this.#lone = undefined;
    if (lone?.kind === 'rect') path.addPath(new Path().rect(lone.x, lone.y, lone.width, lone.height), lone.transform);
    else if (lone) {
      const { x, y, radius, start, sweep } = lone;
      path.addArc({ ellipse: multiply(lone.transform, [radius, 0, 0, radius, x, y]), start, sweep });
      if (lone.closed) path.close();
    }
    return path;
  }

  clear(): void {
    this.#path = this.#lone = undefined;
    this.#drawn = false;
  }

  close(): void {
    if (this.#lone?.kind === 'circle') this.#lone.closed = true;
    else if (this.#path && isLoneDot(this.#path)) this.clear();
    else if (this.#path) this.#extend().close();
  }

  rect(t: Transform, x: number, y: number, width: number, height: number): void {
    if (this.#drawn) return this.add(t, new Path().rect(x, y, width, height));
    this.#lone = { kind: 'rect', x, y, transform: t, width, height };
    this.#drawn = true;
  }

  moveTo(t: Transform, x: number, y: number): void {
    this.path.moveTo(mapX(t, x, y), mapY(t, x, y));
  }

  lineTo(t: Transform, x: number, y: number): void {
    const path = this.#extend();
    if (path.isEmpty) this.moveTo(t, x, y);
    path.lineTo(mapX(t, x, y), mapY(t, x, y));
  }

  quadTo(t: Transform, x1: number, y1: number, x: number, y: number): void {
    this.#extend().quadTo(mapX(t, x1, y1), mapY(t, x1, y1), mapX(t, x, y), mapY(t, x, y));
  }

  cubicTo(t: Transform, x1: number, y1: number, x2: number, y2: number, x: number, y: number): void {
    const path = this.#extend();
    path.cubicTo(mapX(t, x1, y1), mapY(t, x1, y1), mapX(t, x2, y2), mapY(t, x2, y2), mapX(t, x, y), mapY(t, x, y));
  }

  arc(t: Transform, x: number, y: number, radius: number, start: number, end: number, backward: boolean): void {
    const sweep = sweepBetween(start, end, backward);
    if (this.#drawn || Math.abs(sweep) !== TURN) return this.ellipse(t, [radius, 0, 0, radius, x, y], start, sweep);
    this.#lone = { kind: 'circle', x, y, transform: t, radius, start, sweep, closed: false };
    this.#drawn = true;
  }

  ellipse(t: Transform, ellipse: Transform, start: number, sweep: number): void {
    if (sweep === 0) this.lineTo(t, ...transformPoint(ellipse, Math.cos(start), Math.sin(start)));
    else this.#extend().addArc({ ellipse: multiply(t, ellipse), start, sweep });
  }

  arcTo(t: Transform, x1: number, y1: number, x2: number, y2: number, radius: number): void {
    const from = this.path.currentPoint;
    if (!from) return this.moveTo(t, x1, y1);
    const arc = cornerArc(transformPoint(invert(t) ?? IDENTITY, ...from), [x1, y1], [x2, y2], radius);
    if (arc) this.ellipse(t, arc.ellipse, arc.start, arc.sweep);
    else this.lineTo(t, x1, y1);
  }

  add(t: Transform, path: Path): void {
    this.#extend().addPath(path, t);
  }

  #extend(): Path {
    this.#drawn = true;
    return this.path;
  }
}

/** Whether all the points of a path are one. Chromium strokes no caps for such a path. */
export function isOnePoint({ outline: { data, start, end } }: Path): boolean {
  for (let at = start; at < end;) {
    for (let points = pointsOf(data[at++]); points > 0; points--, at += 2) {
      if (data[at] !== data[start + 1] || data[at + 1] !== data[start + 2]) return false;
    }
  }
  return true;
}

/** Whether a path is one line of no length. Chromium empties such a path when it is closed. */
export function isLoneDot(path: Path): boolean {
  const { data, start, end } = path.outline;
  return end - start === 6 && data[start + 3] === LINE && isOnePoint(path);
}

const mapX = (t: Transform, x: number, y: number): number => t[0] * x + t[2] * y + t[4];

const mapY = (t: Transform, x: number, y: number): number => t[1] * x + t[3] * y + t[5];
