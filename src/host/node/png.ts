import { PNG } from 'pngjs';
import type { Pixels } from '../../image/pixels.ts';
import { vettedPng } from './vetted-png.ts';

/** Decodes a PNG file from a stranger, in no more memory than the size in its first bytes calls for. */
export function readPng(bytes: Uint8Array): Pixels {
  const { width, height, data } = PNG.sync.read(vettedPng(bytes), { checkCRC: false });
  return { width, height, data };
}
