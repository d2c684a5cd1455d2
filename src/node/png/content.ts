// Tells from a sample of some rows what kind of picture they hold, and so how they are best compressed.
import { subtractBytes } from './differences.ts';

/**
 * - `edges`: areas of one colour. The neighbours predict nearly every pixel, which leaves runs of zeros.
 * - `repeats`: fine detail in a few colours, such as text. The pixels repeat as they are, and a filter would hide that.
 * - `smooth`: gradients and blurs, whose differences repeat though their colours do not.
 * - `noise`: fine detail in many colours, where looking for repeats takes twice as long and finds few.
 */
export type Content = 'edges' | 'repeats' | 'smooth' | 'noise';

const SAMPLED_ROW_STEP = 32;
/** The share of pixels that differ from their left neighbour, below which the rows are `edges`. */
const EDGES_SHARE = 0.06;
/** Of those pixels, the share that differ gently in `smooth` rows, and the share whose colour is known in `repeats`. */
const SMOOTH_SHARE = 0.6;
const REPEATS_SHARE = 0.4;

const COLOR_BITS = 10;
const GOLDEN_RATIO = 0x9e3779b1;
/** The colours lately seen, by their hash. */
const seen = new Int32Array(1 << COLOR_BITS);

export function contentOf(pixels: Int32Array, width: number): Content {
  let [sampled, changes, gentle, known] = [0, 0, 0, 0];
  const rows = pixels.length / width;
  seen.fill(0);
  for (let row = Math.min(rows, SAMPLED_ROW_STEP) >> 1; row < rows; row += SAMPLED_ROW_STEP) {
    sampled += width;
    for (let i = row * width + 1, end = (row + 1) * width; i < end; i++) {
      const pixel = pixels[i];
      if (pixel === pixels[i - 1]) continue;
      changes++;
      if (isGentle(subtractBytes(pixel, pixels[i - 1]))) gentle++;
      const hash = Math.imul(pixel, GOLDEN_RATIO) >>> (32 - COLOR_BITS);
      if (seen[hash] === pixel) known++;
      seen[hash] = pixel;
    }
  }
  if (changes < sampled * EDGES_SHARE) return 'edges';
  if (gentle > changes * SMOOTH_SHARE) return 'smooth';
  return known > changes * REPEATS_SHARE ? 'repeats' : 'noise';
}

/** Whether all four differences lie between -8 and 7. */
function isGentle(differences: number): boolean {
  return (subtractBytes(differences, 0xf8f8f8f8 | 0) & 0xf0f0f0f0) === 0;
}
