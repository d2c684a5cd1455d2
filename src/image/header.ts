import { TilewrightError } from '../host/errors.ts';
import { firstGifFrame, gifSize } from '../host/gif-frame.ts';
import type { ImageFormat } from '../host/host.ts';

export interface ImageHeader {
  readonly format: ImageFormat;
  /** The size that it claims, so that one too large can be refused unread; 0 if the header is cut short. */
  readonly pixels: number;
}

const SIGNATURES: readonly [ImageFormat, RegExp, (view: DataView) => number][] = [
  ['png', /^\x89PNG/, (view) => view.getUint32(16) * view.getUint32(20)],
  ['jpeg', /^\xff\xd8/, jpegPixels],
  ['gif', /^GIF8/, gifPixels],
  ['webp', /^RIFF.{4}WEBP/s, webpPixels],
];

/** Tells a raster image by its first bytes, as browsers do, whatever its name or media type says. */
export function readImageHeader(bytes: Uint8Array): ImageHeader | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  const known = SIGNATURES.find(([, signature]) => signature.test(start));
  if (!known) return undefined;
  const [format, , countPixels] = known;
  try {
    return { format, pixels: countPixels(viewOf(bytes)) };
  } catch {
    return { format, pixels: 0 };
  }
}

/** Why an image was not decoded, in words to put after its name. `cause` is what `decodeImage` threw. */
export function whyUndecoded({ format }: ImageHeader, cause?: unknown): string {
  return cause instanceof TilewrightError ? cause.message : `is a damaged ${format.toUpperCase()} image`;
}

/** Whether a JPEG file has four inks in place of red, green and blue. Throws if its header is cut short. */
export function isCmykJpeg(bytes: Uint8Array): boolean {
  return bytes[jpegFrameAt(viewOf(bytes)) + 9] === 4;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function gifPixels({ buffer, byteOffset, byteLength }: DataView): number {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  const { width, height } = gifSize(bytes, firstGifFrame(bytes));
  return width * height || 0;
}

const JPEG_MARKER = 0xff;

/** Markers C0 to CF start a frame, but for C4, C8 and CC, which hold tables. */
const startsFrame = (marker: number): boolean => marker >> 4 === 0xc && (marker === 0xc0 || marker % 4 !== 0);

/** Fill bytes, an escaped FF, TEM, and the restart markers have no length after them. */
const standsAlone = (marker: number): boolean => marker === JPEG_MARKER || marker <= 1 || marker >> 3 === 0x1a;

function jpegPixels(view: DataView): number {
  const at = jpegFrameAt(view);
  return view.getUint16(at + 5) * view.getUint16(at + 7);
}

function jpegFrameAt(view: DataView): number {
  for (let at = 2; ;) {
    const marker = view.getUint8(at + 1);
    if (view.getUint8(at) !== JPEG_MARKER || standsAlone(marker)) at++;
    else if (startsFrame(marker)) return at;
    else at += 2 + view.getUint16(at + 2);
  }
}

function webpPixels(view: DataView): number {
  const bits = (at: number, shift: number, count: number): number =>
    (view.getUint32(at, true) >>> shift) & (2 ** count - 1);
  switch (String.fromCharCode(view.getUint8(15))) {
    case 'X':
      return (bits(24, 0, 24) + 1) * (bits(26, 8, 24) + 1);
    case 'L':
      return (bits(21, 0, 14) + 1) * (bits(21, 14, 14) + 1);
    default:
      return bits(26, 0, 14) * bits(26, 16, 14);
  }
}
