import type { Pixels } from '../image/pixels.ts';

/** A font file, of which only the parts that are asked for are read. */
export interface FontFile {
  /** The path or address, for messages. */
  readonly name: string;
  readonly size: number;
  /** Up to `length` bytes from `offset`. */
  read(offset: number, length: number): Uint8Array;
}

/** Where a platform keeps fonts. What layout needs on demand is synchronous, because Canvas 2D text is. */
export interface FontHost {
  /** Opens a path, or in a browser a URL. While a file stays unchanged, the same object comes back. */
  open(path: string | URL): Promise<FontFile>;
  /** The font files in a folder and below it. While the folder stays unchanged, the same objects come back. */
  list(folder: string): readonly FontFile[];
  /** The fonts installed on the machine. */
  system(): readonly FontFile[];
  /** The fonts that come with the package. */
  bundled(): Promise<readonly FontFile[]>;
  /** How long a compressed stream is when unpacked, or Infinity if over `most`. Undefined where that cannot be told. */
  readonly unpackedLength?: (stream: Uint8Array, format: 'zlib' | 'brotli', most: number) => number;
  /** Decodes the picture of a bitmap glyph. Undefined where the platform cannot do so synchronously. */
  readonly decodePng?: (bytes: Uint8Array) => Pixels;
}

/** A font file that is already in memory. */
export const fontFileOf = (name: string, bytes: Uint8Array): FontFile => ({
  name,
  size: bytes.length,
  read: (offset, length) => bytes.subarray(offset, offset + length),
});
