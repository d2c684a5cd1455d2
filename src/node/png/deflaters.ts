/**
 * zlib's compressors, which are kept from slice to slice. Each holds about 400 kB that V8 counts, so making one for
 * each slice would bring on a full garbage collection every few pictures.
 */
import { constants, createDeflate, type Deflate, type ZlibOptions } from 'node:zlib';

/** zlib waits for this thread whenever its output fills. But room that goes unused hastens garbage collection. */
const OUTPUT_BYTES = 1 << 15;
const MOST_IDLE = 32;

/** The latest last. */
const idle: { readonly key: string; readonly deflate: Deflate }[] = [];

/** A zlib stream of `bytes` that was flushed before it was finished, made on Node's thread pool. */
export async function deflateFlushed(bytes: Uint8Array, settings: ZlibOptions): Promise<Buffer> {
  const key = JSON.stringify(settings);
  const index = idle.findLastIndex((entry) => entry.key === key);
  const deflate =
    index < 0
      ? createDeflate({ ...settings, chunkSize: OUTPUT_BYTES, flush: constants.Z_SYNC_FLUSH })
      : idle.splice(index, 1)[0].deflate;
  const pieces: Buffer[] = [];
  await new Promise<void>((resolve, reject) => {
    deflate.on('data', (piece: Buffer) => pieces.push(piece)).on('error', reject);
    deflate.write(bytes);
    deflate.flush(constants.Z_FINISH, resolve);
  });
  // Reading hands the listener whatever the stream still holds.
  while (deflate.readableLength > 0) deflate.read();
  deflate.removeAllListeners('data').removeAllListeners('error').reset();
  if (idle.push({ key, deflate }) > MOST_IDLE) idle.shift()!.deflate.close();
  return Buffer.concat(pieces);
}
