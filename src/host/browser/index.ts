import { TilewrightError } from '../errors.ts';
import type { Host } from '../host.ts';
import { decodeBase64, decodeImage, decodeText, gunzip } from './decode.ts';
import { requestAdapter } from './gpu.ts';
import { threads } from './threads.ts';

/** The host in a browser's window or worker. */
export const host: Host = {
  requestAdapter,
  openFonts: async () => (await import('./fonts.ts')).fontHost,
  threads,
  allocate: (bytes) => new ArrayBuffer(bytes),
  copy: (source, target, offset) => target.set(source, offset),
  decodeText,
  decodeBase64,
  gunzip,
  decodeImage,
  readResource: () => Promise.reject(new TilewrightError('was not read, as a browser has no files; use a data URL')),
};
