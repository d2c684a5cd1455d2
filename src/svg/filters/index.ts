/** The `filter` property, and the `filter` elements that it refers to. Loaded only for files that have either. */
import type { Box } from '../../geometry/box.ts';
import { chainFilters, type Filter } from '../../scene/filter.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Scope } from '../resolve/scope.ts';
import type { Style } from '../style/style.ts';
import { readFilterElement } from './element.ts';
import { parseFilterList } from './functions.ts';
import { workOf } from './work.ts';

/** The filter that `style.filter` describes: undefined for none, or `hidden` if it leaves nothing of the element. */
export function resolveFilter(
  element: SourceElement,
  style: Style,
  bounds: Box,
  scope: Scope,
): Filter | 'hidden' | undefined {
  scope.resolution.budget.spend(0, style.filter.length);
  const list = parseFilterList(style.filter, style, style.color);
  if (!list) scope.source.warn(element, `has the filter "${style.filter}", which is not valid and was ignored`);
  const filters: Filter[] = [];
  for (const item of list ?? []) {
    if (typeof item !== 'string') {
      for (const primitive of item.primitives) scope.resolution.budget.spend(0, workOf(primitive));
      filters.push(item);
      continue;
    }
    // As in browsers, a broken reference filters nothing.
    const linked = scope.findNamed(item, element, 'filter');
    const filter = linked && scope.guard(linked, () => readFilterElement(linked, { element, style, bounds }, scope));
    if (filter === 'hidden') return filter;
    if (filter) filters.push(filter);
  }
  return filters.length > 0 ? chainFilters(...filters) : undefined;
}
