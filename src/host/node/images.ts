import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Pixels } from '../../image/pixels.ts';
import type { ImageFormat } from '../host.ts';

/** Each codec is loaded when an image first needs it. */
export const DECODERS: Record<ImageFormat, (bytes: Uint8Array) => Promise<Pixels>> = {
  png: async (bytes) => (await import('./png.ts')).readPng(bytes),

  async gif(bytes) {
    const { GifReader } = await import('omggif');
    const reader = new GifReader(bytes);
    const { width, height } = reader;
    const frame = reader.frameInfo(0);
    if (frame.width * frame.height > width * height) throw new RangeError('the first frame is larger than the image');
    const data = new Uint8Array(width * height * 4);
    const complaints = withoutConsole(() => reader.decodeAndBlitFrameRGBA(0, data));
    if (complaints.includes('shorter')) throw new RangeError('there is less data than the frame needs');
    return { width, height, data };
  },

  async jpeg(bytes) {
    const { default: decode, init } = await import('@jsquash/jpeg/decode.js');
    void init(await codecOptions('@jsquash/jpeg/codec/dec/mozjpeg_dec.wasm'));
    return decode(Uint8Array.from(bytes).buffer, { preserveOrientation: true });
  },

  async webp(bytes) {
    const { default: decode, init } = await import('@jsquash/webp/decode.js');
    void init(await codecOptions('@jsquash/webp/codec/dec/webp_dec.wasm'));
    return decode(Uint8Array.from(bytes).buffer);
  },
};

/**
 * Gives what `action` would have logged. omggif tells of a stream of the wrong length only there, which would end up in
 * a PNG that is being written to standard output.
 */
function withoutConsole(action: () => void): string {
  const original = Object.getOwnPropertyDescriptor(console, 'log')!;
  let logged = '';
  Object.defineProperty(console, 'log', { ...original, value: (text: string) => (logged += text) });
  try {
    action();
  } finally {
    Object.defineProperty(console, 'log', original);
  }
  return logged;
}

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
