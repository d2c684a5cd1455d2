/** The first frame of a GIF file, and where its parts are. */
export interface GifFrame {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly isInterlaced: boolean;
  /** Three bytes a colour. */
  readonly palette: Uint8Array;
  readonly transparentIndex: number | undefined;
  /** From the LZW code size to the end of the file. */
  readonly data: Uint8Array;
}

const SCREEN_FLAGS_AT = 10;
const SCREEN_END = 13;
const DESCRIPTOR_BYTES = 10;
const [EXTENSION, IMAGE] = [0x21, 0x2c];
const GRAPHIC_CONTROL = 0xf9;
const [HAS_PALETTE, IS_INTERLACED, HAS_TRANSPARENCY] = [0x80, 0x40, 0x01];

const uint16 = (bytes: Uint8Array, at: number): number => bytes[at] + 256 * bytes[at + 1];

/** The size of the picture. As in browsers, it grows to hold the first frame. */
export function gifSize(bytes: Uint8Array, frame: GifFrame | undefined): { width: number; height: number } {
  const { x = 0, y = 0, width = 0, height = 0 } = frame ?? {};
  return { width: Math.max(uint16(bytes, 6), x + width), height: Math.max(uint16(bytes, 8), y + height) };
}

/** Undefined if the file ends or goes wrong before a frame. Nothing after that frame's start is looked at. */
export function firstGifFrame(bytes: Uint8Array): GifFrame | undefined {
  const paletteAt = (at: number, flags: number): Uint8Array =>
    bytes.subarray(at, at + (flags & HAS_PALETTE ? 3 * (2 << (flags & 7)) : 0));
  const globalPalette = paletteAt(SCREEN_END, bytes[SCREEN_FLAGS_AT]);
  let at = SCREEN_END + globalPalette.length;
  let transparentIndex: number | undefined;
  while (bytes[at] === EXTENSION) {
    if (bytes[at + 1] === GRAPHIC_CONTROL)
      transparentIndex = bytes[at + 3] & HAS_TRANSPARENCY ? bytes[at + 6] : undefined;
    // Each of its blocks starts with its length, and the last is empty.
    for (at += 2; bytes[at] > 0;) at += 1 + bytes[at];
    at++;
  }
  if (bytes[at] !== IMAGE || at + DESCRIPTOR_BYTES > bytes.length) return undefined;

  const [x, y, width, height] = [1, 3, 5, 7].map((field) => uint16(bytes, at + field));
  const flags = bytes[at + DESCRIPTOR_BYTES - 1];
  const localPalette = paletteAt(at + DESCRIPTOR_BYTES, flags);
  const palette = localPalette.length > 0 ? localPalette : globalPalette;
  const data = bytes.subarray(at + DESCRIPTOR_BYTES + localPalette.length);
  return { x, y, width, height, isInterlaced: (flags & IS_INTERLACED) !== 0, palette, transparentIndex, data };
}
