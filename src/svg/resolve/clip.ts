import { type Box, isEmpty } from '../../geometry/box.ts';
import { IDENTITY, type Transform, multiply } from '../../geometry/transform.ts';
import { unitSquareTo } from '../bounds.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { parseUrl } from '../style/syntax.ts';
import { type Clip, type TreeMask, type TreeNode, group } from '../tree.ts';
import { basicShapeClip } from './basic-shapes.ts';
import { type Cuts, isInvertible, joinCuts, transformOf } from './effects.ts';
import { resolveChildren } from './elements.ts';
import type { Scope } from './scope.ts';

/** What is being clipped. */
export interface Subject {
  readonly content: TreeNode;
  bounds(): Box;
}

/** What `style.clipPath` asks for. A value that is not valid, or a broken reference, clips nothing. */
export function resolveClip(element: SourceElement, style: Style, subject: Subject, scope: Scope): Cuts {
  const { source } = scope;
  const url = parseUrl(style.clipPath);
  if (url === undefined) {
    const clip = basicShapeClip(style, subject, scope);
    if (!clip) source.warn(element, `has clip-path: "${style.clipPath}", which was not understood`);
    return clip ? [clip] : [];
  }
  const clipPath = scope.findNamed(url, element, 'clipPath');
  if (!clipPath) return [];
  const own = source.styleOf(clipPath);
  const shared = scope.share(clipPath, true, () => ({
    content: resolveChildren(clipPath, own, scope.through(undefined, true)),
  }));
  if (!shared) return [];
  if (!shared.content) return 'hidden';

  let transform = transformOf(own, shared.content, scope) ?? IDENTITY;
  if (clipPath.attributes.clipPathUnits === 'objectBoundingBox') {
    if (isEmpty(subject.bounds())) return 'hidden';
    transform = multiply(transform, unitSquareTo(subject.bounds()));
  }
  if (!isInvertible(transform)) return 'hidden';
  const cut: Clip | TreeMask = singlePath(shared.content, transform) ?? {
    content: transform === IDENTITY ? shared.content : group([shared.content], transform),
    mode: 'alpha',
  };
  const outer = own.clipPath ? scope.guard(clipPath, () => resolveClip(clipPath, own, subject, scope)) : undefined;
  return joinCuts([cut], outer ?? []);
}

/** The clip that `node` is, if it is one shape. A union of several, or text, has to be a mask. */
function singlePath(node: TreeNode, transform: Transform): Clip | undefined {
  if (node.kind === 'group') {
    if (node.children.length !== 1 || node.clip || node.mask) return undefined;
    return singlePath(node.children[0], multiply(transform, node.transform ?? IDENTITY));
  }
  if (node.kind !== 'shape' || !node.fill) return undefined;
  const { fill, antialias } = node;
  return { path: node, rule: fill.rule, antialias, transform: transform === IDENTITY ? undefined : transform };
}
