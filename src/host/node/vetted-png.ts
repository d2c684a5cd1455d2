import { constants, crc32, deflateSync, inflateSync } from 'node:zlib';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** Where the fields of the header are in the file. */
const HEADER = { width: 16, height: 20, depth: 24, colorType: 25, interlace: 28 };
/** The samples of a pixel, by colour type. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];
/** The other chunks change no pixel here, so damage to them does no harm. */
const NEEDED_CHUNKS = new Set(['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND']);
/** Interlacing adds a few bytes to each row, and some programs write more data than the rows hold. */
const SPARE_BYTES_PER_ROW = 8;
const SPARE_BYTES = 2 ** 16;

/**
 * A stranger's PNG file as one that is safe to hand to pngjs, with `checkCRC: false`: its rows are inflated and counted.
 * Left to itself pngjs inflates an interlaced image without a bound, and makes up what a plain one lacks from memory
 * that was never cleared, which would show in the picture.
 */
export function vettedPng(bytes: Uint8Array): Buffer {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks = neededChunks(file);
  const compressed = chunks.filter((chunk) => typeOf(chunk) === 'IDAT').map((chunk) => chunk.subarray(8, -4));
  const stored = deflateSync(inflateRows(file, Buffer.concat(compressed)), { level: 0, chunkSize: 2 ** 20 });
  // Its length and its checksum, which is left blank, go around the type.
  const frame = Buffer.from('....IDAT....');
  frame.writeUInt32BE(stored.length);
  return Buffer.concat([
    file.subarray(0, SIGNATURE_BYTES),
    ...chunks.filter((chunk) => typeOf(chunk) !== 'IDAT').slice(0, -1),
    frame.subarray(0, 8),
    stored,
    frame.subarray(8),
    chunks[chunks.length - 1],
  ]);
}

const typeOf = (chunk: Buffer): string => chunk.toString('latin1', 4, 8);

/** From the header to `IEND`. Some programs leave other things after that. */
function neededChunks(file: Buffer): Buffer[] {
  const chunks: Buffer[] = [];
  for (let start = SIGNATURE_BYTES, type = ''; type !== 'IEND';) {
    const chunk = file.subarray(start, start + FRAME_BYTES + file.readUInt32BE(start));
    type = typeOf(chunk);
    if ((type === 'IHDR') !== (start === SIGNATURE_BYTES)) throw new RangeError('the header is missing or repeated');
    start += chunk.length;
    if (!NEEDED_CHUNKS.has(type)) continue;
    if (crc32(chunk.subarray(4, -4)) !== chunk.readUInt32BE(chunk.length - 4)) {
      throw new RangeError(`the checksum of ${type} is wrong`);
    }
    chunks.push(chunk);
  }
  return chunks;
}

function inflateRows(file: Buffer, stream: Buffer): Buffer {
  const height = file.readUInt32BE(HEADER.height);
  const rowBits = file.readUInt32BE(HEADER.width) * file[HEADER.depth] * (SAMPLES[file[HEADER.colorType]] ?? 0);
  const length = height * (1 + Math.ceil(rowBits / 8));
  const maxOutputLength = length + height * SPARE_BYTES_PER_ROW + SPARE_BYTES;
  const rows = inflateSync(stream, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  if (rows.length < length) throw new RangeError('there is less data than the rows need');
  return rows;
}
