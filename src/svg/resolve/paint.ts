/** Fills and strokes. */
import { type Box, NOWHERE } from '../../geometry/box.ts';
import { BLACK } from '../../image/color.ts';
import type { Paint } from '../../scene/paint.ts';
import type { SourceElement } from '../parse/element.ts';
import type { PaintLink, PaintValue } from '../style/graphics-properties.ts';
import type { Style } from '../style/style.ts';
import { type Fill, type OpenGroup, type Painted, type Stroke, type TreeNode, group } from '../tree.ts';
import { GRADIENT_NAMES, resolveGradient } from './gradient.ts';
import { resolvePattern } from './pattern.ts';
import type { Scope } from './scope.ts';

type ContextKeyword = 'context-fill' | 'context-stroke';

/** The element whose paints `context-fill` and `context-stroke` stand for. */
export class PaintContext {
  /** The element's bounding box, once it is known. */
  bounds: Box = NOWHERE;
  /** Stands for the element's user space in the tree, once a gradient or a pattern has needed it. */
  space: object | undefined;
  readonly #element: SourceElement;
  readonly #style: Style;
  readonly #scope: Scope;

  constructor(element: SourceElement, style: Style, scope: Scope) {
    this.#element = element;
    this.#style = style;
    this.#scope = scope;
  }

  /** A group in the element's user space, for the nodes that use its paints. */
  anchor(children: readonly TreeNode[]): OpenGroup {
    const node = group(children);
    node.space = this.space;
    return node;
  }

  paint(keyword: ContextKeyword): Paint | undefined {
    const value = this.#valueOf(keyword);
    if (isLink(value)) this.space ??= {};
    return resolvePaint(value, this.#element, this.#style, () => this.bounds, this.#scope);
  }

  spaceOf(keyword: ContextKeyword): object | undefined {
    const value = this.#valueOf(keyword);
    return isLink(value) ? this.space : spaceOf(value, this.#scope);
  }

  #valueOf(keyword: ContextKeyword): PaintValue {
    return keyword === 'context-fill' ? this.#style.fill : this.#style.stroke;
  }
}

/** The fill and stroke that an earlier element with this look was given, if they hold for all. */
export const knownPainted = (style: Style, { clipping }: Scope): Painted | undefined =>
  clipping ? undefined : style.look.painted;

/** The fill and stroke that `style` gives, for an object whose bounding box is `bounds()`. */
export function resolvePainted(element: SourceElement, style: Style, bounds: () => Box, scope: Scope): Painted {
  const known = knownPainted(style, scope);
  if (known) return known;
  const { paintOrder } = style;
  const stroke = resolveStroke(element, style, bounds, scope);
  const painted = {
    fill: resolveFill(element, style, bounds, scope),
    stroke,
    strokeFirst: stroke !== undefined && paintOrder.indexOf('stroke') < paintOrder.indexOf('fill'),
  };
  // Percentages depend on the viewport, and dashes are charged each time.
  const hasPlainPen = typeof style.strokeWidth === 'number' && style.strokeDasharray.length === 0;
  if (hasPlainPen && hasUniformPaints(style) && !scope.clipping) style.look.painted = painted;
  return painted;
}

function resolveFill(element: SourceElement, style: Style, bounds: () => Box, scope: Scope): Fill | undefined {
  if (style.visibility !== 'visible') return undefined;
  if (scope.clipping) return { paint: BLACK, opacity: 1, space: undefined, rule: style.clipRule };
  const paint = resolvePaint(style.fill, element, style, bounds, scope);
  if (!paint) return undefined;
  return { paint, opacity: style.fillOpacity, space: spaceOf(style.fill, scope), rule: style.fillRule };
}

function resolveStroke(element: SourceElement, style: Style, bounds: () => Box, scope: Scope): Stroke | undefined {
  if (style.stroke === 'none' || style.visibility !== 'visible' || scope.clipping) return undefined;
  const width = scope.length(style.strokeWidth, 'diagonal');
  const paint = width > 0 && width < Infinity ? resolvePaint(style.stroke, element, style, bounds, scope) : undefined;
  if (!paint) return undefined;
  const { strokeOpacity: opacity, strokeLinecap: cap, strokeLinejoin: join, strokeMiterlimit: miterLimit } = style;
  const space = spaceOf(style.stroke, scope);
  const nonScaling = style.vectorEffect === 'non-scaling-stroke';
  const dash = resolveDashes(style, scope);
  const dashOffset = dash && scope.length(style.strokeDashoffset, 'diagonal');
  return { paint, opacity, space, width, cap, join, miterLimit, dash, dashOffset, nonScaling };
}

function resolveDashes({ strokeDasharray: lengths }: Style, scope: Scope): number[] | undefined {
  if (lengths.length === 0) return undefined;
  scope.resolution.budget.spend(0, lengths.length * 4);
  const dash = lengths.map((length) => scope.length(length, 'diagonal'));
  return hasGaps(dash) ? dash : undefined;
}

/** In a list of odd length, every entry is a gap on alternate rounds. */
function hasGaps(dash: readonly number[]): boolean {
  const isValid = dash.every((length) => length >= 0 && length < Infinity);
  return isValid && dash.some((length, index) => length > 0 && (index % 2 === 1 || dash.length % 2 === 1));
}

const isContextual = (value: PaintValue): value is ContextKeyword =>
  value === 'context-fill' || value === 'context-stroke';

const isLink = (value: PaintValue): value is PaintLink => typeof value === 'object' && !Array.isArray(value);

const isUniform = (value: PaintValue): boolean => !isLink(value) && !isContextual(value);

/** Whether the fill and the stroke look the same everywhere. */
export const hasUniformPaints = ({ fill, stroke }: Style): boolean => isUniform(fill) && isUniform(stroke);

function resolvePaint(
  value: PaintValue,
  element: SourceElement,
  style: Style,
  bounds: () => Box,
  scope: Scope,
): Paint | undefined {
  if (value === 'none') return undefined;
  if (isContextual(value)) return scope.context?.paint(value);
  if (!isLink(value)) return style.resolveColor(value);

  const server = scope.findNamed(value.url, element, ...GRADIENT_NAMES, 'pattern');
  const paint = server && (server.name === 'pattern' ? resolvePattern : resolveGradient)(server, bounds, scope);
  if (paint) return paint === 'none' ? undefined : paint;
  return value.fallback && resolvePaint(value.fallback, element, style, bounds, scope);
}

/** The space that a paint is given in, if it is not that of the shape that uses it. */
function spaceOf(value: PaintValue, { context }: Scope): object | undefined {
  return context && isContextual(value) ? context.spaceOf(value) : undefined;
}
