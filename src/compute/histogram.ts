import * as wgsl from '../generated/compute/histogram.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { findThresholds, type NumberFormat } from './ranks.ts';
import { checkCount, cutIntoSpans } from './spans.ts';

const FORMATS = { u32: wgsl.FORMAT_U32, i32: wgsl.FORMAT_I32, f32: wgsl.FORMAT_F32, f64: wgsl.FORMAT_F64 };
/** Within this magnitude and its inverse, f32 neither overflows nor loses digits. */
const F32_SAFE = 2 ** 90;
const MAX_SAMPLES = 2 ** 32 - 1;
/** The sum of the weights' magnitudes is scaled to at most this power of two, which leaves room for rounding. */
const FIXED_POINT_BITS = 62;

/** Numbers at the start of a buffer. */
export interface NumberBuffer {
  readonly buffer: GraphBuffer;
  readonly format: NumberFormat;
}

/** Some of the samples of a histogram, with a weight for each if it is weighted. */
export interface SampleBatch {
  readonly samples: NumberBuffer;
  readonly weights?: NumberBuffer;
  readonly count: number;
}

export interface HistogramLayout {
  /** The number of bins, all of one width. Each holds its low edge, and the last one its high edge too. */
  readonly bins: number;
  readonly range: readonly [low: number, high: number];
  /** For weighted samples, the largest magnitude of a weight. It sets the scale of the fixed point. */
  readonly maxWeight?: number;
}

export interface Histogram {
  /** The `bins + 1` edges. */
  readonly edges: Float64Array;
  /** The number of samples in each bin. */
  readonly counts: Uint32Array;
  /** The sum of the weights in each bin, or its count if there are no weights. */
  readonly values: Float64Array;
  /** The sum of `values`. */
  readonly total: number;
  /** `values`, scaled so that their integral over the range is 1. All 0 if the total is. */
  readonly density: Float64Array;
  /** The numbers of samples that are in no bin. */
  readonly below: number;
  readonly above: number;
  readonly nan: number;
  /** The unit of the fixed point. Each weight was rounded to the nearest multiple of it, and the sums are exact. */
  readonly weightUnit: number;
}

/** A histogram that a graph will compute. */
export interface PendingHistogram {
  /**
   * Three u32 for the samples below the range, then for each bin, for those above, for NaN, and for those whose weight
   * is not within `maxWeight`: the count, and the low and high half of the signed sum of weights in `weightUnit`s.
   */
  readonly slots: GraphBuffer;
  /** Makes sense of the bytes of `slots`. @throws RangeError if a weight was NaN or not within `maxWeight`. */
  decode(bytes: ArrayBuffer): Histogram;
}

/** Counts samples into bins, in one dispatch for each batch. The result does not depend on their order. */
export function addHistogram(
  graph: Graph,
  input: SampleBatch | readonly SampleBatch[],
  layout: HistogramLayout,
): PendingHistogram {
  const batches = [input].flat();
  const total = batches.reduce((sum, { count }) => sum + count, 0);
  if (total > MAX_SAMPLES) throw new RangeError(`A histogram counts at most ${MAX_SAMPLES} samples, not ${total}`);
  const { bins, maxWeight = 0 } = layout;
  const edges = findEdges(layout);
  const shift = batches.some(({ weights }) => weights) ? findWeightShift(batches, total, layout) : undefined;

  const formats = new Set(batches.map(({ samples }) => samples.format));
  const thresholdsOf = new Map(
    Array.from(formats, (format) => [format, graph.upload('thresholds', findThresholds(edges, format))]),
  );
  const slots = graph.buffer('histogram', (bins + wgsl.SLOTS_BESIDE_BINS) * wgsl.SLOT_WORDS * 4, { zeroed: true });
  for (const { samples, weights, count } of batches) {
    for (const { buffer, format } of [samples, weights ?? samples]) checkCount(buffer, count, format === 'f64' ? 8 : 4);
    const { length, workgroups } = cutIntoSpans(count);
    const params = wgsl.HistogramParams.pack({
      max_weight: new Uint32Array(Float64Array.of(Math.abs(maxWeight)).buffer),
      weight_shift: shift ?? 0,
      count,
      span: length,
      bins,
      sample_format: FORMATS[samples.format],
      weight_format: weights ? FORMATS[weights.format] : wgsl.FORMAT_NONE,
      ...guessing(layout),
    });
    const thresholds = thresholdsOf.get(samples.format)!;
    const bindings = { params, samples: samples.buffer, weights: (weights ?? samples).buffer, thresholds, slots };
    graph.pass(wgsl.kernel, bindings, workgroups);
  }
  return { slots, decode: (bytes) => decode(new Uint32Array(bytes), edges, shift) };
}

function findEdges({ bins, range: [low, high] }: HistogramLayout): Float64Array {
  if (!Number.isInteger(bins) || bins < 1 || bins > wgsl.MAX_BINS) {
    throw new RangeError(`A histogram has from 1 to ${wgsl.MAX_BINS} bins, not ${bins}`);
  }
  if (!(low < high && Number.isFinite((high - low) * bins))) {
    throw new RangeError(`The range of a histogram must be finite and rise, which ${low} to ${high} does not`);
  }
  return Float64Array.from({ length: bins + 1 }, (_, index) =>
    index === bins ? high : Math.min(high, low + ((high - low) * index) / bins),
  );
}

/** How the kernel guesses a bin in f32. A margin of a whole bin leaves every sample to the exact comparison. */
function guessing({ bins, range: [low, high] }: HistogramLayout): Record<'low' | 'bins_a_unit' | 'margin', number> {
  const largest = Math.max(Math.abs(low), Math.abs(high));
  if (largest > F32_SAFE || high - low < 1 / F32_SAFE) return { low: 0, bins_a_unit: 0, margin: 1 };
  const binsAUnit = bins / (high - low);
  // Sample, low end, difference, factor and product are each rounded, by under 2⁻²⁰ of the largest in all.
  return { low, bins_a_unit: binsAUnit, margin: Math.min(largest * binsAUnit * 2 ** -19, 1) };
}

function findWeightShift(batches: readonly SampleBatch[], count: number, { maxWeight }: HistogramLayout): number {
  if (!batches.every(({ weights }) => weights)) throw new RangeError('Either all samples have weights, or none');
  if (maxWeight === undefined || !Number.isFinite(maxWeight) || maxWeight < 0) {
    throw new RangeError(`Weights must be finite, and maxWeight their largest magnitude, not ${maxWeight}`);
  }
  // No double has a bit below 2⁻¹⁰⁷⁴, so a finer unit would gain nothing.
  return Math.min(1074, Math.floor(FIXED_POINT_BITS - Math.log2(count) - Math.log2(maxWeight)));
}

function decode(words: Uint32Array, edges: Float64Array, shift: number | undefined): Histogram {
  const bins = edges.length - 1;
  const countIn = (slot: number): number => words[slot * wgsl.SLOT_WORDS];
  const weightIn = (slot: number): bigint =>
    (BigInt(words[slot * wgsl.SLOT_WORDS + 2] | 0) << 32n) + BigInt(words[slot * wgsl.SLOT_WORDS + 1]);
  const [above, nan, badWeights] = [1, 2, 3].map((beyond) => countIn(bins + beyond));
  if (badWeights > 0) throw new RangeError(`${badWeights} weights are NaN, or larger than maxWeight`);

  const counts = Uint32Array.from({ length: bins }, (_, bin) => countIn(bin + 1));
  const sums = Array.from(counts, (count, bin) => (shift === undefined ? BigInt(count) : weightIn(bin + 1)));
  const weightUnit = 2 ** -(shift ?? 0);
  const values = Float64Array.from(sums, (sum) => Number(sum) * weightUnit);
  const total = Number(sums.reduce((a, b) => a + b)) * weightUnit;
  const width = (edges[bins] - edges[0]) / bins;
  const density = values.map((value) => (total === 0 ? 0 : value / total / width));
  return { edges, counts, values, total, density, below: countIn(0), above, nan, weightUnit };
}
