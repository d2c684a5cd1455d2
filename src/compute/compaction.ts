import { kernel as compact } from '../generated/compute/compact.ts';
import { kernel as gather } from '../generated/compute/gather.ts';
import { Tally } from '../generated/compute/spans.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { addReduction, checkCount, cutIntoSpans } from './spans.ts';

export interface WeightedCompaction {
  /** A `vec2u` for each weight that is not zero, in order: its index, and the sum of the weights before it. */
  readonly kept: GraphBuffer;
  /** Two u32: how many were kept, and the sum of the weights. Sums wrap at 2³². */
  readonly totals: GraphBuffer;
}

export interface Compaction {
  /** The kept values, in order. */
  readonly kept: GraphBuffer;
  /** Its first u32 is how many were kept. */
  readonly totals: GraphBuffer;
}

/**
 * Drops the items whose u32 weight is zero, and lays the rest end to end, in two dispatches. With the amount of work
 * of each item as its weight, this says which items have work and where the work of each starts.
 */
export function addWeightedCompaction(graph: Graph, weights: GraphBuffer, count: number): WeightedCompaction {
  const { bindings, workgroups } = addReduction(graph, weights, count);
  const kept = graph.buffer('kept', count * 8);
  const totals = graph.buffer('kept totals', Tally.bytes);
  graph.pass(compact, { ...bindings, kept, totals }, workgroups);
  return { kept, totals };
}

/** Keeps the 32-bit values whose u32 flag is not zero, in `into` or a new buffer. `flags` may be `values` itself. */
export function addCompaction(
  graph: Graph,
  values: GraphBuffer,
  flags: GraphBuffer,
  count: number,
  { into = graph.buffer('kept values', count * 4) }: { into?: GraphBuffer } = {},
): Compaction {
  checkCount(values, count);
  checkCount(into, count);
  const { kept, totals } = addWeightedCompaction(graph, flags, count);
  graph.pass(gather, { values, kept, totals, gathered: into }, cutIntoSpans(count).workgroups);
  return { kept: into, totals };
}
