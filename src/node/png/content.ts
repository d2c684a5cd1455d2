// Tells from a sample of some rows how they are best compressed.

const SAMPLED_ROW_STEP = 32;
/** Rows have fine detail if this share of their pixels differ from the one to their left. */
const DETAIL_SHARE = 0.06;
/** It is in a few colours if this share of those pixels have a colour that was lately seen. */
const KNOWN_SHARE = 0.4;

const HASH_BITS = 10;
const GOLDEN_RATIO = 0x9e3779b1;
/** The colours lately seen, by their hash. */
const seen = new Int32Array(1 << HASH_BITS);

/**
 * Whether the rows hold fine detail in a few colours, such as text. Those pixels repeat as they are, which any filter
 * would hide. In all else, from flat areas to photographs, a pixel is best predicted from its neighbours.
 */
export function repeatsColors(pixels: Int32Array, width: number): boolean {
  let [sampled, changes, known] = [0, 0, 0];
  const rows = pixels.length / width;
  seen.fill(0);
  for (let row = Math.min(rows, SAMPLED_ROW_STEP) >> 1; row < rows; row += SAMPLED_ROW_STEP) {
    sampled += width;
    for (let i = row * width + 1, end = (row + 1) * width; i < end; i++) {
      const pixel = pixels[i];
      if (pixel === pixels[i - 1]) continue;
      changes++;
      const hash = Math.imul(pixel, GOLDEN_RATIO) >>> (32 - HASH_BITS);
      if (seen[hash] === pixel) known++;
      seen[hash] = pixel;
    }
  }
  return changes >= sampled * DETAIL_SHARE && known > changes * KNOWN_SHARE;
}
