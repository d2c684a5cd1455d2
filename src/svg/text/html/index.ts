/**
 * The HTML that diagram tools put in `foreignObject`: blocks, inline text with wrapping, lists, and flex or table-cell
 * centring. `boxes` and `paragraph` build the box tree, `block` and `inline` lay it out, and `paint` draws the result.
 */
import { type Box, boxHeight, boxWidth } from '../../../geometry/box.ts';
import type { Place } from '../../hooks.ts';
import type { SourceElement } from '../../parse/element.ts';
import type { Style } from '../../style/style.ts';
import type { TreeNode } from '../../tree.ts';
import type { Typesetter } from '../typesetter.ts';
import { layOutBlock } from './block.ts';
import { buildBoxes } from './boxes.ts';
import { paintFragment } from './paint.ts';

export function layOutHtml(
  element: SourceElement,
  style: Style,
  box: Box,
  place: Place,
  typesetter: Typesetter,
): TreeNode {
  const root = buildBoxes(element, style, place.source, typesetter);
  const fragment = layOutBlock(root, { width: boxWidth(box), height: boxHeight(box) });
  const children: TreeNode[] = [];
  paintFragment(fragment, box[0], box[1], typesetter, children);
  return { kind: 'group', children, bounds: box };
}
