import { readFile } from 'node:fs/promises';
import { isUint8Array } from 'node:util/types';
import { host } from '#host';
import { registerImageSource } from '../canvas/context/image-source.ts';
import { LimitError, TilewrightError } from '../host/errors.ts';
import { readImageHeader, whyUndecoded } from '../image/header.ts';
import type { Pixels } from '../image/pixels.ts';

/** The largest image that browsers decode onto a canvas: 16,384 pixels square. */
const MAX_PIXELS = 2 ** 28;

/**
 * Reads a PNG, JPEG, GIF or WebP file, given its path or its bytes, for a context's `drawImage` and `createPattern` or
 * for a scene. The pixels must not be changed: unlike others, they are not copied at each use.
 */
export async function loadImage(source: string | URL | Uint8Array): Promise<Pixels> {
  const name = isUint8Array(source) ? 'The image' : String(source);
  const bytes = isUint8Array(source) ? source : await readFile(source);
  const header = readImageHeader(bytes);
  if (!header) throw new TilewrightError(`${name} is not a PNG, JPEG, GIF or WebP file`);
  if (header.pixels > MAX_PIXELS) {
    throw new LimitError('imagePixels', `${name} has ${header.pixels} pixels, over the limit of ${MAX_PIXELS}`);
  }
  const image = await host.decodeImage(bytes, header.format).catch((cause: unknown) => {
    throw new TilewrightError(`${name} ${whyUndecoded(header, cause)}`, { cause });
  });
  registerImageSource(image, () => image);
  return image;
}
