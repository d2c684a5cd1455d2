import { LOG_POINTS, POINTS } from '../generated/compute/butterflies.ts';
import { ANGLE_STEPS, kernel, Stage } from '../generated/compute/fft.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { butterflyTwiddles, stageAngles } from './twiddles.ts';

export interface FftOptions {
  /** Complex numbers in a row: a power of two, up to 2²⁴. */
  readonly width: number;
  /** How many rows there are. With `dimensions: 2` it is a power of two, too. Default 1. */
  readonly height?: number;
  /** 1 transforms each row by itself, and 2 transforms the columns as well. Default 1. */
  readonly dimensions?: 1 | 2;
  /** Whether to undo the forward transform, which takes a division by the number of points. Default false. */
  readonly inverse?: boolean;
}

const MAX_LENGTH = ANGLE_STEPS ** 2;
const COMPLEX_BYTES = 8;

/**
 * Adds a discrete Fourier transform, X[k] = Σ x[n] exp(-2πi kn / N), to `graph`. `input` and the result hold rows of
 * complex numbers, each as two f32: real, then imaginary. The relative error, as a root mean square, is under 1e-6.
 */
export function addFft(graph: Graph, input: GraphBuffer, options: FftOptions): GraphBuffer {
  const { width, height = 1, dimensions = 1, inverse = false } = options;
  const logWidth = logOfLength('width', width);
  const stages = stagesOf(logWidth, 0);
  if (dimensions === 2) stages.push(...stagesOf(logOfLength('height', height), logWidth));
  const bytes = width * height * COMPLEX_BYTES;
  if (!Number.isInteger(height) || height < 0 || input.bytes < bytes) {
    throw new RangeError(`"${input.label}" does not hold ${height} rows of ${width} complex numbers`);
  }
  const tables = {
    twiddles: graph.upload('twiddles', butterflyTwiddles()),
    angles: graph.upload('angles', stageAngles()),
  };
  const scale = 1 / (dimensions === 2 ? width * height : width);
  return stages.reduce((previous, each, index) => {
    const output = graph.buffer('spectrum', bytes);
    const stage = Stage.pack({
      ...each,
      butterflies: (width * height) / 2 ** each.log_radix,
      input_scale: inverse && index === 0 ? [1, -1] : [1, 1],
      output_scale: inverse && index === stages.length - 1 ? [scale, -scale] : [1, 1],
    });
    graph.pass(kernel, { ...tables, stage, input: previous, output }, Math.ceil((width * height) / (2 * POINTS)));
    return output;
  }, input);
}

function logOfLength(name: string, length: number): number {
  const log = Math.round(Math.log2(length));
  if (log >= 0 && 2 ** log === length && length <= MAX_LENGTH) return log;
  throw new RangeError(`The ${name} of an FFT is a power of two up to ${MAX_LENGTH}, not ${length}; pad with zeros`);
}

/** As few stages as will do, with radices as even as can be. */
function stagesOf(
  logLength: number,
  logStride: number,
): Record<'log_length' | 'log_stride' | 'log_done' | 'log_radix', number>[] {
  const count = Math.max(Math.ceil(logLength / LOG_POINTS), 1);
  const doneBefore = (stage: number): number => Math.floor((logLength * stage) / count);
  return Array.from({ length: count }, (_, stage) => ({
    log_length: logLength,
    log_stride: logStride,
    log_done: doneBefore(stage),
    log_radix: doneBefore(stage + 1) - doneBefore(stage),
  }));
}
