import type { Box } from '../../geometry/box.ts';
import type { Path } from '../../geometry/path.ts';
import { IDENTITY, type Transform } from '../../geometry/transform.ts';
import type { Scene } from '../../scene/scene.ts';
import { measuringWork, objectBounds, strokedBounds } from '../bounds.ts';
import { toScene } from '../draw.ts';
import type { Axis, Place } from '../hooks.ts';
import { type SourceElement, svgChildren } from '../parse/element.ts';
import { workOfAttributes } from '../rereading.ts';
import type { SourceFile } from '../source.ts';
import { type Length, parseLength, resolveLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import type { Painted, TreeNode } from '../tree.ts';
import { applyEffects, transformOf } from './effects.ts';
import { resolveElement } from './elements.ts';
import { fitPicture } from './image.ts';
import { type PaintContext, resolvePainted } from './paint.ts';
import { type PreparedFile, Resolution } from './resolution.ts';
import { shapePath } from './shapes.ts';
import { boxAt } from './viewport.ts';

/** What an element takes from the way that it was reached, apart from its style. */
export interface Surroundings {
  /** Of the nearest viewport, in its user units. */
  readonly width: number;
  readonly height: number;
  /** The `use` or the marked shape that `context-fill` and `context-stroke` refer to. */
  readonly context: PaintContext | undefined;
  /** Within a `clipPath`, only geometry counts. */
  readonly clipping: boolean;
}

/** A reference takes several times the stack of a child, so it counts as this many levels of nesting. */
const REFERENCE_DEPTH = 3;

/** Finding the miters of a stroke takes this many times as long as measuring its path. */
const STROKE_WORK = 8;

const CHILD_WORK = 8;

/** The place in the drawing at which an element is resolved. */
export class Scope implements Place, Surroundings {
  readonly resolution: Resolution;
  readonly source: SourceFile;
  readonly width: number;
  readonly height: number;
  readonly context: PaintContext | undefined;
  readonly clipping: boolean;
  /** What elements have been resolved to for this viewport. */
  readonly #shared: Map<SourceElement, { value: unknown; elements: number; work: number }>;

  constructor(resolution: Resolution, surroundings: Surroundings, outer?: Scope) {
    this.resolution = resolution;
    this.source = resolution.source;
    this.width = surroundings.width;
    this.height = surroundings.height;
    this.context = surroundings.context;
    this.clipping = surroundings.clipping;
    this.#shared = outer?.width === this.width && outer.height === this.height ? outer.#shared : new Map();
  }

  /** The scope within a viewport of this size. */
  within(width: number, height: number): Scope {
    return new Scope(this.resolution, { width, height, context: this.context, clipping: this.clipping }, this);
  }

  /** The scope of what a reference leads to. */
  through(context: PaintContext | undefined, clipping: boolean = false): Scope {
    return new Scope(this.resolution, { width: this.width, height: this.height, context, clipping }, this);
  }

  /** Runs `work` at this place, on the elements of another file. */
  inFile<Result>({ source, extras }: PreparedFile, work: (scope: Scope) => Result): Result {
    const resolution = new Resolution(source, extras);
    resolution.depth = this.resolution.depth;
    const result = work(new Scope(resolution, this));
    this.resolution.looseBlends += resolution.looseBlends;
    return result;
  }

  /** Whether elements are being drawn through a reference, and so perhaps more than once. */
  get isCopy(): boolean {
    return this.resolution.active.size > 0;
  }

  length(length: Length, axis: Axis): number {
    if (typeof length === 'number') return length;
    const { width, height } = this;
    return length(axis === 'x' ? width : axis === 'y' ? height : Math.hypot(width, height) / Math.SQRT2);
  }

  /**
   * The value of a length attribute. With no `axis` it is in `objectBoundingBox` units, where 100% is 1.
   * One that is missing or not valid gives `fallback`.
   */
  measure(text: string | undefined, fallback: string, style: Style, axis: Axis | undefined): number {
    const length = parseLength(text, style) ?? parseLength(fallback, style) ?? 0;
    return axis ? this.length(length, axis) : resolveLength(length, 1);
  }

  /** The box that the attributes `x`, `y`, `width` and `height` give, in user or `objectBoundingBox` units. */
  region(
    attribute: (name: string) => string | undefined,
    [start, size]: readonly [defaultStart: string, defaultSize: string],
    style: Style,
    inUserSpace: boolean,
  ): Box {
    const [x, y] = inUserSpace ? (['x', 'y'] as const) : [];
    return boxAt(
      this.measure(attribute('x'), start, style, x),
      this.measure(attribute('y'), start, style, y),
      this.measure(attribute('width'), size, style, x),
      this.measure(attribute('height'), size, style, y),
    );
  }

  /** The object or stroke bounding box of `node`. Each group around it may ask again, so each is charged. */
  boundsOf(node: TreeNode, of: 'object' | 'stroke'): Box {
    this.resolution.budget.spend(0, measuringWork(node, of) * (of === 'stroke' ? STROKE_WORK : 1));
    return of === 'stroke' ? strokedBounds(node) : objectBounds(node);
  }

  /** The SVG elements within `element`. Looking through them is charged, since each of its users may do so. */
  childrenOf(element: SourceElement): SourceElement[] {
    const children = svgChildren(element);
    const work = children.reduce((sum, child) => sum + workOfAttributes(child), element.children.length * CHILD_WORK);
    this.resolution.budget.spend(0, work);
    return children;
  }

  /** The element that `url` names, if it is one of `names`. Otherwise `from` is warned about. */
  findNamed(url: string, from: SourceElement, ...names: string[]): SourceElement | undefined {
    const element = this.source.find(url, from);
    if (!element || names.includes(element.name)) return element;
    this.source.warn(from, `refers to "${url}", which is a <${element.name}> and not a <${names.join('> or <')}>`);
    return undefined;
  }

  painted(element: SourceElement, style: Style, bounds: () => Box): Painted {
    return resolvePainted(element, style, bounds, this);
  }

  withEffects(element: SourceElement, style: Style, content: TreeNode): TreeNode | undefined {
    return applyEffects(element, style, content, this, this.resolution.looseBlends);
  }

  geometry(element: SourceElement): { path: Path; transform: Transform } | undefined {
    const style = this.source.styleOf(element);
    const path = shapePath(element, style, this);
    if (!path) return undefined;
    this.resolution.budget.spend(0, path.outline.end - path.outline.start);
    return { path, transform: transformOf(style, { kind: 'shape', outline: path.outline }, this) ?? IDENTITY };
  }

  /** What `element` draws, as `use` would draw it but with the style that it has where it stands. */
  resolve(element: SourceElement): TreeNode | undefined {
    const parent = this.source.styleOf(element.parent ?? element);
    return this.guard(element, () => resolveElement(element, parent, this.through(undefined)));
  }

  /** The external picture that an `feImage` links to, fitted to `box` by its `preserveAspectRatio`. */
  image(element: SourceElement, style: Style, box: Box): TreeNode | undefined {
    return fitPicture(element, style, box, this);
  }

  /** Runs `work` unless `element` is already being worked on, which would be a cycle. */
  guard<Result>(element: SourceElement, work: () => Result): Result | undefined {
    const { resolution } = this;
    if (resolution.active.has(element)) {
      this.source.warn(element, 'refers to itself, and the reference that closes the cycle was ignored');
      return undefined;
    }
    resolution.active.add(element);
    resolution.budget.check('nesting', (resolution.depth += REFERENCE_DEPTH));
    resolution.budget.spend(0, element.children.length);
    const result = work();
    resolution.depth -= REFERENCE_DEPTH;
    resolution.active.delete(element);
    return result;
  }

  /**
   * Runs `work` once for `element` and this viewport, and guards it against cycles. Where the result will be drawn
   * anew for each use, `drawnAgain` charges for it again, so that nested references cannot hide how much they draw.
   */
  share<Result>(element: SourceElement, drawnAgain: boolean, work: () => Result): Result | undefined {
    const { budget } = this.resolution;
    const known = this.#shared.get(element);
    if (known) {
      if (drawnAgain) budget.spend(known.elements, known.work);
      return known.value as Result;
    }
    const { elements: elementsBefore, work: workBefore } = budget;
    return this.guard(element, () => {
      const { looseBlends } = this.resolution;
      const value = work();
      this.resolution.looseBlends = looseBlends;
      this.#shared.set(element, { value, elements: budget.elements - elementsBefore, work: budget.work - workBefore });
      return value;
    });
  }

  toScene(node: TreeNode, transform?: Transform): Scene {
    return toScene(node, transform);
  }
}
