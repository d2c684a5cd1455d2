import { kernels } from '../generated/compute/scan.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { addReduction, checkCount, holdsQuads } from './spans.ts';

export interface ScanOptions {
  /** Whether each sum takes in the value at its own index. The default is false, so the first sum takes in none. */
  readonly inclusive?: boolean;
  /** What the sums and the total start from, such as the total of an earlier part. The default is 0. */
  readonly initial?: number;
}

export interface Scan {
  readonly sums: GraphBuffer;
  /** One u32: the sum of all the values. */
  readonly total: GraphBuffer;
}

/** The prefix sums of `count` 32-bit integers, in `into` or a new buffer, in two dispatches. Sums wrap at 2³². */
export function addScan(
  graph: Graph,
  values: GraphBuffer,
  count: number,
  { inclusive = false, initial = 0, into = graph.buffer('sums', count * 4) }: ScanOptions & { into?: GraphBuffer } = {},
): Scan {
  checkCount(into, count);
  const { bindings, workgroups } = addReduction(graph, values, count);
  const sums = into !== values && holdsQuads(into, count) ? into : graph.buffer('sums', count * 4);
  const total = graph.buffer('total', 4);
  const kernel = inclusive ? kernels.inclusive : kernels.exclusive;
  graph.pass(kernel, { ...bindings, initial: Uint32Array.of(initial), sums, total }, workgroups);
  if (sums !== into) graph.copy(sums, 0, into, 0, count * 4);
  return { sums: into, total };
}
