import { TilewrightError } from '../host/errors.ts';
import { readPng } from '../host/node/png.ts';
import type { Pixels } from '../image/pixels.ts';
import { PNG_SIGNATURE } from './png.ts';

/** Whether `bytes` start as a PNG file does. */
export function isPng(bytes: Uint8Array): boolean {
  return PNG_SIGNATURE.every((byte, index) => bytes[index] === byte);
}

/** The pixels of a PNG file of any colour type. `name` is what an error calls the file. */
export function decodePng(bytes: Uint8Array, name: string): Pixels {
  if (!isPng(bytes)) throw new TilewrightError(`${name} is not a PNG file`);
  try {
    return readPng(bytes);
  } catch (cause) {
    throw new TilewrightError(`${name} is a damaged PNG file`, { cause });
  }
}
