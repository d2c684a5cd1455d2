import { type Box, isEmpty, transformBox } from '../../geometry/box.ts';
import { translation } from '../../geometry/transform.ts';
import type { Sampling } from '../../scene/paint.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { type TreeNode, group } from '../tree.ts';
import type { Scope } from './scope.ts';
import { boxAt, clipToBox, fitViewBox } from './viewport.ts';

const SAMPLINGS: Record<Style['imageRendering'], Sampling> = {
  auto: 'bicubic',
  smooth: 'bilinear',
  optimizeQuality: 'bicubic',
  'high-quality': 'bicubic',
  optimizeSpeed: 'nearest',
  'crisp-edges': 'nearest',
  pixelated: 'nearest',
};

export function resolveImage(element: SourceElement, style: Style, scope: Scope): TreeNode | undefined {
  const picture = scope.resolution.extras.pictures.get(element);
  if (!picture) return undefined;
  // A size of `auto` is the picture's own, or follows from the other side and the picture's proportions.
  const givenWidth = style.width === 'auto' ? undefined : scope.length(style.width, 'x');
  const givenHeight = style.height === 'auto' ? undefined : scope.length(style.height, 'y');
  const width = givenWidth ?? ((givenHeight ?? picture.height) * picture.width) / picture.height;
  const height = givenHeight ?? (width * picture.height) / picture.width;
  const box = boxAt(scope.length(style.x, 'x'), scope.length(style.y, 'y'), width, height);
  const content = fitPicture(element, style, box, scope);
  if (!content) return undefined;
  const node = group(style.visibility === 'visible' ? [content] : []);
  node.bounds = box;
  return node;
}

/** The picture that `element` links to, fitted to `box` and cut to it. */
export function fitPicture(element: SourceElement, style: Style, box: Box, scope: Scope): TreeNode | undefined {
  const picture = scope.resolution.extras.pictures.get(element);
  if (!picture) return undefined;
  const own: Box = [0, 0, picture.width, picture.height];
  if (isEmpty(box) || isEmpty(own)) return undefined;
  const { preserveAspectRatio = '' } = element.attributes;
  const fit = fitViewBox(own, box, preserveAspectRatio);

  let content: TreeNode;
  if ('root' in picture) {
    scope.resolution.budget.spend(picture.elements, picture.work);
    // A drawing with no size of its own takes the box as its viewport, and with no `viewBox` it is not scaled.
    const placement = picture.sizedBy === 'content' ? translation(box[0], box[1]) : fit;
    const viewport = picture.sizedBy === 'size' ? transformBox(fit, own) : box;
    content = { ...group([group([picture.root], placement)], undefined, clipToBox(viewport)), foreign: true };
  } else {
    content = {
      kind: 'image',
      pixels: picture,
      bounds: transformBox(fit, own),
      sampling: SAMPLINGS[style.imageRendering],
    };
  }
  return preserveAspectRatio.includes('slice') ? group([content], undefined, clipToBox(box)) : content;
}
