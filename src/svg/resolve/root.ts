import type { Box } from '../../geometry/box.ts';
import { paintedBounds } from '../bounds.ts';
import type { Walk } from '../budget.ts';
import type { SourceFile } from '../source.ts';
import { type Drawing, type TreeNode, group } from '../tree.ts';
import { applyEffects } from './effects.ts';
import { type Extras, Resolution } from './resolution.ts';
import { Scope } from './scope.ts';
import { walkViewport } from './structure.ts';
import { DEFAULT_VIEWPORT, clipToBox, lessSlivers, naturalSize } from './viewport.ts';

/** Resolves a whole file. */
export function* walkRoot(source: SourceFile, extras: Extras): Walk<Drawing> {
  const { root: element } = source;
  const style = source.styleOf(element);
  const asked = naturalSize(element, style);
  const viewport: Box = [0, 0, asked.width ?? DEFAULT_VIEWPORT.width, asked.height ?? DEFAULT_VIEWPORT.height];
  const resolution = new Resolution(source, extras);
  const scope = new Scope(resolution, { width: viewport[2], height: viewport[3], context: undefined, clipping: false });

  const isShown = style.display !== 'none' && source.passesConditions(element);
  const content = isShown ? yield* walkViewport(element, style, viewport, scope, false) : undefined;
  const { width = reach(content, 2, viewport), height = reach(content, 3, viewport) } = asked;

  const picture = isShown ? applyEffects(element, style, content, scope, 0) : undefined;
  const children = picture ? [picture] : [];
  const background = style.resolveColor(style.backgroundColor);
  if (isShown && background[3] > 0) {
    const { outline } = clipToBox([0, 0, width, height]).path;
    children.unshift({ kind: 'shape', outline, fill: { paint: background, opacity: 1 } });
  }
  const root = group(children);
  root.isolated = resolution.looseBlends > 0;
  const hasSize = typeof style.width === 'number' && typeof style.height === 'number';
  const sizedBy = hasSize ? 'size' : element.attributes.viewBox ? 'viewBox' : 'content';
  return { root, width, height, sizedBy, filled: lessSlivers(element, [0, 0, width, height]) };
}

/** A browser shows a file with no size in a window of any size. Here the picture reaches as far as its content. */
function reach(content: TreeNode | undefined, edge: 2 | 3, viewport: Box): number {
  const end = content ? Math.ceil(paintedBounds(content)[edge]) : 0;
  return end > 0 && end < Infinity ? end : viewport[edge];
}
