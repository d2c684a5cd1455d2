import { constants } from 'node:buffer';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

/** Deflate cannot do better than this. */
const MOST_COMPRESSION = 1032;
const LEAST_CHUNK_BYTES = 1 << 16;

/** Room for the size that a file ends by stating. Each further chunk is a trip to the thread pool, and then a copy. */
function chunkSizeFor(bytes: Uint8Array, maxBytes: number): number {
  const stated = bytes.subarray(-4).reduceRight((size, byte) => size * 256 + byte, 0);
  return Math.max(LEAST_CHUNK_BYTES, Math.min(stated + 1, bytes.length * MOST_COMPRESSION, maxBytes));
}

export async function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined> {
  const maxOutputLength = Math.max(1, Math.min(Math.floor(maxBytes), constants.MAX_LENGTH));
  try {
    return await promisify(zlib.gunzip)(bytes, { maxOutputLength, chunkSize: chunkSizeFor(bytes, maxOutputLength) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}
