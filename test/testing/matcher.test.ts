import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Scene } from '../../src/index.ts';
import { encodePng } from '../../src/node/png.ts';
import { drawSubject } from '../../src/vitest/subject.ts';
import { paintPixels, smallSvg } from '../support/pixels.ts';

const size = { width: 40, height: 20 };
const pixels = paintPixels(40, 20, (x) => (x < 20 ? [255, 0, 0, 255] : [0, 0, 0, 0]));
const scene = new Scene();
scene.fillRect(0, 0, 20, 20, 'red');

test.each([
  ['a Scene', () => scene, size],
  ['a Scene with its size', () => ({ scene, ...size }), {}],
  ['SVG text', () => smallSvg(), {}],
  ['SVG bytes', () => Buffer.from(smallSvg()), {}],
  [
    'bytes of another realm, as a Buffer is under jsdom',
    () => runInNewContext('Uint8Array').from(Buffer.from(smallSvg())),
    {},
  ],
  ['a PNG file', () => encodePng(pixels), {}],
  ['pixels', () => pixels, {}],
  ['a canvas', () => ({ ...size, getContext: () => ({ getImageData: () => pixels }) }), {}],
])('the subject may be %s', async (_, subject, options) => {
  const { width, data } = await drawSubject(await subject(), options);
  expect([width, ...data]).toEqual([40, ...pixels.data]);
});

test('a wrong subject or name is an error that says what is needed', async () => {
  await expect(expect(scene).toMatchGolden('a')).rejects.toThrow('a width and a height');
  await expect(expect(Promise.resolve(scene)).toMatchGolden('a')).rejects.toThrow('await the promise');
  await expect(expect(pixels).toMatchGolden('../a')).rejects.toThrow('needs a name such as');
  await expect(expect(pixels).not.toMatchGolden('a')).rejects.toThrow('cannot be negated');
});

test('limits reach the renderer', async () => {
  await expect(drawSubject(smallSvg(), { limits: { draws: 0 } })).rejects.toMatchObject({ limit: 'draws' });
});
