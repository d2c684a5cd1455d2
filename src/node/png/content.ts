// Tells from a sample of some rows what repeats in them, and so how they are best compressed.

/**
 * - `colors`: fine detail in a few colours, such as text. Any filter would hide those repeats.
 * - `steps`: gradients, whose differences from pixel to pixel make a pattern.
 * - `nothing`: all else, from flat areas to photographs. Once filtered, that is runs of zeros and noise.
 */
export type Repeats = 'colors' | 'steps' | 'nothing';

const SAMPLED_ROW_STEP = 32;
/** Rows have detail if this share of their pixels differ from the one to their left. */
const DETAIL_SHARE = 0.06;
/** Something repeats if it was lately seen at this share of those pixels. */
const REPEAT_SHARE = 0.4;
/** Each step pushes the earlier ones this far out of a word, so that a pattern is the last eight. */
const PATTERN_SHIFT = 4;

const HASH_BITS = 10;
const GOLDEN_RATIO = 0x9e3779b1;
const colorsSeen = new Int32Array(1 << HASH_BITS);
const patternsSeen = new Int32Array(1 << HASH_BITS);

export function whatRepeats(pixels: Int32Array, width: number): Repeats {
  let [sampled, changes, colors, patterns, pattern] = [0, 0, 0, 0, 0];
  const rows = pixels.length / width;
  colorsSeen.fill(0);
  patternsSeen.fill(0);
  for (let row = Math.min(rows, SAMPLED_ROW_STEP) >> 1; row < rows; row += SAMPLED_ROW_STEP) {
    sampled += width;
    for (let i = row * width + 1, end = (row + 1) * width; i < end; i++) {
      const step = (pixels[i] - pixels[i - 1]) | 0;
      if (step === 0) continue;
      changes++;
      pattern = (pattern << PATTERN_SHIFT) ^ (Math.imul(step, GOLDEN_RATIO) >>> 24);
      colors += see(colorsSeen, pixels[i]);
      patterns += see(patternsSeen, pattern);
    }
  }
  if (changes < sampled * DETAIL_SHARE) return 'nothing';
  if (colors > changes * REPEAT_SHARE) return 'colors';
  return patterns > changes * REPEAT_SHARE ? 'steps' : 'nothing';
}

/** Notes a value in a table of recent ones, and returns 1 if it was there already. */
function see(table: Int32Array, value: number): number {
  const slot = Math.imul(value, GOLDEN_RATIO) >>> (32 - HASH_BITS);
  const isKnown = table[slot] === value;
  table[slot] = value;
  return Number(isKnown);
}
