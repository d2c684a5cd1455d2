import { expect, test } from 'vitest';
import { DECODERS } from '../../src/host/node/images.ts';
import { ENCODERS } from '../svg/images.ts';

test('ImageData is whole even if a codec has put a class of its own on the global object first', async () => {
  await DECODERS.jpeg(await ENCODERS.jpeg());
  const { ImageData } = await import('../../src/canvas/context/platform.ts');
  expect(new ImageData(2, 3)).toMatchObject({ width: 2, height: 3, data: new Uint8ClampedArray(24) });
});
