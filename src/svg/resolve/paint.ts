/** Fills and strokes. */
import { type Box, NOWHERE } from '../../geometry/box.ts';
import type { Paint } from '../../scene/paint.ts';
import type { SourceElement } from '../parse/element.ts';
import type { PaintLink, PaintValue } from '../style/graphics-properties.ts';
import { BLACK } from '../style/property.ts';
import type { Style } from '../style/style.ts';
import { type Fill, type OpenGroup, type Stroke, type TreeNode, group } from '../tree.ts';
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

export const strokesFirst = ({ paintOrder }: Style): boolean =>
  paintOrder.indexOf('stroke') < paintOrder.indexOf('fill');

export function resolveFill(element: SourceElement, style: Style, bounds: () => Box, scope: Scope): Fill | undefined {
  if (style.visibility !== 'visible') return undefined;
  if (scope.clipping) return { paint: BLACK, opacity: 1, space: undefined, rule: style.clipRule };
  const paint = resolvePaint(style.fill, element, style, bounds, scope);
  if (!paint) return undefined;
  return { paint, opacity: style.fillOpacity, space: spaceOf(style.fill, scope), rule: style.fillRule };
}

export function resolveStroke(
  element: SourceElement,
  style: Style,
  bounds: () => Box,
  scope: Scope,
): Stroke | undefined {
  if (style.stroke === 'none' || style.visibility !== 'visible' || scope.clipping) return undefined;
  const width = scope.length(style.strokeWidth, 'diagonal');
  const paint = width > 0 && width < Infinity ? resolvePaint(style.stroke, element, style, bounds, scope) : undefined;
  if (!paint) return undefined;
  const lengths = style.strokeDasharray;
  scope.resolution.budget.spend(0, lengths.length * 4);
  const dash = lengths.length > 0 ? lengths.map((length) => scope.length(length, 'diagonal')) : undefined;
  return {
    paint,
    opacity: style.strokeOpacity,
    space: spaceOf(style.stroke, scope),
    width,
    cap: style.strokeLinecap,
    join: style.strokeLinejoin,
    miterLimit: style.strokeMiterlimit,
    dash: dash && hasGaps(dash) ? dash : undefined,
    dashOffset: scope.length(style.strokeDashoffset, 'diagonal'),
    nonScaling: style.vectorEffect === 'non-scaling-stroke',
  };
}

/** In a list of odd length, every entry is a gap on alternate rounds. */
function hasGaps(dash: readonly number[]): boolean {
  const isValid = dash.every((length) => length >= 0 && length < Infinity);
  return isValid && dash.some((length, index) => length > 0 && (index % 2 === 1 || dash.length % 2 === 1));
}

const isContextual = (value: PaintValue): value is ContextKeyword =>
  value === 'context-fill' || value === 'context-stroke';

const isLink = (value: PaintValue): value is PaintLink => typeof value === 'object' && !Array.isArray(value);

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
