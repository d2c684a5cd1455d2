import { expect, onTestFinished, test } from 'vitest';

import { BufferUsage, MapMode, TextureUsage } from '../../src/backend/webgpu/flags.ts';
import { Renderer } from '../../src/index.ts';
import { describeGpu } from '../support/backends.ts';
import { countDifferences, SCENES } from './support.ts';

const TEXTURE_COPY_SRC = 0x01;

/** It must outlive its devices. */
let dawn;

async function readTexture(device, texture) {
  const { width, height } = texture;
  const buffer = device.createBuffer({ size: 4 * width * height, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * width }, { width, height });
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(MapMode.READ);
  return { data: new Uint8Array(buffer.getMappedRange()) };
}

describeGpu('a texture', (context) => {
  test.each([
    ['at once', {}],
    ['after its buffers overflowed', { firstBufferBytes: 256 }],
    ['in windows', { memoryBudget: 400_000 }],
  ])('gets the whole frame when that is drawn %s', async (_, settings) => {
    const { backend } = context;
    using renderer = await Renderer.create({ backend, ...settings });
    const { scene } = await SCENES.strokes();
    const options = { width: 256, height: 200, background: 'white' };
    const usage = TextureUsage.STORAGE_BINDING | TEXTURE_COPY_SRC;
    const texture = backend.device.createTexture({ size: [256, 200], format: 'rgba8unorm', usage });
    await renderer.renderToTexture(scene, texture, options);
    const shown = await readTexture(backend.device, texture);
    expect(countDifferences(shown, await renderer.render(scene, options))).toBe(0);
  });

  test('that has been destroyed, as a canvas does to its own, is an error and not a blank frame', async () => {
    const { backend } = context;
    using renderer = await Renderer.create({ backend });
    const { scene } = await SCENES.strokes();
    const texture = backend.device.createTexture({
      size: [8, 8],
      format: 'rgba8unorm',
      usage: TextureUsage.RENDER_ATTACHMENT,
    });
    const frame = renderer.renderToTexture(scene, texture, { width: 8, height: 8 });
    texture.destroy();
    await expect(frame).rejects.toThrow(/refused the work.*Destroyed texture/s);
  });

  test('of a device in compatibility mode gets the frame that any other does', async () => {
    dawn ??= (await import('webgpu')).create([]);
    const device = await (
      await dawn.requestAdapter({ featureLevel: 'compatibility', powerPreference: 'high-performance' })
    ).requestDevice();
    onTestFinished(() => device.destroy());
    expect(device.limits.maxComputeInvocationsPerWorkgroup).toBe(128);
    using renderer = await Renderer.create({ device });
    using usual = await Renderer.create({ backend: context.backend });
    const { scene } = await SCENES.strokes();
    const options = { width: 256, height: 290, background: 'white' };
    const usage = TextureUsage.STORAGE_BINDING | TEXTURE_COPY_SRC;
    const texture = device.createTexture({ size: [256, 290], format: 'rgba8unorm', usage });
    await renderer.renderToTexture(scene, texture, options);
    expect(countDifferences(await readTexture(device, texture), await usual.render(scene, options))).toBe(0);
  });
});
