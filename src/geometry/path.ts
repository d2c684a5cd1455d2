import { type Arc, centerArc, cornerArc, ellipseAt, sweepBetween, traceArc, TURN } from './arc.ts';
import { outlineBounds } from './bounds.ts';
import type { Box } from './box.ts';
import { CLOSE, CUBIC, LINE, MOVE, type Outline, type Outlined, pointsOf, QUAD } from './outline.ts';
import { type PathDataError, scanPathData } from './path-data.ts';
import { IDENTITY, type Transform, transformPoint } from './transform.ts';

/** One radius, or a horizontal and a vertical one. */
export type CornerRadius = number | readonly [x: number, y: number];

/** One radius for all corners, or four: top left, top right, bottom right, bottom left. */
export type CornerRadii = CornerRadius | readonly [CornerRadius, CornerRadius, CornerRadius, CornerRadius];

/** Paths are written into shared arrays of this many doubles. A long path gets an array of its own. */
const SLAB_LENGTH = 1 << 15;
const LONG_PATH = SLAB_LENGTH / 4;

let slab = new Float64Array(SLAB_LENGTH);
let slabUsed = 0;

/**
 * A shape made of lines and curves. A path only grows, so adding to one does not change what was drawn with it before.
 *
 * ```ts
 * const flag = new Path().moveTo(0, 0).lineTo(40, 10).lineTo(0, 20).close();
 * const heart = Path.parse('M10 30a20 20 0 0 1 40 0a20 20 0 0 1 40 0q0 30-40 60q-40-30-40-60z');
 * ```
 */
export class Path {
  #data: Float64Array = slab;
  #start = 0;
  #end = 0;
  #steps = 0;
  /** The end of the room in `#data` that belongs to this path. */
  #limit = 0;
  /** Where the MOVE of the last subpath is, counted from `#start`. */
  #subpath = 0;
  /** Whether a segment may follow without a new MOVE. */
  #open = false;
  #outline: Outline | undefined;

  /** Reads SVG path data. As in browsers, what precedes an error is kept; `onError` is told of the error. */
  static parse(data: string, onError?: (error: PathDataError) => void): Path {
    const path = new Path();
    const error = scanPathData(data, path);
    if (error) onError?.(error);
    return path;
  }

  /** The contents so far. It is the same object until the path changes. */
  get outline(): Outline {
    return (this.#outline ??= { data: this.#data, start: this.#start, end: this.#end, steps: this.#steps, slot: 0 });
  }

  /** @internal As `outline.steps`. */
  get steps(): number {
    return this.#steps;
  }

  get isEmpty(): boolean {
    return this.#end === this.#start;
  }

  /** Where the next segment would start. An empty path has no such point. */
  get currentPoint(): [x: number, y: number] | undefined {
    if (this.isEmpty) return undefined;
    const at = this.#open ? this.#end - 2 : this.#start + this.#subpath + 1;
    return [this.#data[at], this.#data[at + 1]];
  }

  /** The smallest box around the path, or around its image under `transform`. */
  bounds(transform?: Transform): Box {
    return outlineBounds(this.outline, transform);
  }

  /** Starts a subpath. */
  moveTo(x: number, y: number): this {
    this.#subpath = this.#end - this.#start;
    this.#open = true;
    return this.#appendPoint(MOVE, x, y);
  }

  /** Adds a line. On an empty path it only starts a subpath, as in Canvas. */
  lineTo(x: number, y: number): this {
    if (!this.#open) {
      if (this.isEmpty) return this.moveTo(x, y);
      this.#reopen(x, y);
    }
    return this.#appendPoint(LINE, x, y);
  }

  /** Adds a quadratic Bézier curve. */
  quadTo(x1: number, y1: number, x: number, y: number): this {
    if (!this.#open) this.#reopen(x1, y1);
    const at = this.#claim(5);
    const data = this.#data;
    data[at] = QUAD;
    data[at + 1] = x1;
    data[at + 2] = y1;
    data[at + 3] = x;
    data[at + 4] = y;
    return this;
  }

  /** Adds a cubic Bézier curve. */
  cubicTo(x1: number, y1: number, x2: number, y2: number, x: number, y: number): this {
    if (!this.#open) this.#reopen(x1, y1);
    const at = this.#claim(7);
    const data = this.#data;
    data[at] = CUBIC;
    data[at + 1] = x1;
    data[at + 2] = y1;
    data[at + 3] = x2;
    data[at + 4] = y2;
    data[at + 5] = x;
    data[at + 6] = y;
    return this;
  }

  /** Joins the subpath to its start. A segment that follows begins a new subpath there. */
  close(): this {
    if (!this.#open) return this;
    const at = this.#claim(1, 0);
    this.#data[at] = CLOSE;
    this.#open = false;
    return this;
  }

  /** Adds a closed rectangle, clockwise from (x, y). */
  rect(x: number, y: number, width: number, height: number): this {
    const right = x + width;
    const bottom = y + height;
    return this.moveTo(x, y).lineTo(right, y).lineTo(right, bottom).lineTo(x, bottom).close();
  }

  /** Adds a closed rectangle with round corners. Radii that do not fit shrink together, as in CSS. */
  roundRect(x: number, y: number, width: number, height: number, radii: CornerRadii): this {
    const corners = typeof radii !== 'number' && radii.length === 4 ? radii : [radii, radii, radii, radii];
    const [a, b, c, d] = corners.map((radius) => (typeof radius === 'number' ? [radius, radius] : radius));
    const longestX = Math.max(a[0] + b[0], c[0] + d[0]);
    const longestY = Math.max(a[1] + d[1], b[1] + c[1]);
    if (!(longestX > 0 && longestY > 0)) return this.rect(x, y, width, height);
    const fit = Math.min(1, Math.abs(width) / longestX, Math.abs(height) / longestY);
    const scaleX = fit * Math.sign(width);
    const scaleY = fit * Math.sign(height);
    return this.moveTo(x + a[0] * scaleX, y)
      .#corner(x + width, y, -b[0] * scaleX, 0, 0, b[1] * scaleY)
      .#corner(x + width, y + height, 0, -c[1] * scaleY, -c[0] * scaleX, 0)
      .#corner(x, y + height, d[0] * scaleX, 0, 0, -d[1] * scaleY)
      .#corner(x, y, 0, a[1] * scaleY, a[0] * scaleX, 0)
      .close();
  }

  /** Adds a closed circle, clockwise from its rightmost point. */
  circle(x: number, y: number, radius: number): this {
    return this.ellipse(x, y, radius, radius);
  }

  /** Adds a closed ellipse, turned by `rotation` radians. For a part of one, see `addArc`. */
  ellipse(x: number, y: number, radiusX: number, radiusY: number, rotation: number = 0): this {
    const ellipse = ellipseAt(x, y, radiusX, radiusY, rotation);
    const startX = x + ellipse[0];
    const startY = y + ellipse[1];
    traceArc(this.moveTo(startX, startY), { ellipse, start: 0, sweep: TURN }, startX, startY);
    return this.close();
  }

  /** Adds a line to the start of a circular arc, then the arc, as Canvas does. Angles are in radians. */
  arc(x: number, y: number, radius: number, start: number, end: number, counterclockwise: boolean = false): this {
    const sweep = sweepBetween(start, end, counterclockwise);
    return this.addArc({ ellipse: [radius, 0, 0, radius, x, y], start, sweep });
  }

  /** Heads for (x1, y1) and turns there towards (x2, y2) in an arc of `radius`, as Canvas does. */
  arcTo(x1: number, y1: number, x2: number, y2: number, radius: number): this {
    const from = this.currentPoint;
    const arc = from && cornerArc(from, [x1, y1], [x2, y2], radius);
    return arc ? this.addArc(arc) : this.lineTo(x1, y1);
  }

  /** Adds an arc that ends at (x, y), as SVG's `A` command does. */
  svgArc(
    radiusX: number,
    radiusY: number,
    degrees: number,
    large: boolean,
    clockwise: boolean,
    x: number,
    y: number,
  ): this {
    const from = this.currentPoint;
    const rotation = (degrees * TURN) / 360;
    const arc =
      from &&
      centerArc({
        from,
        to: [x, y],
        radiusX: Math.abs(radiusX),
        radiusY: Math.abs(radiusY),
        rotation,
        large,
        clockwise,
      });
    if (!arc) return this.lineTo(x, y);
    traceArc(this, arc, x, y);
    return this;
  }

  /** Adds a line to the start of an arc of any ellipse, then the arc. */
  addArc(arc: Arc): this {
    const { ellipse, start, sweep } = arc;
    const end = Math.abs(sweep) === TURN ? start : start + sweep;
    this.#reach(...transformPoint(ellipse, Math.cos(start), Math.sin(start)));
    if (sweep !== 0) traceArc(this, arc, ...transformPoint(ellipse, Math.cos(end), Math.sin(end)));
    return this;
  }

  /** Adds the subpaths of `path`, moved by `transform`. */
  addPath(path: Outlined, transform: Transform = IDENTITY): this {
    const { data: source, start, end, steps } = path.outline;
    let to = this.#claim(end - start, steps);
    const data = this.#data;
    const [a, b, c, d, e, f] = transform;
    for (let from = start; from < end;) {
      if (source[from] === MOVE) this.#subpath = to - this.#start;
      const command = (data[to++] = source[from++]);
      this.#open = command !== CLOSE;
      for (let points = pointsOf(command); points > 0; points--) {
        const x = source[from++];
        const y = source[from++];
        data[to++] = a * x + c * y + e;
        data[to++] = b * x + d * y + f;
      }
    }
    return this;
  }

  /** @internal Adds a line or a curve to a path that is not empty. In an array, its points need no boxing on the way. */
  addSegment(command: number, points: Float64Array): void {
    if (!this.#open) this.#reopen(points[0], points[1]);
    const count = 2 * pointsOf(command);
    const at = this.#claim(1 + count);
    const data = this.#data;
    data[at] = command;
    for (let index = 0; index < count; index++) data[at + 1 + index] = points[index];
  }

  /** Rounds the corner at (x, y) with a quarter ellipse. Both ends are given relative to the corner. */
  #corner(x: number, y: number, fromX: number, fromY: number, toX: number, toY: number): this {
    if (fromX + fromY === 0 || toX + toY === 0) return this.#reach(x, y);
    const ellipse: Transform = [-toX, -toY, -fromX, -fromY, x + fromX + toX, y + fromY + toY];
    traceArc(this.#reach(x + fromX, y + fromY), { ellipse, start: 0, sweep: TURN / 4 }, x + toX, y + toY);
    return this;
  }

  /** A line to (x, y), unless the path is there but for rounding: so short a line would have a random direction. */
  #reach(x: number, y: number): this {
    if (!this.#open) return this.lineTo(x, y);
    const gap = Math.abs(x - this.#data[this.#end - 2]) + Math.abs(y - this.#data[this.#end - 1]);
    return gap <= 1e-13 * (Math.abs(x) + Math.abs(y)) ? this : this.lineTo(x, y);
  }

  /** Starts a subpath where the closed one began, or at (x, y) if there is none. */
  #reopen(x: number, y: number): void {
    this.moveTo(...(this.currentPoint ?? [x, y]));
  }

  #appendPoint(command: number, x: number, y: number): this {
    const at = this.#claim(3);
    const data = this.#data;
    data[at] = command;
    data[at + 1] = x;
    data[at + 2] = y;
    return this;
  }

  /** Lengthens the path by `count` doubles and returns where they go. It may replace `#data`. */
  #claim(count: number, steps: number = 1): number {
    this.#steps += steps;
    if (this.#end + count > this.#limit) this.#grow(count);
    this.#outline = undefined;
    return (this.#end += count) - count;
  }

  /** The last path in the slab grows in place. Any other moves, and leaves its old contents to earlier outlines. */
  #grow(count: number): void {
    if (this.#data === slab && this.#limit === slabUsed && this.#end + count <= SLAB_LENGTH) {
      this.#limit = slabUsed = this.#end + count;
      return;
    }
    const length = this.#end - this.#start;
    const room = 2 * length + count;
    const contents = length > 0 ? this.#data.subarray(this.#start, this.#end) : undefined;
    if (room > LONG_PATH) {
      this.#data = new Float64Array(room);
      this.#start = 0;
    } else {
      if (slabUsed + room > SLAB_LENGTH) {
        slab = new Float64Array(SLAB_LENGTH);
        slabUsed = 0;
      }
      this.#data = slab;
      this.#start = slabUsed;
      slabUsed += room;
    }
    if (contents) this.#data.set(contents, this.#start);
    this.#end = this.#start + length;
    this.#limit = this.#start + room;
  }
}
