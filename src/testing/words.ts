import type { Pixels } from '../image/pixels.ts';

/** The same bytes where they can be viewed as 32-bit words, and otherwise a copy that can. */
export function wordAligned(data: Pixels['data']): Pixels['data'] {
  return data.byteOffset % 4 === 0 ? data : new Uint8Array(data);
}

/** The bytes as one word a pixel. */
export function asWords(data: Pixels['data']): Int32Array {
  const { buffer, byteOffset, length } = wordAligned(data);
  return new Int32Array(buffer, byteOffset, length / 4);
}
