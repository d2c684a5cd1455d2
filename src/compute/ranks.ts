/** The edges of a histogram's bins as the ranks of wgsl/compute/histogram.wgsl. */

export type NumberFormat = 'u32' | 'i32' | 'f32' | 'f64';

const SIGN_32 = 2 ** 31;
const SIGN_64 = 1n << 63n;

/**
 * For each edge, the rank of the least number of `format` that is not below it. The last bin holds its high edge, so
 * for that it is the least number above. The rank of NaN follows.
 */
export function findThresholds(edges: Float64Array, format: NumberFormat): ArrayBufferView {
  if (format === 'f64') return doubleThresholds(edges);
  const words = new Uint32Array(2 * edges.length + 2).fill(2 ** 32 - 1);
  const floats = Float32Array.from(edges);
  const floatBits = new Uint32Array(floats.buffer);
  for (const [index, edge] of edges.entries()) {
    const near = format === 'f32' ? floats[index] : Math.floor(edge);
    const nearRank = format === 'f32' ? floatRank(floatBits[index]) : near + (format === 'i32' ? SIGN_32 : 0);
    const rank = nearRank + Number(near < edge || (near === edge && index === edges.length - 1));
    // A low half of 1 is above every number of 32 bits.
    words[2 * index] = Number(rank >= 2 ** 32);
    words[2 * index + 1] = Math.min(Math.max(rank, 0), 2 ** 32 - 1);
  }
  return words;
}

const floatRank = (bits: number): number => (bits < SIGN_32 ? SIGN_32 + bits : 2 * SIGN_32 - bits);

function doubleThresholds(edges: Float64Array): BigUint64Array {
  const ranks = new BigUint64Array(edges.slice().buffer).map((bits) =>
    bits < SIGN_64 ? SIGN_64 + bits : 2n * SIGN_64 - bits,
  );
  ranks[ranks.length - 1]++;
  const withNan = new BigUint64Array(ranks.length + 1).fill(-1n);
  withNan.set(ranks);
  return withNan;
}
