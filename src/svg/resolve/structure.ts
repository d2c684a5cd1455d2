/** Elements that set up a new space for others: `svg`, `symbol` and `use`. */
import { type Box, boxHeight, boxWidth, isEmpty } from '../../geometry/box.ts';
import { type Transform, translation } from '../../geometry/transform.ts';
import { type Walk, finish } from '../budget.ts';
import type { Axis } from '../hooks.ts';
import { type SourceElement, isExternal } from '../parse/element.ts';
import type { Length } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { type TreeNode, group } from '../tree.ts';
import { resolveElement, walkChildren } from './elements.ts';
import { PaintContext } from './paint.ts';
import type { Resolution } from './resolution.ts';
import type { Scope } from './scope.ts';
import { boxAt, clipToBox, clipsOverflow, fitViewBox, parseViewBox } from './viewport.ts';

const WHOLE: Length = (whole) => whole;

/** The box that `x`, `y`, `width` and `height` give. `auto` stands in for a missing size; a `use` overrides both. */
export function viewportOf(style: Style, scope: Scope, auto: Length = WHOLE, use: Style = style): Box {
  const side = (name: 'width' | 'height', axis: Axis): number => {
    const size = use[name] === 'auto' ? style[name] : use[name];
    return scope.length(size === 'auto' ? auto : size, axis);
  };
  return boxAt(scope.length(style.x, 'x'), scope.length(style.y, 'y'), side('width', 'x'), side('height', 'y'));
}

/** The children of an `svg` or a `symbol`, fitted to `viewport`. */
export function* walkViewport(
  element: SourceElement,
  style: Style,
  viewport: Box,
  scope: Scope,
  clips: boolean = clipsOverflow(style),
): Walk<TreeNode | undefined> {
  const { viewBox: viewBoxText, preserveAspectRatio } = element.attributes;
  const viewBox = parseViewBox(viewBoxText) ?? [0, 0, boxWidth(viewport), boxHeight(viewport)];
  if (isEmpty(viewport) || isEmpty(viewBox)) return undefined;
  const content = yield* walkChildren(element, style, scope.within(boxWidth(viewBox), boxHeight(viewBox)));
  if (!content) return undefined;
  const fitted = group([content], fitViewBox(viewBox, viewport, preserveAspectRatio));
  return clips ? group([fitted], undefined, clipToBox(viewport)) : fitted;
}

/** The copy that a `use` makes, before it is moved by `x` and `y`: see `useOffset`. */
export function resolveUse(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  const { href } = element.attributes;
  const context = new PaintContext(element, style, scope);
  if (isExternal(href)) {
    const sprite = scope.resolution.extras.sprites.get(element);
    return sprite && scope.inFile(sprite.file, (inner) => copyOf(sprite.element, element, style, context, inner));
  }
  const target = scope.source.find(href, element);
  if (!target) return undefined;
  if (!contains(target, element, scope.resolution)) return copyOf(target, element, style, context, scope);
  scope.source.warn(element, 'is inside the element that it refers to, and was skipped');
  return undefined;
}

function copyOf(
  target: SourceElement,
  use: SourceElement,
  style: Style,
  context: PaintContext,
  scope: Scope,
): TreeNode | undefined {
  const sized = (_: SourceElement, targetStyle: Style, inner: Scope): TreeNode | undefined =>
    finish(walkViewport(target, targetStyle, viewportOf(targetStyle, inner, WHOLE, style), inner));
  const isViewport = target.name === 'symbol' || target.name === 'svg';

  // A shape holds no `use`, so the same shape may be drawn again in its own marker, pattern or mask by another `use`.
  const isLeaf = target.children.length === 0 && target.name !== 'use';
  return scope.guard(isLeaf && scope.resolution.active.has(target) ? use : target, () => {
    const inner = scope.through(context, scope.clipping);
    const copy = (): TreeNode | undefined => resolveElement(target, style, inner, isViewport ? sized : undefined);
    const content = copy();
    if (!content || !context.space) return content;
    // A gradient or pattern of the context is laid out on the box of the whole copy, which is known only now.
    context.bounds = scope.boundsOf(content, 'object');
    return context.anchor([copy() ?? content]);
  });
}

/** `x` and `y` of a `use` act as the last step of its transform, so they move its clip, mask and filter too. */
export function useOffset(style: Style, scope: Scope): Transform | undefined {
  const x = scope.length(style.x, 'x');
  const y = scope.length(style.y, 'y');
  return x === 0 && y === 0 ? undefined : translation(x, y);
}

function contains(ancestor: SourceElement, element: SourceElement, { budget }: Resolution): boolean {
  if (ancestor.children.length === 0) return ancestor === element;
  for (let inner: SourceElement | undefined = element; inner; inner = inner.parent) {
    if (inner === ancestor) return true;
    budget.spend(0, 1);
  }
  return false;
}
