import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { GifWriter } from 'omggif';
import { PNG } from 'pngjs';

export const WIDTH = 32;
export const HEIGHT = 16;

/** Lime on the left and blue on the right. */
const isLeft = (pixel: number) => pixel % WIDTH < WIDTH / 2;
const indices = Array.from({ length: WIDTH * HEIGHT }, (_, pixel) => (isLeft(pixel) ? 0 : 1));
const data = Uint8ClampedArray.from(indices.flatMap((index) => (index ? [0, 0, 255, 255] : [0, 255, 0, 255])));
const image = { width: WIDTH, height: HEIGHT, data } as ImageData;

const compile = async (specifier: string) =>
  WebAssembly.compile(await readFile(createRequire(import.meta.url).resolve(specifier)));

/** One picture in each format. */
export const ENCODERS = {
  png: () => PNG.sync.write(Object.assign(new PNG(image), { data: Buffer.from(data) })),

  gif() {
    const bytes = Buffer.alloc(1024);
    const writer = new GifWriter(bytes, WIDTH, HEIGHT, { palette: [0x00ff00, 0x0000ff] });
    writer.addFrame(0, 0, WIDTH, HEIGHT, indices);
    return bytes.subarray(0, writer.end());
  },

  async jpeg() {
    const { default: encode, init } = await import('@jsquash/jpeg/encode.js');
    await init(await compile('@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm'));
    return Buffer.from(await encode(image, { quality: 100 }));
  },

  async webp() {
    const { default: encode, init } = await import('@jsquash/webp/encode.js');
    await init(await compile('@jsquash/webp/codec/enc/webp_enc_simd.wasm'));
    return Buffer.from(await encode(image, { lossless: 1 }));
  },
};
