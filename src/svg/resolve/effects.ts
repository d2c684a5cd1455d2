/** What any element can have done to it as a whole: a transform, a filter, a clip, a mask, opacity and blending. */
import { type Box, NOWHERE, boxHeight, boxWidth } from '../../geometry/box.ts';
import { IDENTITY, type Transform, multiply } from '../../geometry/transform.ts';
import { exists } from '../bounds.ts';
import type { SourceElement } from '../parse/element.ts';
import { resolveLength } from '../style/length.ts';
import type { Style } from '../style/style.ts';
import { type TransformValue, about, joinTransforms, resolveTransform } from '../style/transform.ts';
import { type Clip, type OpenGroup, type TreeMask, type TreeNode, group } from '../tree.ts';
import { resolveClip } from './clip.ts';
import { resolveMask } from './mask.ts';
import type { Scope } from './scope.ts';
import { useOffset } from './structure.ts';

/** The clips and masks that apply to something, or `hidden` where they leave nothing of it. */
export type Cuts = readonly (Clip | TreeMask)[] | 'hidden';

export const joinCuts = (a: Cuts, b: Cuts): Cuts => (a === 'hidden' || b === 'hidden' ? 'hidden' : [...a, ...b]);

/** The transform that `style` gives an element with this content, about its `transform-origin`. */
export function transformOf(style: Style, content: TreeNode | undefined, scope: Scope): Transform | undefined {
  const transform = wholeTransform(style);
  if (transform === 'none') return undefined;
  const { transformOrigin, transformBox } = style;
  const [originX, originY] = transformOrigin;
  const onViewBox = transformBox === 'view-box';
  if (onViewBox && originX === 0 && originY === 0) return resolveTransform(transform, scope.width, scope.height);

  const kind = transformBox === 'fill-box' || transformBox === 'content-box' ? 'object' : 'stroke';
  const measured = onViewBox || !content ? NOWHERE : scope.boundsOf(content, kind);
  const box: Box = exists(measured) ? measured : [0, 0, scope.width, scope.height];
  const width = boxWidth(box);
  const height = boxHeight(box);
  const x = box[0] + resolveLength(originX, width);
  const y = box[1] + resolveLength(originY, height);
  return about(resolveTransform(transform, width, height), x, y);
}

function wholeTransform({ translate, rotate, scale, transform }: Style): TransformValue | 'none' {
  if (translate === 'none' && rotate === 'none' && scale === 'none') return transform;
  return joinTransforms([translate, rotate, scale, transform].filter((step) => step !== 'none'));
}

/** Whether `t` leaves an area, and so something to see. */
export function isInvertible(t: Transform): boolean {
  const determinant = t[0] * t[3] - t[1] * t[2];
  return determinant !== 0 && Number.isFinite(determinant + t[4] + t[5]);
}

/** Elements that take effects but no transform. */
const WITHIN_TEXT = new Set(['tspan', 'textPath', 'tref', 'altGlyph']);

/** `content` as its element shows it. `blendsBefore` is what `looseBlends` was before the content was resolved. */
export function applyEffects(
  element: SourceElement,
  style: Style,
  content: TreeNode | undefined,
  scope: Scope,
  blendsBefore: number,
): TreeNode | undefined {
  const { resolution, clipping } = scope;
  // A filter can paint where there is no content.
  if (!content && (clipping || !style.filter)) return undefined;
  let transform = WITHIN_TEXT.has(element.name) ? undefined : transformOf(style, content, scope);
  const offset = element.name === 'use' ? useOffset(style, scope) : undefined;
  if (offset) transform = multiply(transform ?? IDENTITY, offset);
  if (transform && !isInvertible(transform)) return undefined;

  const id = scope.isCopy ? undefined : element.attributes.id;
  const isStackingContext = clipping ? style.clipPath !== '' : formsStackingContext(style);
  if (!isStackingContext && !transform && id === undefined) return content;

  let node: OpenGroup | undefined = group(content ? [content] : []);
  if (isStackingContext) {
    node.isolated = resolution.looseBlends > blendsBefore;
    node = filterAndCut(element, style, node, scope);
    resolution.looseBlends = blendsBefore;
    if (!node) return undefined;
    if (!clipping) setCompositing(node, style, scope);
  }
  node.transform = transform;
  node.id = id;
  return node;
}

function formsStackingContext(style: Style): boolean {
  return (
    style.opacity < 1 ||
    style.clipPath !== '' ||
    style.maskImage !== '' ||
    style.filter !== '' ||
    style.mixBlendMode !== 'normal' ||
    style.isolation === 'isolate'
  );
}

function filterAndCut(element: SourceElement, style: Style, node: OpenGroup, scope: Scope): OpenGroup | undefined {
  // Keeping the box on the group spares the groups around it from measuring the same content again.
  const bounds = (): Box => (node.bounds ??= scope.boundsOf(node, 'object'));
  let cuts = style.clipPath ? resolveClip(element, style, { bounds, content: node }, scope) : [];
  if (scope.clipping) return applyCuts(node, cuts);
  if (style.maskImage) cuts = joinCuts(cuts, resolveMask(element, style, bounds, scope));
  if (style.filter && cuts !== 'hidden') {
    const filter = scope.resolution.extras.filters?.resolveFilter(element, style, bounds(), scope);
    if (filter === 'hidden') return undefined;
    node.filter = filter;
  }
  return applyCuts(node, cuts);
}

/** Puts `cuts` on `node`, and on further groups around it where there are several of a kind. */
function applyCuts(node: OpenGroup, cuts: Cuts): OpenGroup | undefined {
  if (cuts === 'hidden') return undefined;
  let outer = node;
  for (const cut of cuts) {
    if ('path' in cut ? outer.clip : outer.mask) outer = group([outer]);
    if ('path' in cut) outer.clip = cut;
    else outer.mask = cut;
  }
  return outer;
}

function setCompositing(node: OpenGroup, style: Style, { resolution }: Scope): void {
  node.opacity = style.opacity;
  const mode = style.mixBlendMode;
  if (mode === 'normal') return;
  if (mode === 'plus-lighter') node.operator = 'lighter';
  else node.blend = mode;
  resolution.looseBlends++;
}
