import type { Host } from '../host.ts';
import { xmlSniffing } from '../sniffing.ts';
import { threads } from './threads.ts';

/** The host in Node. */
export const host: Host = {
  requestAdapter: async (options) => (await import('./dawn.ts')).requestAdapter(options),
  openFonts: async () => (await import('./fonts.ts')).fontHost,
  threads,
  allocate: (bytes) => Buffer.allocUnsafeSlow(bytes).buffer,
  // `set` copies shared memory a word at a time, or a byte if it is not aligned. A fill with one repeat is a memcpy.
  copy: (source, target, offset) => Buffer.prototype.fill.call(target, source, offset, offset + source.length),
  decodeText: async (bytes) => (await import('encoding-sniffer')).decodeBuffer(bytes as Buffer, xmlSniffing(bytes)),
  decodeBase64: (text) => Buffer.from(text, 'base64'),
  gunzip: async (bytes, maxBytes) => (await import('./gunzip.ts')).gunzip(bytes, maxBytes),
  decodeImage: async (bytes, format) => (await import('./images.ts')).DECODERS[format](bytes),
  readResource: async (url, access) => (await import('./resources.ts')).readResource(url, access),
};
