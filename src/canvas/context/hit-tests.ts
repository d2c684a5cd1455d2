// `isPointInPath` and `isPointInStroke`. Code asks them of many paths in turn, most of them far from the point.

import { type Box, inflate, touches, transformBox } from '../../geometry/box.ts';
import type { Path } from '../../geometry/path.ts';
import { fillRegion, regionContains, strokeRegion } from '../../geometry/region.ts';
import type { Transform } from '../../geometry/transform.ts';
import type { FillRule } from '../../scene/style.ts';
import { penOf } from './painter.ts';
import type { DrawingState } from './state.ts';

const holds = (box: Box, x: number, y: number): boolean => touches(box, [x, y, x, y]);

export function isInFill(path: Path, transform: Transform, rule: FillRule, x: number, y: number): boolean {
  return holds(path.bounds(transform), x, y) && regionContains(fillRegion(path.outline, rule, transform), x, y);
}

export function isInStroke(path: Path, state: DrawingState, x: number, y: number): boolean {
  const { lineWidth, miterLimit, transform } = state;
  const reach = transformBox(transform, inflate(path.bounds(), lineWidth * Math.max(miterLimit, 1)));
  return holds(reach, x, y) && regionContains(strokeRegion(path.outline, penOf(state), transform, [x, y, x, y]), x, y);
}
