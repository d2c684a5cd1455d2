// PNG's filters on whole pixels, each of which is one word. A filter writes how a pixel differs from a prediction.

const HIGH_BITS = 0x80808080 | 0;
const LOW_BITS = 0x7f7f7f7f;

/** Four byte subtractions in one word, with no borrow from one byte to the next. */
export function subtractBytes(a: number, b: number): number {
  return ((a | HIGH_BITS) - (b & LOW_BITS)) ^ ((a ^ ~b) & HIGH_BITS);
}

/** For each channel, the neighbour that is nearest to left + above - corner. */
function paeth(left: number, above: number, corner: number): number {
  if (above === corner) return left;
  if (left === corner) return above;
  let predicted = 0;
  for (let shift = 0; shift < 32; shift += 8) {
    const a = (left >>> shift) & 0xff;
    const b = (above >>> shift) & 0xff;
    const c = (corner >>> shift) & 0xff;
    const fromA = Math.abs(b - c);
    const fromB = Math.abs(a - c);
    const fromC = Math.abs(a + b - 2 * c);
    predicted |= (fromA <= fromB && fromA <= fromC ? a : fromB <= fromC ? b : c) << shift;
  }
  return predicted;
}

/** Writes the differences of the Sub filter from `at` on, where there must be zeros already. */
export function writeSub(row: Int32Array, lines: DataView, at: number): void {
  for (let x = 0, left = 0; x < row.length; x++) {
    const pixel = row[x];
    if (pixel === left) continue;
    lines.setInt32(at + 4 * x, subtractBytes(pixel, left), true);
    left = pixel;
  }
}

/** As `writeSub`, for the Paeth filter. */
export function writePaeth(row: Int32Array, rowAbove: Int32Array, lines: DataView, at: number): void {
  for (let x = 0, left = 0, corner = 0; x < row.length; x++) {
    const pixel = row[x];
    const above = rowAbove[x];
    if (((pixel ^ left) | (above ^ corner)) === 0) continue;
    lines.setInt32(at + 4 * x, subtractBytes(pixel, paeth(left, above, corner)), true);
    left = pixel;
    corner = above;
  }
}
