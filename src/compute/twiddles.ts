/** The tables of the FFT kernels, each made when it is first needed. */
import { POINTS } from '../generated/compute/butterflies.ts';
import { ANGLE_STEPS } from '../generated/compute/fft.ts';

let butterflies: Float32Array | undefined;
let angles: Float32Array | undefined;

/** The `twiddles` of wgsl/compute/butterflies.wgsl. */
export const butterflyTwiddles = (): Float32Array =>
  (butterflies ??= tabulate((3 * POINTS) / 2, (index) => {
    const entry = Math.floor(index / 3);
    const step = 2 ** (31 - Math.clz32(entry));
    return (((index % 3) + 1) * (entry - step)) / (4 * step);
  }));

/** The `angles` of wgsl/compute/fft.wgsl. */
export const stageAngles = (): Float32Array =>
  (angles ??= tabulate(2 * ANGLE_STEPS, (index) =>
    index < ANGLE_STEPS ? index / ANGLE_STEPS : (index - ANGLE_STEPS) / ANGLE_STEPS ** 2,
  ));

/** exp(-2πi × turns) for each index, in the form that the kernels multiply by: (re, re, -im, im). */
function tabulate(count: number, turnsAt: (index: number) => number): Float32Array {
  const table = new Float32Array(4 * count);
  for (let index = 0; index < count; index++) {
    const angle = 2 * Math.PI * turnsAt(index);
    table.set([Math.cos(angle), Math.cos(angle), Math.sin(angle), -Math.sin(angle)], 4 * index);
  }
  return table;
}
