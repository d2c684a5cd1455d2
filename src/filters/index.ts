/**
 * Filters as passes of the render graph. `planFilter` turns a filter into passes and works out, backward from what is
 * visible, which pixels each must make. `addFilterPasses` runs many plans in one dispatch for each level and kind.
 */
export { DEFAULT_FILTER_PIXELS } from './limit.ts';
export { type FilterPlan, planFilter } from './plan.ts';
export { addFilterPasses, type FilterJob, type PlacedImage } from './schedule.ts';
