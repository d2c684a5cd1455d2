import { type Box, boxHeight, boxWidth, isEmpty, transformBox } from '../../geometry/box.ts';
import { IDENTITY, invert, multiply, scaling, translation } from '../../geometry/transform.ts';
import type { Pattern } from '../../scene/paint.ts';
import type { Scene } from '../../scene/scene.ts';
import { unitSquareTo } from '../bounds.ts';
import { toScene } from '../draw.ts';
import type { SourceElement } from '../parse/element.ts';
import { isInvertible } from './effects.ts';
import { resolveChildren } from './elements.ts';
import { templateTransform } from './gradient.ts';
import type { Scope } from './scope.ts';
import { inheritedAttribute, templateChain } from './template.ts';
import { fitViewBox, parseViewBox } from './viewport.ts';

/** Lays a pattern out on an object whose box is `bounds()`. Undefined asks for the fallback colour. */
type Layout = (bounds: () => Box) => Pattern | 'none' | undefined;

export function resolvePattern(element: SourceElement, bounds: () => Box, scope: Scope): ReturnType<Layout> {
  // One cell serves all the shapes of a picture, but patterns within patterns multiply.
  return scope.share(element, scope.isCopy, () => readPattern(element, scope))?.(bounds);
}

function readPattern(element: SourceElement, scope: Scope): Layout {
  const chain = templateChain(element, scope.source, ['pattern']);
  const attribute = (name: string): string | undefined => inheritedAttribute(chain, name);
  const inUserSpace = attribute('patternUnits') === 'userSpaceOnUse';
  const region = scope.region(attribute, ['0', '0'], scope.source.styleOf(element), inUserSpace);
  const viewBox = parseViewBox(attribute('viewBox'));
  const contentOnBox = !viewBox && attribute('patternContentUnits') === 'objectBoundingBox';
  const transform = templateTransform(chain, scope);
  if (isEmpty(region) || !isInvertible(transform)) return () => undefined;
  const content = readContent(chain, scope);
  if (!content || (viewBox && isEmpty(viewBox))) return () => 'none';

  // The cell is given in the content's own space, so that objects of any size share one scene.
  const layOut: Layout = (bounds) => {
    const box = contentOnBox || !inUserSpace ? bounds() : region;
    if (isEmpty(box)) return undefined;
    const tile = inUserSpace ? region : transformBox(unitSquareTo(box), region);
    const scale = contentOnBox ? scaling(boxWidth(box), boxHeight(box)) : IDENTITY;
    const fit = viewBox
      ? fitViewBox(viewBox, tile, attribute('preserveAspectRatio'))
      : multiply(translation(tile[0], tile[1]), scale);
    const back = invert(fit);
    return back && { kind: 'pattern', content, cell: transformBox(back, tile), transform: multiply(transform, fit) };
  };
  if (contentOnBox || !inUserSpace) return layOut;
  const pattern = layOut(() => region);
  return () => pattern;
}

function readContent(chain: readonly SourceElement[], scope: Scope): Scene | undefined {
  const holder = chain.find((pattern) => scope.childrenOf(pattern).length > 0);
  const node = holder && resolveChildren(holder, scope.source.styleOf(holder), scope.through(undefined));
  return node && toScene(node);
}
