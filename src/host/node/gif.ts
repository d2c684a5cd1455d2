// The first frame of a GIF file. omggif is not used: a damaged file can keep it looping for ever, and it misplaces the
// rows of a low interlaced image.
import type { Pixels } from '../../image/pixels.ts';
import { firstGifFrame, type GifFrame, gifSize } from '../gif-frame.ts';

const MAX_CODE_BITS = 12;
const MAX_CODES = 1 << MAX_CODE_BITS;
/** The first row of each pass of an interlaced image, and the step to its next. */
const PASSES = [
  [0, 8],
  [4, 8],
  [2, 4],
  [1, 2],
];

export function readGif(bytes: Uint8Array): Pixels {
  const frame = firstGifFrame(bytes);
  if (!frame) throw new RangeError('there is no frame');
  const { width, height } = gifSize(bytes, frame);
  const indices = decompress(frame.data, frame.width * frame.height);
  const colors = colorsOf(frame);
  const pixels = new Uint32Array(width * height);
  let next = 0;
  for (const [first, step] of frame.isInterlaced ? PASSES : [[0, 1]]) {
    for (let row = first; row < frame.height; row += step) {
      const start = (frame.y + row) * width + frame.x;
      for (let column = 0; column < frame.width; column++) pixels[start + column] = colors[indices[next++]];
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}

/** The pixel for each index. One past the palette is opaque black. */
function colorsOf({ palette, transparentIndex }: GifFrame): Uint32Array {
  const colors = new Uint8Array(4 * 256);
  for (let index = 0; index < 256; index++) {
    if (index === transparentIndex) continue;
    colors.set(palette.subarray(3 * index, 3 * index + 3), 4 * index);
    colors[4 * index + 3] = 255;
  }
  return new Uint32Array(colors.buffer);
}

/**
 * The first `count` indices of an LZW stream. Each code stands for a string that was given out before, followed by the
 * index that came next, so the table holds only where that is in the output.
 */
function decompress(data: Uint8Array, count: number): Uint8Array {
  const indexBits = data[0];
  if (!(indexBits <= 8)) throw new RangeError('the code size is not valid');
  const clear = 1 << indexBits;
  const end = clear + 1;
  const readCode = codeReader(data.subarray(1));
  const indices = new Uint8Array(count);
  const [starts, lengths] = [new Uint32Array(MAX_CODES), new Uint32Array(MAX_CODES)];
  // The highest code that may come. Its last index is the first of whatever does.
  let highest = end;
  for (let written = 0; written < count;) {
    const code = readCode(32 - Math.clz32(highest));
    if (code === undefined || code === end) throw new RangeError('there is less data than the frame needs');
    if (code > highest) throw new RangeError('a code is used before it is defined');
    if (code === clear) {
      highest = end;
      continue;
    }
    const length = code < clear ? 1 : lengths[code];
    if (code < clear) indices[written] = code;
    else for (let index = 0; index < length; index++) indices[written + index] = indices[starts[code] + index];
    if (highest < MAX_CODES - 1) {
      starts[++highest] = written;
      lengths[highest] = length + 1;
    }
    written += length;
  }
  return indices;
}

/** Reads numbers of any width, lowest bit first, from blocks that each start with their length. */
function codeReader(blocks: Uint8Array): (bits: number) => number | undefined {
  let [at, blockEnd, held, heldBits] = [0, 0, 0, 0];
  return (bits) => {
    for (; heldBits < bits; heldBits += 8) {
      if (at === blockEnd) blockEnd += 1 + blocks[at++];
      if (!(at < blockEnd && at < blocks.length)) return undefined;
      held |= blocks[at++] << heldBits;
    }
    const code = held & ((1 << bits) - 1);
    held >>= bits;
    heldBits -= bits;
    return code;
  };
}
