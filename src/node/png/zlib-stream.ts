/**
 * One zlib stream (RFC 1950) from slices that are compressed at the same time on Node's thread pool. Each slice ends
 * on a byte boundary in a block that is not final, so the slices can simply follow one another.
 */
import { deflateSync, type ZlibOptions } from 'node:zlib';
import { deflateFlushed } from './deflaters.ts';

/** Part of the data, and how to compress it. */
export interface Slice {
  readonly bytes: Uint8Array;
  readonly settings: ZlibOptions;
  /** To be called once `bytes` have been read. */
  readonly release: () => void;
}

/** A slice as a zlib stream of its own, flushed before it was finished. */
interface Compressed {
  readonly stream: Buffer;
  readonly sourceBytes: number;
}

const HEADER_BYTES = 2;
/** The empty final block that zlib writes when it finishes a flushed stream. */
const FINAL_BLOCK = Uint8Array.of(0x03, 0x00);
const CHECKSUM_BYTES = 4;
const ADLER_MODULUS = 65521;

/** Enough to keep the pool busy while this thread draws the next band; it also bounds the memory in use. */
const SLICES_IN_FLIGHT = 24;

/** The whole stream, made on this thread with the settings of the middle slice. */
export function deflateAtOnce(slices: readonly Slice[]): Uint8Array {
  const bytes = slices.length > 1 ? Buffer.concat(slices.map((slice) => slice.bytes)) : slices[0].bytes;
  const stream = deflateSync(bytes, slices[slices.length >> 1].settings);
  for (const { release } of slices) release();
  return stream;
}

/** The stream's pieces, in order. With `inline`, all is compressed at once on this thread. */
export async function* deflateInParallel(
  slices: AsyncIterable<Slice>,
  { inline }: { inline: boolean },
): AsyncGenerator<Uint8Array> {
  if (inline) {
    const all: Slice[] = [];
    for await (const slice of slices) all.push(slice);
    yield deflateAtOnce(all);
    return;
  }

  let checksum = 1;
  let start = 0;
  for await (const { stream, sourceBytes } of compressInOrder(slices)) {
    const end = stream.length - CHECKSUM_BYTES;
    checksum = joinAdler32(checksum, stream.readUInt32BE(end), sourceBytes);
    yield stream.subarray(start, end - FINAL_BLOCK.length);
    // The first slice's header serves for all.
    start = HEADER_BYTES;
  }
  const trailer = Buffer.concat([FINAL_BLOCK], FINAL_BLOCK.length + CHECKSUM_BYTES);
  trailer.writeUInt32BE(checksum, FINAL_BLOCK.length);
  yield trailer;
}

async function* compressInOrder(slices: AsyncIterable<Slice>): AsyncGenerator<Compressed> {
  const inFlight: Promise<Compressed>[] = [];
  for await (const slice of slices) {
    const compressed = compress(slice);
    // A failure is thrown when its turn comes, and must not count as unhandled before that.
    compressed.catch(() => {});
    inFlight.push(compressed);
    if (inFlight.length === SLICES_IN_FLIGHT) yield* inFlight.splice(0, 1);
  }
  yield* inFlight;
}

async function compress({ bytes, settings, release }: Slice): Promise<Compressed> {
  const stream = await deflateFlushed(bytes, settings);
  release();
  return { stream, sourceBytes: bytes.length };
}

/** The Adler-32 of two byte strings in a row. Its low half is 1 plus the bytes' sum; its high half sums the low. */
function joinAdler32(first: number, second: number, secondBytes: number): number {
  const firstSum = (first & 0xffff) - 1 + ADLER_MODULUS;
  const low = (firstSum + (second & 0xffff)) % ADLER_MODULUS;
  const high = ((first >>> 16) + (second >>> 16) + firstSum * secondBytes) % ADLER_MODULUS;
  return high * 0x10000 + low;
}
