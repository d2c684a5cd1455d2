// PNG files as they are found, made into ones that pngjs reads safely. Like a browser, this forgives whatever leaves no
// pixel in doubt. Unlike one, it refuses a file whose rows are cut short, rather than show a part of the picture.
import { constants, crc32, deflateSync, inflateRawSync, inflateSync } from 'node:zlib';

const SIGNATURE_BYTES = 8;
/** A chunk's length and type, and its checksum. */
const HEAD_BYTES = 8;
const CHECKSUM_BYTES = 4;
const ZLIB_HEADER_BYTES = 2;
/** Where the fields of the header are in its chunk. */
const HEADER = { width: 0, height: 4, depth: 8, colorType: 9 };
/** The samples of a pixel, by colour type. */
const SAMPLES = [1, 0, 3, 1, 2, 0, 4];
const INDEXED = 3;
const PALETTE_ENTRIES = 256;
/** Interlacing adds a few bytes to each row, and some programs write more data than the rows hold. */
const SPARE_BYTES_PER_ROW = 8;
const SPARE_BYTES = 2 ** 16;

interface Chunk {
  readonly type: string;
  readonly data: Buffer;
  /** From its type to the end of its checksum, as far as the file goes. */
  readonly checked: Buffer;
}

/**
 * A file to hand to pngjs with `checkCRC: false`, whose rows have been inflated and counted. Left to itself pngjs
 * inflates an interlaced image without a bound, and makes up what a plain one lacks from memory that was never
 * cleared, which would show in the picture.
 */
export function vettedPng(bytes: Uint8Array): Buffer {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const [header, ...chunks] = chunksOf(file);
  if (header?.type !== 'IHDR' || !isSound(header) || chunks.some(({ type }) => type === 'IHDR')) {
    throw new RangeError('the header is missing, damaged or repeated');
  }
  const firstData = chunks.findIndex(({ type }) => type === 'IDAT');
  const stream = vettedStream(
    header.data,
    chunks.filter(({ type }) => type === 'IDAT'),
  );
  return Buffer.concat([
    file.subarray(0, SIGNATURE_BYTES),
    ...frame('IHDR', header.data),
    ...colorChunks(header.data, chunks.slice(0, firstData)),
    ...frame('IDAT', stream),
    ...frame('IEND', Buffer.alloc(0)),
  ]);
}

/** Up to `IEND`, after which some programs leave other things, or up to the end of a file that has none. */
function* chunksOf(file: Buffer): Generator<Chunk> {
  for (let start = SIGNATURE_BYTES; start + HEAD_BYTES <= file.length;) {
    const type = file.toString('latin1', start + 4, start + HEAD_BYTES);
    if (type === 'IEND') return;
    const end = start + HEAD_BYTES + file.readUInt32BE(start);
    yield {
      type,
      data: file.subarray(start + HEAD_BYTES, end),
      checked: file.subarray(start + 4, end + CHECKSUM_BYTES),
    };
    start = end + CHECKSUM_BYTES;
  }
}

function isSound({ checked }: Chunk): boolean {
  return crc32(checked.subarray(0, -CHECKSUM_BYTES)) === checked.readUInt32BE(checked.length - CHECKSUM_BYTES);
}

/** The parts of a chunk, with its checksum left blank. */
function frame(type: string, data: Buffer): Buffer[] {
  const head = Buffer.from(`....${type}`);
  head.writeUInt32BE(data.length);
  return [head, data, Buffer.alloc(CHECKSUM_BYTES)];
}

/** The palette and the transparency, from the chunks before the rows. A damaged one counts as absent. */
function colorChunks(header: Buffer, chunks: readonly Chunk[]): Buffer[] {
  const find = (type: string, from: number): number =>
    chunks.findIndex((chunk, index) => index >= from && chunk.type === type && isSound(chunk));
  const colorType = header[HEADER.colorType];

  if (colorType === INDEXED) {
    const palette = find('PLTE', 0);
    if (palette < 0) throw new RangeError('the palette is missing or damaged');
    const alphas = chunks[find('tRNS', palette)]?.data ?? Buffer.alloc(0);
    // The specification has an index past the palette drawn in opaque black.
    return [
      ...frame('PLTE', Buffer.concat([chunks[palette].data], 3 * PALETTE_ENTRIES)),
      ...frame('tRNS', alphas.subarray(0, Math.min(chunks[palette].data.length / 3, PALETTE_ENTRIES))),
    ];
  }

  const key = Buffer.from(chunks[find('tRNS', 0)]?.data ?? []);
  const samples = SAMPLES[colorType];
  if (key.length < 2 * samples) return [];
  // The bits of the transparent colour beyond the image's depth do not count.
  for (let at = 0; at < 2 * samples; at += 2) key.writeUInt16BE(key.readUInt16BE(at) % 2 ** header[HEADER.depth], at);
  return frame('tRNS', key);
}

/** A sound zlib stream that holds all the rows. They are taken as right if zlib's checksum or the chunks' say so. */
function vettedStream(header: Buffer, chunks: readonly Chunk[]): Buffer {
  const height = header.readUInt32BE(HEADER.height);
  const rowBits = header.readUInt32BE(HEADER.width) * header[HEADER.depth] * (SAMPLES[header[HEADER.colorType]] ?? 0);
  const length = height * (1 + Math.ceil(rowBits / 8));
  const maxOutputLength = length + height * SPARE_BYTES_PER_ROW + SPARE_BYTES;
  let stream = Buffer.concat(chunks.map(({ data }) => data));
  let rows: Buffer;
  try {
    rows = inflateSync(stream, { maxOutputLength });
  } catch (error) {
    if (!chunks.every(isSound)) throw error;
    const finishFlush = constants.Z_SYNC_FLUSH;
    rows = inflateRawSync(stream.subarray(ZLIB_HEADER_BYTES), { maxOutputLength, finishFlush });
    stream = deflateSync(rows, { level: 1 });
  }
  if (rows.length < length) throw new RangeError('there is less data than the rows need');
  return stream;
}
