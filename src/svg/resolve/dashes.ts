import { PathMeasure, hullLength } from '../../geometry/measure.ts';
import type { Path } from '../../geometry/path.ts';
import type { SourceElement } from '../parse/element.ts';
import { parseNumber } from '../style/syntax.ts';
import type { Stroke } from '../tree.ts';
import type { Scope } from './scope.ts';

/** Measuring along a path takes this many times as long as drawing it. */
const MEASURING_WORK = 32;

/** Scales the dashes of `stroke` by `pathLength`, and counts them. */
export function fitDashes(
  stroke: Stroke,
  dash: readonly number[],
  element: SourceElement,
  path: Path,
  scope: Scope,
): Stroke {
  const { budget } = scope.resolution;
  budget.spend(0, (path.outline.end - path.outline.start) * MEASURING_WORK);
  const claimed = parseNumber(element.attributes.pathLength) ?? 0;
  const length = claimed > 0 ? new PathMeasure(path).length : hullLength(path.outline);
  const scale = claimed > 0 && length > 0 ? length / claimed : 1;
  const period = dash.reduce((sum, part) => sum + part) * scale;
  if (!Number.isFinite(period)) return { ...stroke, dash: undefined };
  budget.check('dashes', (budget.dashes += Math.ceil(((length / period) * dash.length) / 2) || 0));
  if (scale === 1) return stroke;
  return { ...stroke, dash: dash.map((part) => part * scale), dashOffset: (stroke.dashOffset ?? 0) * scale };
}
