import { transformBox } from '../../geometry/box.ts';
import { Path } from '../../geometry/path.ts';
import { IDENTITY, invert, keepsAxes } from '../../geometry/transform.ts';
import { BLACK } from '../../image/color.ts';
import type { Pixels } from '../../image/pixels.ts';
import type { Paint } from '../../scene/paint.ts';
import type { StrokeStyle } from '../../scene/style.ts';
import { finiteNumbers, requireArguments, requireRadius, takeNumbers, toFillRule } from './arguments.ts';
import { STATE, withAttributes } from './attributes.ts';
import { narrowClip } from './clip.ts';
import { isInFill, isInStroke } from './hit-tests.ts';
import { blankImageData, boxOfRect, drawImage, getImageData, putImageData } from './image-methods.ts';
import { type ImageSource, pixelsOf } from './image-source.ts';
import { hides, paintDot, paintShape, pathBytes, penOf, samplingOf } from './painter.ts';
import { type Path2D, pathOf, TRACE } from './path-methods.ts';
import { SAVED, StateMethods } from './state-methods.ts';
import { initialState } from './state.ts';
import { CanvasGradient, CanvasPattern, paintOf } from './styles.ts';
import type { Surface } from './surface.ts';
import { isLoneDot, isOnePoint, type LoneShape } from './traced-path.ts';
import type { Typesetter } from './typesetter.ts';

type PathArgument = Path2D | globalThis.Path2D;

type Rect = [x: number, y: number, width: number, height: number];

/**
 * `CanvasRenderingContext2D` on a Scene. Get one from `createContext` in a browser, or `createCanvas` in Node.
 * Its methods and attributes are those of the HTML standard.
 */
export class Context2D<Canvas = HTMLCanvasElement>
  extends withAttributes(StateMethods)
  implements Omit<CanvasRenderingContext2D, 'canvas'>
{
  readonly canvas: Canvas;
  readonly #surface: Surface;
  readonly #typesetter: Typesetter;

  /** @internal */
  constructor(canvas: Canvas, surface: Surface, typesetter: Typesetter) {
    super();
    this.canvas = canvas;
    this.#surface = surface;
    this.#typesetter = typesetter;
  }

  reset(): void {
    this[STATE] = initialState();
    this[SAVED].length = 0;
    this[TRACE].clear();
    this.#surface.replace();
  }

  /** The picture is held in ordinary memory, so it is never lost. */
  isContextLost(): boolean {
    return false;
  }

  getContextAttributes(): CanvasRenderingContext2DSettings {
    return { alpha: true, colorSpace: 'srgb', desynchronized: false, willReadFrequently: false };
  }

  beginPath(): void {
    this[TRACE].clear();
  }

  fill(rule?: CanvasFillRule): void;
  fill(path: PathArgument, rule?: CanvasFillRule): void;
  fill(first?: unknown, second?: unknown): void {
    const state = this[STATE];
    const given = typeof first === 'object' || second !== undefined;
    const rule = toFillRule(given ? second : first);
    const lone = given ? undefined : this[TRACE].lone;
    if (lone?.kind === 'circle' && paintDot(this.#surface, state, lone.transform, lone.x, lone.y, lone.radius)) return;
    if (lone) return this.#fillLone(lone);
    const path = given ? pathOf(first) : this[TRACE].path;
    if (path.isEmpty || isLoneDot(path)) return;
    paintShape(
      this.#surface,
      state,
      this.#fillPaint(),
      given ? state.transform : IDENTITY,
      pathBytes(path),
      (scene, paint, options) => scene.fill(path, paint, Object.assign(options, { rule })),
    );
  }

  stroke(path?: PathArgument): void {
    this.#stroke(path === undefined ? this.#pathInUserSpace() : pathOf(path));
  }

  clip(rule?: CanvasFillRule): void;
  clip(path: PathArgument, rule?: CanvasFillRule): void;
  clip(first?: unknown, second?: unknown): void {
    const state = this[STATE];
    const given = typeof first === 'object' || second !== undefined;
    const rule = toFillRule(given ? second : first);
    const path = given ? new Path().addPath(pathOf(first), state.transform) : new Path().addPath(this[TRACE].path);
    if (!state.flat) state.clip = narrowClip(state.clip, path, rule);
  }

  isPointInPath(x: number, y: number, rule?: CanvasFillRule): boolean;
  isPointInPath(path: PathArgument, x: number, y: number, rule?: CanvasFillRule): boolean;
  isPointInPath(...args: unknown[]): boolean {
    requireArguments('isPointInPath', args.length, 2);
    const { transform, flat } = this[STATE];
    const given = args.length > 3 || (args.length === 3 && args[0] instanceof Object);
    const path = given ? pathOf(args.shift()) : this[TRACE].path;
    const rule = toFillRule(args[2]);
    return !flat && isInFill(path, given ? transform : IDENTITY, rule, Number(args[0]), Number(args[1]));
  }

  isPointInStroke(x: number, y: number): boolean;
  isPointInStroke(path: PathArgument, x: number, y: number): boolean;
  isPointInStroke(...args: unknown[]): boolean {
    requireArguments('isPointInStroke', args.length, 2);
    const state = this[STATE];
    const path = args.length > 2 ? pathOf(args.shift()) : this.#pathInUserSpace();
    return !state.flat && isInStroke(path, state, Number(args[0]), Number(args[1]));
  }

  clearRect(x: number, y: number, width: number, height: number): void {
    const { clip, transform, flat } = this[STATE];
    if (flat) return;
    if (this.#coversCanvas(x, y, width, height)) return this.#surface.replace();
    // Hard edges, as in browsers, leave no faint frame where a fractional rectangle is cleared.
    const options = { transform, operator: 'destination-out', antialias: false } as const;
    this.#surface.open(clip, 0).fillRect(x, y, width, height, BLACK, options);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    const state = this[STATE];
    if (width === 0 && height === 0) return;
    if (hides(state, this.#fillPaint()) && this.#coversCanvas(x, y, width, height)) this.#surface.replace();
    this.#fillLone({ kind: 'rect', x, y, transform: state.transform, width, height });
  }

  strokeRect(x: number, y: number, width: number, height: number): void {
    if (width !== 0 && height !== 0)
      this.#stroke(new Path().rect(Math.min(x, x + width), Math.min(y, y + height), Math.abs(width), Math.abs(height)));
    else if (width !== height)
      this.#stroke(
        new Path()
          .moveTo(x, y)
          .lineTo(x + width, y + height)
          .close(),
      );
  }

  fillText(text: string, x: number, y: number, maxWidth?: number): void;
  fillText(...args: unknown[]): void {
    this.#drawText('fillText', args, this.#fillPaint(), undefined);
  }

  strokeText(text: string, x: number, y: number, maxWidth?: number): void;
  strokeText(...args: unknown[]): void {
    this.#drawText('strokeText', args, this.#strokePaint(), penOf(this[STATE]));
  }

  measureText(text: string): TextMetrics;
  measureText(...args: unknown[]): TextMetrics {
    requireArguments('measureText', args.length, 1);
    return this.#typesetter.measure(String(args[0]), this[STATE]);
  }

  drawImage(image: ImageSource, ...args: [x: number, y: number] | Rect | [...Rect, ...Rect]): void {
    drawImage(this.#surface, this[STATE], image, args);
  }

  createImageData(
    ...args: [width: number, height: number, settings?: ImageDataSettings] | [like: ImageData]
  ): ImageData {
    const [width, height] = args.length === 1 ? [args[0].width, args[0].height] : args;
    return blankImageData('createImageData', width, height);
  }

  getImageData(...args: [...Rect, settings?: ImageDataSettings]): ImageData {
    return getImageData(this.#surface, args);
  }

  putImageData(image: Pixels, ...args: [x: number, y: number] | [x: number, y: number, ...dirty: Rect]): void {
    putImageData(this.#surface, image, args);
  }

  createLinearGradient(x0: number, y0: number, x1: number, y1: number): CanvasGradient {
    const [a, b, c, d] = finiteNumbers('createLinearGradient', x0, y0, x1, y1);
    return new CanvasGradient({ kind: 'linear', from: [a, b], to: [c, d], stops: [] });
  }

  createRadialGradient(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number): CanvasGradient {
    const [a, b, c, d, e, f] = finiteNumbers('createRadialGradient', x0, y0, r0, x1, y1, r1);
    requireRadius(Math.min(c, f));
    return new CanvasGradient({ kind: 'radial', from: [a, b, c], to: [d, e, f], stops: [] });
  }

  createConicGradient(angle: number, x: number, y: number): CanvasGradient {
    const [startAngle, centerX, centerY] = finiteNumbers('createConicGradient', angle, x, y);
    return new CanvasGradient({ kind: 'conic', center: [centerX, centerY], startAngle, stops: [] });
  }

  createPattern(image: ImageSource, repetition: string | null): CanvasPattern | null {
    if (repetition !== null && !/^(|repeat|repeat-x|repeat-y|no-repeat)$/.test(repetition)) {
      throw new DOMException(`"${repetition}" is not repeat, repeat-x, repeat-y or no-repeat`, 'SyntaxError');
    }
    const pixels = pixelsOf(image);
    return pixels ? new CanvasPattern(pixels, repetition || 'repeat') : null;
  }

  /** Outlines the path if `element` has the focus. */
  drawFocusIfNeeded(...args: [element: Element] | [path: PathArgument, element: Element]): void {
    const element = args.length === 1 ? args[0] : args[1];
    if (element.ownerDocument.activeElement !== element) return;
    const { clip, transform } = this[STATE];
    const path = args.length === 1 ? this[TRACE].path : new Path().addPath(pathOf(args[0]), transform);
    this.#surface.open(clip, pathBytes(path)).stroke(path, 'white', { width: 4, join: 'round' });
    this.#surface.open(clip, 0).stroke(path, BLACK, { width: 2, join: 'round' });
  }

  #fillPaint(): Paint {
    return paintOf(this[STATE].fillStyle, samplingOf(this[STATE]));
  }

  #strokePaint(): Paint {
    return paintOf(this[STATE].strokeStyle, samplingOf(this[STATE]));
  }

  #fillLone(shape: LoneShape): void {
    paintShape(this.#surface, this[STATE], this.#fillPaint(), shape.transform, 0, (scene, paint, options) =>
      shape.kind === 'circle'
        ? scene.fillCircle(shape.x, shape.y, shape.radius, paint, options)
        : scene.fillRect(shape.x, shape.y, shape.width, shape.height, paint, options),
    );
  }

  #stroke(path: Path): void {
    const state = this[STATE];
    if (isOnePoint(path)) return;
    paintShape(this.#surface, state, this.#strokePaint(), state.transform, pathBytes(path), (scene, paint, options) =>
      scene.stroke(path, paint, Object.assign(options, penOf(state))),
    );
  }

  #drawText(method: string, args: readonly unknown[], paint: Paint, pen: StrokeStyle | undefined): void {
    requireArguments(method, args.length, 3);
    const state = this[STATE];
    const numbers = args.slice(1, args[3] === undefined ? 3 : 4).map(Number);
    const [x, y, maxWidth = Infinity] = numbers;
    if (state.flat || !numbers.every(Number.isFinite) || maxWidth <= 0) return;
    const shape = this.#typesetter.shape({ text: String(args[0]), x, y, maxWidth, pen }, state, this.#surface.size);
    if (shape) paintShape(this.#surface, state, paint, shape.transform, shape.bytes, shape.draw);
  }

  /** The current path is kept in canvas pixels, but a pen has its shape in the present user space. */
  #pathInUserSpace(): Path {
    const { transform } = this[STATE];
    const { path } = this[TRACE];
    return transform === IDENTITY ? path : new Path().addPath(path, invert(transform));
  }

  #coversCanvas(...rect: Rect): boolean {
    const { clip, transform, flat } = this[STATE];
    if (clip || flat || !keepsAxes(transform)) return false;
    const [left, top, right, bottom] = transformBox(transform, boxOfRect(...rect));
    return left <= 0 && top <= 0 && right >= this.#surface.size.width && bottom >= this.#surface.size.height;
  }

  static {
    takeNumbers(this.prototype, { clearRect: 4, fillRect: 4, strokeRect: 4 });
  }
}
