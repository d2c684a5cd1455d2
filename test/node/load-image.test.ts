import { runInNewContext } from 'node:vm';
import { GifWriter } from 'omggif';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { LimitError } from '../../src/host/errors.ts';
import { loadImage } from '../../src/node/index.ts';
import { expectSameNumbers } from '../support/arrays.ts';
import { seeded } from '../support/random.ts';
import { ENCODERS, HEIGHT, WIDTH } from '../svg/images.ts';

afterEach(() => vi.restoreAllMocks());

describe('a GIF', () => {
  const PALETTE = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
  /** Where the frame's descriptor is, after the header and that palette. */
  const FRAME = 25;

  function gifOf(width, height, indices, palette = PALETTE, options = {}) {
    const bytes = Buffer.alloc(1024 + 2 * indices.length);
    const writer = new GifWriter(bytes, width, height, { palette });
    writer.addFrame(0, 0, width, height, indices, options);
    return bytes.subarray(0, writer.end());
  }

  /** Each pixel's index in the palette, or -1 where it is clear. */
  async function indicesOf(file, palette = PALETTE) {
    const bytes = Buffer.from((await loadImage(file)).data);
    const indexAt = (at) => (bytes[at + 3] ? palette.indexOf(bytes.readUIntBE(at, 3)) : -1);
    return Array.from({ length: bytes.length / 4 }, (_, pixel) => indexAt(4 * pixel));
  }

  test.each([2, 4, 32, 256])('of %i colours, in runs of all lengths, is read as it was written', async (count) => {
    const random = seeded(count);
    const palette = Array.from({ length: count }, (_, index) => 0x010101 * index);
    let index = 0;
    const indices = Array.from({ length: 300 * 200 }, (_, pixel) => {
      if (random() < (pixel / 60_000) ** 2) index = Math.floor(random() * count);
      return index;
    });
    const read = await indicesOf(gifOf(300, 200, indices, palette, { transparent: 1 }), palette);
    expectSameNumbers(
      read,
      indices.map((written) => (written === 1 ? -1 : written)),
    );
  });

  test.each([[[0, 1]], [[0, 2, 1]], [[0, 2, 1, 3]], [[0, 8, 4, 2, 6, 1, 3, 5, 7, 9]]])(
    'that is interlaced as the rows %j has them in order',
    async (rows) => {
      const file = gifOf(
        1,
        rows.length,
        rows.map((row) => row % 4),
      );
      file[FRAME + 9] |= 0x40;
      expect(await indicesOf(file)).toEqual(rows.map((_, row) => row % 4));
    },
  );

  test('grows to hold its first frame, and is measured so before it is read', async () => {
    const file = gifOf(2, 2, [0, 1, 2, 3]);
    file[FRAME + 1] = 1;
    expect(await indicesOf(file)).toEqual([-1, 0, 1, -1, 2, 3]);
    file.fill(0xff, FRAME + 1, FRAME + 5);
    await expect(loadImage(file)).rejects.toThrow(LimitError);
  });

  test('is read whatever extensions come before its first frame, and whatever comes after', async () => {
    const file = gifOf(2, 1, [1, 2]);
    const plainText = Buffer.of(0x21, 0x01, 2, 0, 0, 0);
    const odd = Buffer.concat([file.subarray(0, FRAME), plainText, file.subarray(FRAME, -1), Buffer.from(',cut')]);
    expect(await indicesOf(odd)).toEqual([1, 2]);
  });

  test('whose data is of the wrong length is damaged only if it is short', async () => {
    const withHeight = (height) => {
      const file = gifOf(
        1,
        9,
        Array.from({ length: 9 }, () => 1),
      );
      // The height of the screen, and that of the frame.
      file[8] = file[FRAME + 7] = height;
      return file;
    };
    await expect(loadImage(withHeight(10))).rejects.toThrow('damaged GIF');
    expect(await indicesOf(withHeight(5))).toEqual([1, 1, 1, 1, 1]);
  });

  test('that uses a code before it is defined is damaged', async () => {
    const start = gifOf(8, 8, new Uint8Array(64)).subarray(0, FRAME + 11);
    // Clear, 0, 7, 0, 7, end. Taken at its word, the code 7 would begin with itself.
    const file = Buffer.concat([start, Buffer.of(3, 0xc4, 0x71, 0x05, 0, 0x3b)]);
    await expect(loadImage(file)).rejects.toThrow('damaged GIF');
  });
});

describe('an animated WebP', () => {
  const numbers = (...values) => Buffer.concat(values.map((value) => Buffer.of(value, value >> 8, 0)));
  function chunk(type, ...parts) {
    const data = Buffer.concat(parts);
    return Buffer.concat([Buffer.from(type), numbers(data.length), Buffer.of(0), data, Buffer.alloc(data.length % 2)]);
  }

  /** One frame at 4, 2 of an image that is 40 by 20. */
  const animation = (still, height) =>
    chunk(
      'RIFF',
      Buffer.from('WEBP'),
      chunk('VP8X', Buffer.of(0x12, 0, 0, 0), numbers(39, 19)),
      chunk('ANIM', Buffer.alloc(6)),
      chunk('ANMF', numbers(2, 1, WIDTH - 1, height - 1, 100), Buffer.of(0), still.subarray(12)),
    );

  test('is its first frame, in its place', async () => {
    const { width, height, data } = await loadImage(animation(await ENCODERS.webp(), HEIGHT));
    const at = (x, y) => data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)).join();
    expect([width, height]).toEqual([40, 20]);
    expect([at(3, 2), at(4, 2), at(35, 17), at(35, 18)]).toEqual(['0,0,0,0', '0,255,0,255', '0,0,255,255', '0,0,0,0']);
  });

  test('whose frame is larger than it says is damaged', async () => {
    await expect(loadImage(animation(await ENCODERS.webp(), 1))).rejects.toThrow('damaged WEBP');
  });
});

test('bytes of another realm, as a Buffer is under jsdom, are not taken for a path', async () => {
  expect((await loadImage(runInNewContext('Uint8Array').from(ENCODERS.gif()))).width).toBe(WIDTH);
});

test('a JPEG of four inks is refused as that, not as damaged', async () => {
  const frame = [0xff, 0xc0, 0, 20, 8, 0, 1, 0, 1, 4];
  await expect(loadImage(Buffer.of(0xff, 0xd8, ...frame))).rejects.toThrow(/^The image is a CMYK JPEG.*save it as RGB/);
});

test.each(['jpeg', 'webp'])('%s images that are decoded at once each have a codec of their own', async (format) => {
  const file = await ENCODERS[format]();
  await loadImage(file);
  const { Instance } = WebAssembly;
  const memories = [];
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function (...args) {
    const instance = new Instance(...args);
    memories.push(Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory));
    return instance;
  });
  await Promise.all([loadImage(file), loadImage(file)]);
  expect(memories.map(({ buffer }) => Buffer.from(buffer).includes(file.subarray(32, -8)))).toEqual([true, true]);
});
