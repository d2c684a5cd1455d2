// The codec reads only still WebP files, so the first frame of an animation is made into one.
import type { Pixels } from '../../image/pixels.ts';

const RIFF_HEAD_BYTES = 12;
/** A chunk's type and length. */
const HEAD_BYTES = 8;
/** Where the fields of the file's first chunk, VP8X, are in the file. Sizes are 3 bytes each, and less by 1. */
const CANVAS = { flags: 20, width: 24, height: 27, end: 30 };
/** Where the fields of an ANMF chunk are in its data. Its place is in steps of 2 pixels. */
const FRAME = { x: 0, y: 3, width: 6, height: 9, chunks: 16 };
const [HAS_ALPHA, IS_ANIMATED] = [0x10, 0x02];

/** Decodes a WebP file, or its first frame, with a decoder of still ones. */
export async function decodeFirstFrame(
  bytes: Uint8Array,
  decode: (still: Uint8Array) => Promise<Pixels>,
): Promise<Pixels> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (typeAt(file, RIFF_HEAD_BYTES) !== 'VP8X' || !(file[CANVAS.flags] & IS_ANIMATED)) return decode(bytes);

  const frame = firstFrame(file);
  const [width, height] = [CANVAS.width, CANVAS.height].map((at) => 1 + file.readUIntLE(at, 3));
  const [x, y] = [FRAME.x, FRAME.y].map((at) => 2 * frame.readUIntLE(at, 3));
  const [columns, rows] = [FRAME.width, FRAME.height].map((at) => 1 + frame.readUIntLE(at, 3));
  if (x + columns > width || y + rows > height) throw new RangeError('the first frame is not within the image');

  // The codec refuses a picture of another size than the one that is stated here.
  const still = Buffer.concat([file.subarray(0, CANVAS.end), frame.subarray(FRAME.chunks)]);
  still.writeUInt32LE(still.length - HEAD_BYTES, 4);
  still[CANVAS.flags] = HAS_ALPHA;
  frame.copy(still, CANVAS.width, FRAME.width, FRAME.height + 3);
  const part = (await decode(still)).data;

  const data = new Uint8Array(4 * width * height);
  for (let row = 0; row < rows; row++) {
    data.set(part.subarray(4 * row * columns, 4 * (row + 1) * columns), 4 * ((y + row) * width + x));
  }
  return { width, height, data };
}

const typeAt = (file: Buffer, at: number): string => file.toString('latin1', at, at + 4);

/** The data of the first ANMF chunk. Throws a RangeError if the file ends without one. */
function firstFrame(file: Buffer): Buffer {
  for (let at = RIFF_HEAD_BYTES; ;) {
    const end = at + HEAD_BYTES + file.readUInt32LE(at + 4);
    if (typeAt(file, at) === 'ANMF') return file.subarray(at + HEAD_BYTES, end);
    at = end + (end % 2);
  }
}
