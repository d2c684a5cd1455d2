import type { GraphBuffer, Readback, Step } from './steps.ts';

/** Which transient buffers share memory. A slot is one real buffer, which they use one after another. */
export interface SlotPlan {
  /** The slot of each transient buffer that the graph uses. */
  readonly slots: ReadonlyMap<GraphBuffer, number>;
  /** The bytes that each slot needs. */
  readonly sizes: readonly number[];
}

/** The first and last step at which a buffer's contents matter. */
interface Lifetime {
  readonly first: number;
  last: number;
}

/** Only the largest slots are offered to later buffers. A long graph has thousands of small ones, mostly uploads. */
const MOST_SHARED_SLOTS = 128;

/** Packs buffers into slots, largest first, each into the first slot that is free throughout its lifetime. */
export function planSlots(
  steps: readonly Step[],
  readbacks: readonly Readback[],
  isTransient: (buffer: GraphBuffer) => boolean,
): SlotPlan {
  const slots = new Map<GraphBuffer, number>();
  const sizes: number[] = [];
  const tenants: Lifetime[][] = [];
  const lifetimes = findLifetimes(steps, readbacks);
  for (const buffer of [...lifetimes.keys()].filter(isTransient).toSorted((a, b) => b.bytes - a.bytes)) {
    const lifetime = lifetimes.get(buffer)!;
    const shared = Math.min(tenants.length, MOST_SHARED_SLOTS);
    let slot = 0;
    while (slot < shared && !moveIn(tenants[slot], lifetime)) slot++;
    if (slot === shared) {
      slot = tenants.push([lifetime]) - 1;
      sizes.push(buffer.bytes);
    }
    slots.set(buffer, slot);
  }
  return { slots, sizes };
}

function findLifetimes(steps: readonly Step[], readbacks: readonly Readback[]): Map<GraphBuffer, Lifetime> {
  const lifetimes = new Map<GraphBuffer, Lifetime>();
  const use = (buffer: GraphBuffer, step: number): void => {
    const lifetime = lifetimes.get(buffer);
    if (lifetime) lifetime.last = step;
    // Uploads and clears all come before the first step, so that they do not split a GPU's compute pass.
    else lifetimes.set(buffer, { first: buffer.origin === 'undefined' ? step : 0, last: step });
  };
  steps.forEach(({ reads, writes }, step) => {
    for (const buffer of reads) use(buffer, step);
    for (const buffer of writes) use(buffer, step);
  });
  for (const { buffer } of readbacks) use(buffer, steps.length);
  return lifetimes;
}

/** Puts `lifetime` among a slot's tenants, which are in order, unless it overlaps one. */
function moveIn(tenants: Lifetime[], lifetime: Lifetime): boolean {
  let next = 0;
  for (let high = tenants.length; next < high;) {
    const middle = (next + high) >> 1;
    if (tenants[middle].last < lifetime.first) next = middle + 1;
    else high = middle;
  }
  if (next < tenants.length && tenants[next].first <= lifetime.last) return false;
  tenants.splice(next, 0, lifetime);
  return true;
}
