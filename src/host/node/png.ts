import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import type { Pixels } from '../../image/pixels.ts';

const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
const INTERLACE_OFFSET = 28;
/** Sixteen bits for each of four channels, and a filter byte if the pixel is a row of its own. */
const MOST_BYTES_PER_PIXEL = 9;

/** Decodes a PNG file from a stranger, in no more memory than the size in its first bytes calls for. */
export function readPng(bytes: Uint8Array): Pixels {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const compressed: Buffer[] = [];
  let end = SIGNATURE_BYTES;
  for (let type = ''; type !== 'IEND';) {
    const length = file.readUInt32BE(end);
    type = file.toString('latin1', end + 4, end + 8);
    if ((type === 'IHDR') !== (end === SIGNATURE_BYTES)) throw new RangeError('the header is missing or repeated');
    if (type === 'IDAT') compressed.push(file.subarray(end + 8, end + 8 + length));
    end += FRAME_BYTES + length;
  }
  if (file[INTERLACE_OFFSET] !== 0) {
    // pngjs inflates an interlaced image without a bound.
    const maxOutputLength = file.readUInt32BE(16) * file.readUInt32BE(20) * MOST_BYTES_PER_PIXEL;
    inflateSync(Buffer.concat(compressed), { maxOutputLength });
  }
  // It also refuses anything after the last chunk, which some programs leave there.
  const { width, height, data } = PNG.sync.read(file.subarray(0, end));
  return { width, height, data };
}
