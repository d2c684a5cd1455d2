import { type Box, isEmpty, transformBox } from '../../geometry/box.ts';
import { unitSquareTo } from '../bounds.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import { group } from '../tree.ts';
import { type Cuts, joinCuts } from './effects.ts';
import { resolveChildren } from './elements.ts';
import type { Scope } from './scope.ts';
import { clipToBox } from './viewport.ts';

/** What `style.maskImage` asks for, on an object whose bounding box is `bounds()`. A broken reference masks nothing. */
export function resolveMask(element: SourceElement, style: Style, bounds: () => Box, scope: Scope): Cuts {
  const mask = scope.findNamed(style.maskImage, element, 'mask');
  if (!mask) return [];
  const own = scope.source.styleOf(mask);
  const shared = scope.share(mask, true, () => ({ content: resolveChildren(mask, own, scope.through(undefined)) }));
  if (!shared) return [];

  const { attributes } = mask;
  const inUserSpace = attributes.maskUnits === 'userSpaceOnUse';
  const contentOnBox = attributes.maskContentUnits === 'objectBoundingBox';
  const region = scope.region((name) => attributes[name], ['-10%', '120%'], own, inUserSpace);
  if (!shared.content || isEmpty(region) || ((contentOnBox || !inUserSpace) && isEmpty(bounds()))) return 'hidden';

  const placed = contentOnBox ? group([shared.content], unitSquareTo(bounds())) : shared.content;
  const clip = clipToBox(inUserSpace ? region : transformBox(unitSquareTo(bounds()), region));
  const mode = style.maskMode === 'match-source' ? own.maskType : style.maskMode;
  if (mode === 'luminance' && own.colorInterpolation === 'linearRGB') {
    scope.source.warn(mask, 'asks for linearRGB, but its luminance is taken in sRGB');
  }
  const isMasked = own.maskImage !== '' && !leadsInCircle(mask, scope);
  const outer = isMasked ? scope.guard(mask, () => resolveMask(mask, own, bounds, scope)) : undefined;
  return joinCuts([{ content: group([placed], undefined, clip), mode }], outer ?? []);
}

/** Whether the masks of `mask`, and theirs in turn, come round again. Then none of them applies. */
function leadsInCircle(mask: SourceElement, { source }: Scope): boolean {
  const seen = new Set<SourceElement>();
  let next: SourceElement | undefined = mask;
  for (; next && !seen.has(next); next = source.elementById(source.styleOf(next).maskImage.slice(1))) seen.add(next);
  source.budget.spend(seen.size, 0);
  if (next) source.warn(mask, 'refers to masks that form a cycle, and they were ignored');
  return next !== undefined;
}
