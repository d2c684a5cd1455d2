import { IDENTITY, multiply, rotation, type Transform } from '../../geometry/transform.ts';
import { requireArguments, takeNumbers, toSingle, toTransform } from './arguments.ts';
import { STATE } from './attributes.ts';
import { PathMethods, PLACEMENT } from './path-methods.ts';
import { toMatrix } from './platform.ts';
import { type DrawingState, initialState } from './state.ts';

export const SAVED = Symbol('saved');

/** The calls of a context that change its state and draw nothing. */
export class StateMethods extends PathMethods implements CanvasTransform {
  [STATE] = initialState();
  readonly [SAVED]: DrawingState[] = [];

  override [PLACEMENT](): Transform | undefined {
    return this[STATE].flat ? undefined : this[STATE].transform;
  }

  save(): void {
    this[SAVED].push(this[STATE]);
    this[STATE] = { ...this[STATE] };
  }

  restore(): void {
    this[STATE] = this[SAVED].pop() ?? this[STATE];
  }

  translate(x: number, y: number): void {
    this.#apply([1, 0, 0, 1, x, y]);
  }

  scale(x: number, y: number): void {
    this.#apply([x, 0, 0, y, 0, 0]);
  }

  rotate(radians: number): void {
    this.#apply(rotation(radians));
  }

  transform(a: number, b: number, c: number, d: number, e: number, f: number): void {
    this.#apply([a, b, c, d, e, f]);
  }

  setTransform(a: number, b: number, c: number, d: number, e: number, f: number): void;
  setTransform(transform?: DOMMatrix2DInit): void;
  setTransform(...args: unknown[]): void {
    if (args.length > 1) requireArguments('setTransform', args.length, 6);
    const [a, b, c, d, e, f] = args.length > 1 ? args.map(Number) : [];
    const transform = toTransform(args.length > 1 ? { a, b, c, d, e, f } : (args[0] as DOMMatrix2DInit));
    if (transform) this.#setTransform(transform);
  }

  resetTransform(): void {
    this.#setTransform(IDENTITY);
  }

  /** Where the platform has no DOMMatrix, as in Node, the result has only the entries of one. */
  getTransform(): DOMMatrix {
    return toMatrix(this[STATE].transform);
  }

  setLineDash(segments: Iterable<number>): void {
    if (typeof segments !== 'object') throw new TypeError(`setLineDash takes an array, not ${String(segments)}`);
    const dash = [...segments].map(Number);
    if (!dash.every((length) => length >= 0 && length < Infinity)) return;
    this[STATE].lineDash = (dash.length % 2 === 0 ? dash : [...dash, ...dash]).map(toSingle);
  }

  getLineDash(): number[] {
    return [...this[STATE].lineDash];
  }

  #apply(transform: Transform): void {
    this.#setTransform(multiply(this[STATE].transform, transform));
  }

  #setTransform(t: Transform): void {
    const determinant = t[0] * t[3] - t[1] * t[2];
    this[STATE].transform = isIdentity(t) ? IDENTITY : t;
    this[STATE].flat = determinant === 0 || !Number.isFinite(determinant + t[4] + t[5]);
  }

  static {
    takeNumbers(this.prototype, { translate: 2, scale: 2, rotate: 1, transform: 6 });
  }
}

const isIdentity = (t: Transform): boolean => t.every((entry, index) => entry === IDENTITY[index]);
