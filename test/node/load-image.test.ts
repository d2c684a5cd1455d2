import { afterEach, expect, test, vi } from 'vitest';
import { loadImage } from '../../src/node/index.ts';
import { ENCODERS, HEIGHT } from '../svg/images.ts';

afterEach(() => vi.restoreAllMocks());

test('a GIF whose data is of the wrong length prints nothing, and is damaged only if it is short', async () => {
  const log = vi.spyOn(console, 'log');
  const withHeight = (height) => {
    const gif = ENCODERS.gif();
    // The height of the screen, and that of the frame.
    gif[8] = gif[gif.indexOf(',') + 7] = height;
    return gif;
  };
  await expect(loadImage(withHeight(HEIGHT + 1))).rejects.toThrow('damaged GIF');
  expect((await loadImage(withHeight(HEIGHT - 1))).height).toBe(HEIGHT - 1);
  expect(log).not.toHaveBeenCalled();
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
