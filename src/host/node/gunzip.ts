import { constants } from 'node:buffer';
import { promisify } from 'node:util';
import zlib from 'node:zlib';

/** Each chunk is a round trip to the thread pool, and zlib's default of 16 KiB makes very many. */
const CHUNK_BYTES = 1 << 18;

export async function gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined> {
  const maxOutputLength = Math.max(1, Math.min(Math.floor(maxBytes), constants.MAX_LENGTH));
  try {
    return await promisify(zlib.gunzip)(bytes, { maxOutputLength, chunkSize: CHUNK_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error;
  }
}
