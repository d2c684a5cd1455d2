import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodePng } from '../../src/node/decode-png.ts';
import { svgToPng, svgToPngStream } from '../../src/node/index.ts';
import { pixelAt, smallSvg } from '../support/pixels.ts';

const draw = async (source, options = {}) => decodePng(await svgToPng(source, options), 'result');

test('draws text, bytes and gzipped bytes alike', async () => {
  const image = await draw(smallSvg());
  expect([pixelAt(image, 19, 10), pixelAt(image, 20, 10)]).toEqual([
    [255, 0, 0, 255],
    [0, 0, 0, 0],
  ]);
  expect(await draw(Buffer.from(smallSvg()))).toEqual(image);
  expect(await draw(gzipSync(smallSvg()))).toEqual(image);
});

test.each([
  [{}, 40, 20],
  [{ width: 100 }, 100, 50],
  [{ height: 100, backend: undefined }, 200, 100],
  [{ width: 30, height: 90, fit: 'fill' }, 30, 90],
  [{ zoom: 2 }, 80, 40],
])('%j gives %i×%i', async (options, width, height) => {
  expect(await draw(smallSvg(), options)).toMatchObject({ width, height });
});

test('draws on the background', async () => {
  expect(pixelAt(await draw(smallSvg(), { background: 'blue' }), 30, 10)).toEqual([0, 0, 255, 255]);
});

test('calls at the same time each get their own picture, whichever of them fail', async () => {
  const sources = [10, 20, 30, 40].map((red) => smallSvg(`<rect width="40" height="20" fill="rgb(${red},0,0)"/>`));
  const results = await Promise.allSettled(['<svg', ...sources].map((source) => draw(source, { width: 600 })));
  const reds = results.map((result) => (result.status === 'fulfilled' ? pixelAt(result.value, 599, 299)[0] : 'failed'));
  expect(reds).toEqual(['failed', 10, 20, 30, 40]);
});

test('a stream that is paused or dropped does not hold up later calls', async () => {
  const paused = svgToPngStream(smallSvg(), { width: 8000 });
  await paused.next();
  expect(await draw(smallSvg())).toMatchObject({ width: 40 });
  await paused.return(undefined);
  expect(await draw(smallSvg())).toMatchObject({ width: 40 });
});

test('an aborted call and an unknown back end are errors', async () => {
  await expect(draw(smallSvg(), { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
  await expect(draw(smallSvg(), { backend: 'metal' })).rejects.toThrow('no back end "metal"');
});
