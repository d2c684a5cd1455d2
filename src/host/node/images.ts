import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { isCmykJpeg } from '../../image/header.ts';
import type { Pixels } from '../../image/pixels.ts';
import { TilewrightError } from '../errors.ts';
import type { ImageFormat } from '../host.ts';
import { decodeFirstFrame } from './webp-frame.ts';

/** Each codec is loaded when an image first needs it. */
export const DECODERS: Record<ImageFormat, (bytes: Uint8Array) => Promise<Pixels>> = {
  png: async (bytes) => (await import('./png.ts')).readPng(bytes),
  gif: async (bytes) => (await import('./gif.ts')).readGif(bytes),

  async jpeg(bytes) {
    if (isCmykJpeg(bytes)) throw new TilewrightError('is a CMYK JPEG image, which is not read in Node; save it as RGB');
    const { default: decode, init } = await import('@jsquash/jpeg/decode.js');
    void init(await codecOptions('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm'));
    return decode(Uint8Array.from(bytes).buffer, { preserveOrientation: true });
  },

  async webp(bytes) {
    const { default: decode, init } = await import('@jsquash/webp/decode.js');
    void init(await codecOptions('@jsquash/webp/codec/dec/webp_dec.wasm'));
    return decodeFirstFrame(bytes, (still) => decode(Uint8Array.from(still).buffer));
  },
};

const compiledCodecs = new Map<string, WebAssembly.Module>();

/**
 * Options for a fresh instance of a codec. Wasm memory never shrinks and a damaged image can leave it in any state,
 * so no instance is used twice. A codec keeps only its latest, so nothing may be awaited between `init` and `decode`.
 * Left alone, a codec would `fetch` its module and print to the console.
 */
async function codecOptions(specifier: string): Promise<object> {
  const module =
    compiledCodecs.get(specifier) ??
    (await WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve(specifier))));
  compiledCodecs.set(specifier, module);
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
    const instance = new WebAssembly.Instance(module, imports);
    receive(instance);
    return instance.exports;
  };
  return { instantiateWasm, print() {}, printErr() {} };
}
