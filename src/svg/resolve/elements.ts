/** Walks the elements that draw. */
import { isEmpty } from '../../geometry/box.ts';
import { type Walk, finish } from '../budget.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { type TreeNode, group } from '../tree.ts';
import { applyEffects } from './effects.ts';
import { resolveImage } from './image.ts';
import type { Scope } from './scope.ts';
import { resolveShape } from './shapes.ts';
import { resolveUse, viewportOf, walkViewport } from './structure.ts';
import { clipToBox, clipsOverflow } from './viewport.ts';

/** Resolves what is inside an element, in its own user space and without its transform or effects. */
type ContentResolver = (element: SourceElement, style: Style, scope: Scope) => TreeNode | undefined;

function contentResolverOf(name: string): ContentResolver | undefined {
  switch (name) {
    case 'path':
    case 'rect':
    case 'circle':
    case 'ellipse':
    case 'line':
    case 'polyline':
    case 'polygon':
      return resolveShape;
    case 'g':
    case 'a':
      return resolveChildren;
    case 'use':
      return resolveUse;
    case 'svg':
      return resolveSvg;
    case 'switch':
      return resolveSwitch;
    case 'image':
      return resolveImage;
    case 'text':
      return resolveText;
    case 'foreignObject':
      return resolveForeignObject;
    default:
      return undefined;
  }
}

/** Elements that draw only through references, or that have nothing to draw. */
const SILENT = new Set(
  `defs symbol clipPath mask marker pattern linearGradient radialGradient stop filter style title desc metadata view
  cursor color-profile font font-face`.split(/\s+/),
);

/** Whether `name` is that of an element which draws, or which is known not to. */
export const isKnownName = (name: string): boolean => contentResolverOf(name) !== undefined || SILENT.has(name);

export const ANIMATIONS = new Set(['animate', 'animateColor', 'animateMotion', 'animateTransform', 'set']);

/** What `element` draws, if anything. `resolveContent` overrides what its name would say. */
export function resolveElement(
  element: SourceElement,
  parent: Style,
  scope: Scope,
  resolveContent: ContentResolver | undefined = contentResolverOf(element.name),
): TreeNode | undefined {
  const style = enter(element, parent, scope, resolveContent);
  if (!style || !resolveContent) return undefined;
  const { looseBlends } = scope.resolution;
  return leave(element, style, resolveContent(element, style, scope), scope, looseBlends);
}

/** The style of `element`, if it is drawn. Its content is then resolved, and given to `leave`. */
function enter(
  element: SourceElement,
  parent: Style,
  scope: Scope,
  resolveContent?: ContentResolver,
): Style | undefined {
  const { resolution, source } = scope;
  resolution.budget.spend(1, 0);
  if (element.namespace !== 'svg') return undefined;
  if (!resolveContent) return reportSkipped(element, scope);
  if (!source.passesConditions(element)) return undefined;
  if (scope.clipping && resolveContent !== resolveShape && element.name !== 'text' && element.name !== 'use') {
    source.warn(element, 'cannot be part of a clip path, and was skipped');
    return undefined;
  }
  const style = source.styleOf(element, parent);
  if (style.display === 'none' && element.name !== 'symbol') return undefined;

  if (++resolution.depth > resolution.budget.limits.nesting) throw resolution.budget.exceeded('nesting');
  return style;
}

function leave(
  element: SourceElement,
  style: Style,
  content: TreeNode | undefined,
  scope: Scope,
  looseBlends: number,
): TreeNode | undefined {
  const node = applyEffects(element, style, content, scope, looseBlends);
  scope.resolution.depth--;
  return node;
}

export function reportSkipped(element: SourceElement, { source }: Scope): undefined {
  if (ANIMATIONS.has(element.name)) source.warn(element, 'was skipped, as the picture is drawn without animation');
  else if (element.name === 'script') source.warn(element, 'was not run');
  else if (!SILENT.has(element.name)) source.warn(element, 'cannot be drawn here, and was skipped');
  return undefined;
}

export function resolveChildren(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  return finish(walkChildren(element, style, scope));
}

/** Resolves the children of `element`. It can pause between them, and so between those of the groups among them. */
export function* walkChildren(element: SourceElement, style: Style, scope: Scope): Walk<TreeNode | undefined> {
  const { resolution } = scope;
  const children: TreeNode[] = [];
  for (const child of element.children) {
    if (typeof child === 'string') continue;
    const resolveContent = contentResolverOf(child.name);
    const own = enter(child, style, scope, resolveContent);
    if (!own || !resolveContent) continue;
    const { looseBlends } = resolution;
    let content: TreeNode | undefined;
    if (resolveContent === resolveChildren) content = yield* walkChildren(child, own, scope);
    else if (resolveContent === resolveSvg) content = yield* walkViewport(child, own, viewportOf(own, scope), scope);
    else content = resolveContent(child, own, scope);
    const node = leave(child, own, content, scope, looseBlends);
    if (node) children.push(node);
    if (resolution.budget.isDue) yield;
  }
  return children.length > 1 ? group(children) : children.at(0);
}

function resolveSvg(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  return finish(walkViewport(element, style, viewportOf(style, scope), scope));
}

function resolveSwitch(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  const options = scope
    .childrenOf(element)
    .filter((child) => contentResolverOf(child.name) && scope.source.passesConditions(child));
  const { text } = scope.resolution.extras;
  const chosen = options.find((child) => child.name !== 'foreignObject' || text?.supports(child)) ?? options[0];
  return chosen && resolveElement(chosen, style, scope);
}

function resolveText(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  return scope.resolution.extras.text?.text(element, style, scope);
}

function resolveForeignObject(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  const box = viewportOf(style, scope, 0);
  const clips = clipsOverflow(style);
  if (clips && isEmpty(box)) return undefined;
  const content = scope.resolution.extras.text?.foreignObject(element, style, box, scope);
  if (!content) return undefined;
  const node = group([content], undefined, clips ? clipToBox(box) : undefined);
  node.bounds = box;
  return node;
}
