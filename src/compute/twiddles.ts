import { POINTS } from '../generated/compute/butterflies.ts';

/** exp(-2πi k / `period`) for each k below `count`, in the form that the kernels multiply by: (re, re, -im, im). */
export function twiddleValues(count: number, period: number): number[] {
  return Array.from({ length: count }, (_, k) => {
    const angle = (2 * Math.PI * k) / period;
    return [Math.cos(angle), Math.cos(angle), Math.sin(angle), -Math.sin(angle)];
  }).flat();
}

let table: Float32Array | undefined;

/** The `twiddles` of wgsl/compute/butterflies.wgsl. */
export const butterflyTwiddles = (): Float32Array => (table ??= new Float32Array(twiddleValues(POINTS, POINTS)));
