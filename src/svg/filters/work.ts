import type { FilterPrimitive } from '../../scene/filter.ts';

/** Reading and planning a pass takes this many steps, however few pixels it makes. */
const PASS_WORK = 400;

/** A seed of noise has a table of its own. */
const NOISE_WORK = 8000;

/** What a primitive is charged each time that it is used. Its pixels count against another limit. */
export function workOf(primitive: FilterPrimitive): number {
  if (primitive.kind === 'turbulence') return NOISE_WORK;
  return PASS_WORK * (primitive.kind === 'merge' ? Math.max(primitive.inputs.length, 1) : 1);
}
