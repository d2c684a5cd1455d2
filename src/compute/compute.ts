import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { isWebGpu } from '../backend/select.ts';
import { Graph, type GraphBuffer } from '../graph/graph.ts';
import { type GraphResult, GraphRunner, type GraphRunOptions, type RunnerOptions } from '../graph/runner.ts';
import { BackendError } from '../host/errors.ts';
import { addCompaction } from './compaction.ts';
import { addFft, type FftOptions } from './fft.ts';
import { addHistogram, type Histogram, type NumberBuffer } from './histogram.ts';
import { addScan, type ScanOptions } from './scan.ts';

export type ComputeOptions = RunnerOptions;

export interface HistogramOptions {
  /** The default is 10. */
  readonly bins?: number;
  /** The default is from the least to the greatest finite sample. */
  readonly range?: readonly [low: number, high: number];
  /** A finite weight for each sample. */
  readonly weights?: ArrayLike<number>;
}

type Integers = Uint32Array | Int32Array;
type Words = Integers | Float32Array;

/** Arrays go to the back end in batches of this many values, so that their length has no limit. */
const BATCH = 1 << 21;

/**
 * Runs the compute primitives on typed arrays, and graphs of them on buffers.
 *
 * @example
 * using compute = await Compute.create();
 * const { sums, total } = await compute.scan(Uint32Array.of(3, 1, 4)); // 0, 3, 4 and 8
 */
export class Compute implements Disposable {
  readonly backend: Backend;
  readonly #runner: GraphRunner;

  private constructor(runner: GraphRunner) {
    this.backend = runner.backend;
    this.#runner = runner;
  }

  static async create(options: ComputeOptions = {}): Promise<Compute> {
    return new Compute(await GraphRunner.open(options));
  }

  /** The prefix sums of 32-bit integers, and their total. Both wrap as the array's type does. */
  async scan<Values extends Integers>(
    values: Values,
    { inclusive, initial = 0 }: ScanOptions = {},
  ): Promise<{ sums: Values; total: number }> {
    checkType('scan', values, [Uint32Array, Int32Array]);
    const sums = allocateLike(values, values.length);
    const total = allocateLike(values, 1).fill(initial);
    for (const [start, end] of batches(values.length)) {
      const graph = new Graph();
      const input = graph.upload('values', values.subarray(start, end));
      const scan = addScan(graph, input, end - start, { inclusive, initial: total[0] });
      readInto(graph, scan.sums, sums.subarray(start, end));
      readInto(graph, scan.total, total);
      await this.run(graph);
    }
    return { sums, total: total[0] };
  }

  /** The values whose flag is not zero, in order. Without `flags`, the values whose own bits are not all zero. */
  async compact<Values extends Words>(values: Values, flags?: ArrayLike<number>): Promise<Values> {
    checkType('compact', values, [Uint32Array, Int32Array, Float32Array]);
    checkLength('flags', flags, values.length);
    const flagWords = flags && toFlags(flags);
    const kept = allocateLike(values, values.length);
    let count = 0;
    for (const [start, end] of batches(values.length)) {
      const graph = new Graph();
      const input = graph.upload('values', values.subarray(start, end));
      const keep = flagWords ? graph.upload('flags', flagWords.subarray(start, end)) : input;
      const compaction = addCompaction(graph, input, keep, end - start);
      readInto(graph, compaction.kept, kept.subarray(count, count + end - start));
      const totals = graph.read(compaction.totals);
      count += new Uint32Array((await this.run(graph)).get(totals))[0];
    }
    return kept.slice(0, count) as Values;
  }

  /** Counts samples, or sums their weights, into bins of one width. */
  async histogram(
    samples: ArrayLike<number>,
    { bins = 10, range, weights }: HistogramOptions = {},
  ): Promise<Histogram> {
    checkLength('weights', weights, samples.length);
    const graph = new Graph();
    const sampleArray = toNumbers(samples);
    const weightArray = weights && toNumbers(weights);
    const input = batches(samples.length).map(([start, end]) => ({
      samples: uploadNumbers(graph, 'samples', sampleArray.subarray(start, end)),
      weights: weightArray && uploadNumbers(graph, 'weights', weightArray.subarray(start, end)),
      count: end - start,
    }));
    const layout = {
      bins,
      range: range ?? finiteRange(sampleArray),
      maxWeight: weightArray && maxMagnitude(weightArray),
    };
    const histogram = addHistogram(graph, input, layout);
    const slots = graph.read(histogram.slots);
    return histogram.decode((await this.run(graph)).get(slots));
  }

  /** The Fourier transform of complex numbers, each a real then an imaginary part. By default they are one row. */
  async fft(numbers: Float32Array, options: Partial<FftOptions> = {}): Promise<Float32Array> {
    checkType('fft', numbers, [Float32Array]);
    const { width = numbers.length / 2 / (options.height ?? 1), height = numbers.length / 2 / width } = options;
    checkLength('real and imaginary parts', numbers, 2 * width * height);
    const graph = new Graph();
    const spectrum = graph.read(addFft(graph, graph.upload('numbers', numbers), { ...options, width, height }));
    return new Float32Array((await this.run(graph)).get(spectrum));
  }

  /** Lets a graph import a GPUBuffer of this back end's device. It needs the usages STORAGE, COPY_SRC and COPY_DST. */
  wrap(buffer: GPUBuffer): BackendBuffer {
    if (isWebGpu(this.backend)) return this.backend.wrap(buffer);
    throw new BackendError('The CPU back end cannot use a GPUBuffer; pass its device to Compute.create');
  }

  run(graph: Graph, options?: GraphRunOptions): Promise<GraphResult> {
    return this.#runner.run(graph, options);
  }

  dispose(): void {
    this.#runner.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

function batches(length: number): [start: number, end: number][] {
  return Array.from({ length: Math.ceil(length / BATCH) }, (_, n) => [n * BATCH, Math.min(length, (n + 1) * BATCH)]);
}

/** Has the run fill `array` from the start of `buffer`. A read into a new array would pay for its pages as well. */
function readInto(graph: Graph, buffer: GraphBuffer, array: Words): void {
  const data = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  graph.readRows(buffer, { data, count: array.length, bytes: 4, sourceStride: 4, stride: 4 });
}

function checkType(method: string, values: unknown, types: readonly (new () => Words)[]): void {
  if (types.some((type) => values instanceof type)) return;
  throw new TypeError(`${method} takes one of ${types.map(({ name }) => name).join(', ')}`);
}

function checkLength(name: string, array: ArrayLike<number> | undefined, length: number): void {
  if (array && array.length !== length) throw new RangeError(`There are ${array.length} ${name} for ${length} values`);
}

function allocateLike<Values extends Words>(values: Values, length: number): Values {
  return new (values.constructor as new (length: number) => Values)(length);
}

function toFlags(flags: ArrayLike<number>): Integers {
  if (flags instanceof Uint32Array || flags instanceof Int32Array) return flags;
  const words = new Uint32Array(flags.length);
  for (let index = 0; index < words.length; index++) words[index] = flags[index] ? 1 : 0;
  return words;
}

/** The same numbers, in an array that a kernel can read. */
function toNumbers(numbers: ArrayLike<number>): Words | Float64Array {
  const readable = [Uint32Array, Int32Array, Float32Array, Float64Array].some((type) => numbers instanceof type);
  if (readable) return numbers as Words | Float64Array;
  return ArrayBuffer.isView(numbers) ? new Float32Array(numbers) : new Float64Array(numbers);
}

function uploadNumbers(graph: Graph, label: string, numbers: Words | Float64Array): NumberBuffer {
  const buffer = graph.upload(label, numbers);
  if (numbers instanceof Float64Array) return { buffer, format: 'f64' };
  if (numbers instanceof Float32Array) return { buffer, format: 'f32' };
  return { buffer, format: numbers instanceof Int32Array ? 'i32' : 'u32' };
}

/** From the least to the greatest finite number, widened if they are one and the same. */
function finiteRange(numbers: ArrayLike<number>): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < numbers.length; index++) {
    const number = numbers[index];
    if (number < low && number > -Infinity) low = number;
    if (number > high && number < Infinity) high = number;
  }
  if (low < high) return [low, high];
  if (low > high) return [0, 1];
  const margin = Math.max(0.5, Math.abs(low) * Number.EPSILON);
  return [low - margin, high + margin];
}

function maxMagnitude(numbers: ArrayLike<number>): number {
  let most = 0;
  for (let index = 0; index < numbers.length; index++) most = Math.max(most, Math.abs(numbers[index]));
  return most;
}
