/** Unpacks WOFF and WOFF2. The decoders trust a file's own word on its size, so its streams are measured first. */
import { TilewrightError } from '../host/errors.ts';
import { type FontFile, type FontHost, fontFileOf } from '../host/fonts.ts';
import { signatureOf, tagAt, viewOf } from './sfnt.ts';

const MOST_UNPACKED_MIB = 64;
const MOST_UNPACKED = MOST_UNPACKED_MIB * 2 ** 20;

/** The compressed tables of a WOFF file. */
function zlibStreams(bytes: Uint8Array): Uint8Array[] {
  const view = viewOf(bytes);
  const streams: Uint8Array[] = [];
  for (let at = 44; at < 44 + 20 * view.getUint16(12); at += 20) {
    const [offset, length] = [view.getUint32(at + 4), view.getUint32(at + 8)];
    if (length !== view.getUint32(at + 12)) streams.push(bytes.subarray(offset, offset + length));
  }
  return streams;
}

/** The numbers that stand for tags in a WOFF2 table directory. `OTHER` is followed by the tag itself. */
const KNOWN_TAGS = new Map([
  [10, 'glyf'],
  [11, 'loca'],
]);
const OTHER_TAG = 63;

/** The one stream of a WOFF2 file, which follows a directory of varying length. */
function brotliStream(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes);
  if (tagAt(view, 4) === 'ttcf') throw new TilewrightError('collections in WOFF2 are not supported');
  let at = 48;
  for (let table = 0; table < view.getUint16(12); table++) {
    const flags = view.getUint8(at++);
    const tag = (flags & OTHER_TAG) === OTHER_TAG ? tagAt(view, (at += 4) - 4) : KNOWN_TAGS.get(flags & OTHER_TAG);
    const isTransformed = (flags >> 6 === 0) === (tag === 'glyf' || tag === 'loca');
    // Each length ends with a byte whose top bit is clear.
    for (let lengths = isTransformed ? 2 : 1; lengths > 0;) if (view.getUint8(at++) < 0x80) lengths--;
  }
  return bytes.subarray(at, at + view.getUint32(20));
}

/** How many bytes the file states or its streams hold, whichever is more. Measuring stops at `MOST_UNPACKED`. */
function unpackedSize(bytes: Uint8Array, format: 'zlib' | 'brotli', { unpackedLength }: FontHost): number {
  const stated = viewOf(bytes).getUint32(16);
  let size = 0;
  for (const stream of format === 'zlib' ? zlibStreams(bytes) : [brotliStream(bytes)]) {
    if (!unpackedLength || Math.max(stated, size) >= MOST_UNPACKED) break;
    size += unpackedLength(stream, format, MOST_UNPACKED - size);
  }
  return Math.min(Math.max(stated, size), MOST_UNPACKED);
}

/** The TrueType or OpenType font within `file`, which may be one already. `onUnpack` is told its size beforehand. */
export async function unpackWoff(
  file: FontFile,
  host: FontHost,
  onUnpack?: (bytes: number) => void,
): Promise<FontFile> {
  const signature = signatureOf(file);
  if (signature !== 'wOFF' && signature !== 'wOF2') return file;
  const bytes = file.read(0, file.size);
  const size = unpackedSize(bytes, signature === 'wOFF' ? 'zlib' : 'brotli', host);
  onUnpack?.(size);
  if (size === MOST_UNPACKED) throw new TilewrightError(`it unpacks to more than ${MOST_UNPACKED_MIB} MiB`);
  const decode =
    signature === 'wOFF'
      ? (await import('woff-lib/woff/decode')).woffDecode
      : (await import('woff-lib/woff2/decode')).woff2Decode;
  return fontFileOf(file.name, await decode(bytes));
}
