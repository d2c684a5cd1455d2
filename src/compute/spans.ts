import { kernel as reduce } from '../generated/compute/reduce.ts';
import { Spans, Tally } from '../generated/compute/spans.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';

/** Enough workgroups to fill a large GPU, and few enough for each to add up those before it. */
const MAX_SPANS = 1024;
/** A span is a whole number of rounds of the largest workgroup, whose 256 lanes take four values each. */
const ROUND = 1024;
const MIN_ROUNDS = 2;

/** The bindings of wgsl/compute/spans.wgsl, and the workgroups of a pass that uses them. */
export interface ReducedSpans {
  readonly bindings: { spans: Uint32Array; values: GraphBuffer; span_tallies: GraphBuffer };
  readonly workgroups: number;
}

/** Cuts `count` values into spans, one for each workgroup. There is always at least one, to write the totals. */
export function cutIntoSpans(count: number): { length: number; workgroups: number } {
  const length = Math.max(MIN_ROUNDS, Math.ceil(count / (MAX_SPANS * ROUND))) * ROUND;
  return { length, workgroups: Math.max(1, Math.ceil(count / length)) };
}

/** Adds the pass that tallies each span of the first `count` u32 of `input`. */
export function addReduction(graph: Graph, input: GraphBuffer, count: number): ReducedSpans {
  checkCount(input, count);
  const { length, workgroups } = cutIntoSpans(count);
  const spans = Spans.pack({ count, quads: length / 4 });
  let values = input;
  if (!holdsQuads(input, count)) {
    values = graph.buffer(input.label, count * 4);
    graph.copy(input, 0, values, 0, count * 4);
  }
  const tallies = graph.buffer('span tallies', workgroups * Tally.bytes);
  graph.pass(reduce, { spans, values, tallies }, workgroups);
  return { bindings: { spans, values, span_tallies: tallies }, workgroups };
}

/** Whether a kernel can reach `count` values four at a time. Transient buffers always have the room. */
export function holdsQuads(buffer: GraphBuffer, count: number): boolean {
  return buffer.origin !== 'import' || buffer.bytes >= Math.max(1, Math.ceil(count / 4)) * 16;
}

/** Refuses a `count` that is not a number of items that `buffer` can hold. */
export function checkCount(buffer: GraphBuffer, count: number, itemBytes: number = 4): void {
  if (Number.isInteger(count) && count >= 0 && count * itemBytes <= buffer.bytes) return;
  throw new RangeError(`Buffer "${buffer.label}" of ${buffer.bytes} bytes does not hold ${count} values`);
}
