import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';

import { BackendSelector, openBackend } from '../../src/backend/select.ts';
import { BufferUsage, MapMode, TextureUsage } from '../../src/backend/webgpu/flags.ts';
import { addScan } from '../../src/compute/scan.ts';
import { Graph } from '../../src/graph/graph.ts';
import { GraphRunner } from '../../src/graph/runner.ts';
import { BackendError, DeviceLostError, OutOfMemoryError } from '../../src/host/errors.ts';
import { host } from '../../src/host/node/index.ts';
import { hasGpu, openTestGpu } from '../support/backends.ts';
import { failNextAllocation } from '../support/faults.ts';
import { addAmount, runChain } from '../support/graphs.ts';

const TEXTURE_COPY_SRC = 0x01;

afterEach(() => void vi.restoreAllMocks());

async function open(options = {}) {
  const backend = await openTestGpu(options);
  onTestFinished(() => backend.dispose());
  return { backend, device: backend.device, runner: new GraphRunner(backend) };
}

describe.skipIf(!hasGpu)('the GPU back end', () => {
  test('a repeated frame is one compute pass and one submission, and creates nothing', async () => {
    const { runner, device } = await open();
    await runChain(runner, [1], [1, 2, 3]);
    const creations = ['createBuffer', 'createBindGroup', 'createComputePipelineAsync'].map((name) =>
      vi.spyOn(device, name),
    );
    const passes = vi.spyOn(Object.getPrototypeOf(device.createCommandEncoder()), 'beginComputePass');
    const submissions = vi.spyOn(Object.getPrototypeOf(device.queue), 'submit');

    expect((await runChain(runner, [5], [10, 20, 30])).words).toEqual([65]);
    expect([passes, submissions, ...creations].map((spy) => spy.mock.calls.length)).toEqual([1, 1, 0, 0, 0]);
  });

  test("the tests' device has WebGPU's default limits, and no more", async () => {
    const { limits } = (await open()).device;
    const defaults = {
      maxBufferSize: 2 ** 28,
      maxStorageBufferBindingSize: 2 ** 27,
      maxUniformBufferBindingSize: 2 ** 16,
      maxStorageBuffersPerShaderStage: 8,
      maxComputeWorkgroupStorageSize: 2 ** 14,
      maxComputeInvocationsPerWorkgroup: 256,
      maxComputeWorkgroupsPerDimension: 65_535,
      minUniformBufferOffsetAlignment: 256,
    };
    expect(Object.fromEntries(Object.keys(defaults).map((name) => [name, limits[name]]))).toEqual(defaults);
  });

  test.each([{ format: 'rgba8uint' }, { format: 'depth16unorm' }, { sampleCount: 4 }])(
    'a texture with %o is refused, not left blank',
    async (oddity) => {
      const { backend, device } = await open();
      const usage = TextureUsage.RENDER_ATTACHMENT;
      const texture = device.createTexture({ size: [1, 1], format: 'rgba8unorm', usage, ...oddity });
      const region = { width: 1, height: 1, rowPixels: 1, x: 0, y: 0 };
      await expect(backend.present(backend.createBuffer('pixel', 4), region, texture)).rejects.toThrow('must be 2D');
    },
  );

  test.each([
    ['are used where they are runs of consecutive lanes', 'lane', true],
    ['are not used where they are laid out otherwise', 'lane ^ 1u', false],
  ])('subgroups %s', async (_, lane, isUsed) => {
    const { device } = await open();
    const compile = device.createShaderModule.bind(device);
    const compiled = vi
      .spyOn(device, 'createShaderModule')
      .mockImplementation(({ code }) => compile({ code: code.replace('lane % size))', `(${lane}) % size))`) }));
    const { runner } = await open({ device });
    const graph = new Graph();
    addScan(graph, graph.buffer('values', 4), 1);
    await runner.run(graph);
    expect(compiled.mock.lastCall[0].code.includes('subgroupAdd')).toBe(isUsed && device.features.has('subgroups'));
  });

  test('a frame can be timed as a whole', async () => {
    const { runner } = await open();
    const { timings } = await runChain(runner, [1], [1, 2, 3], { timed: 'whole' });
    expect(timings).toHaveLength(1);
    expect(timings[0].milliseconds).toBeGreaterThan(0);
  });

  test('a write is not seen by an earlier run that still waits for its kernel to compile', async () => {
    const { backend, runner } = await open();
    const buffer = backend.createBuffer('resident', 4);
    const words = new Uint32Array(1);
    const runs = [10, 20].map(async (word) => {
      backend.write(buffer, 0, words.fill(word));
      const graph = new Graph();
      const read = graph.read(addAmount(graph, graph.import('resident', buffer), 1));
      return new Uint32Array((await runner.run(graph)).get(read))[0];
    });
    words.fill(0);
    buffer.destroy();
    expect(await Promise.all(runs)).toEqual([11, 21]);
  });

  test("a caller's device and buffers are used, and outlive the back end", async () => {
    const { device } = await open();
    const own = device.createBuffer({ size: 4, usage: BufferUsage.STORAGE | BufferUsage.COPY_DST });
    device.queue.writeBuffer(own, 0, Uint32Array.of(41));
    for (let round = 0; round < 2; round++) {
      const { backend, runner } = await open({ device });
      const graph = new Graph();
      const read = graph.read(addAmount(graph, graph.import('own', backend.wrap(own)), 1));
      expect(new Uint32Array((await runner.run(graph)).get(read))[0]).toBe(42);
      backend.dispose();
    }
  });

  test('invalid work is an error and never a blank result, and the next run works', async () => {
    const { backend, device, runner } = await open();
    const graph = new Graph();
    const unbindable = device.createBuffer({ label: 'unbindable', size: 4, usage: BufferUsage.COPY_DST });
    graph.read(addAmount(graph, graph.import('own', backend.wrap(unbindable)), 1));
    await expect(runner.run(graph)).rejects.toThrow(/refused the work.*unbindable/s);
    await expect(runner.run(graph)).rejects.toThrow(BackendError);
    expect((await runChain(runner, [1], [1])).words).toEqual([2]);
  });

  test('a failed allocation is an OutOfMemoryError, and the next run works', async () => {
    const { device, runner } = await open();
    await runChain(runner, [1], [1]);
    failNextAllocation(device);
    const words = Array.from({ length: 5000 }, () => 1);
    await expect(runChain(runner, words, [1])).rejects.toThrow(OutOfMemoryError);
    expect((await runChain(runner, words, [1])).words).toEqual(words.map(() => 2));
  });

  test.each(['uniforms', 'upload', 'timestamps'])("so is one of the back end's own %s buffer", async (label) => {
    const { device, runner } = await open();
    const words = Array.from({ length: 1 << 19 }, () => 1);
    const run = () => runChain(runner, words, [1], { timed: true });
    failNextAllocation(device, new RegExp(label));
    await expect(run()).rejects.toThrow(OutOfMemoryError);
    expect((await run()).words.at(-1)).toBe(2);
  });

  test('a read that there is no memory to map is an OutOfMemoryError', async () => {
    const { backend, runner } = await open();
    const buffers = Object.getPrototypeOf(backend.unwrap(backend.createBuffer('any', 4)));
    vi.spyOn(buffers, 'mapAsync').mockRejectedValueOnce(new RangeError('no memory'));
    await expect(runChain(runner, [1], [1])).rejects.toThrow(OutOfMemoryError);
  });

  test('a large write arrives where there is no memory to map a staging buffer', async () => {
    const { device, runner } = await open();
    const create = device.createBuffer.bind(device);
    vi.spyOn(device, 'createBuffer').mockImplementation((descriptor) => {
      if (descriptor.mappedAtCreation) throw new RangeError('no memory');
      return create(descriptor);
    });
    const words = Array.from({ length: 1 << 19 }, () => 1);
    expect((await runChain(runner, words, [1])).words.at(-1)).toBe(2);
  });

  test('words in shared memory are uploaded', async () => {
    const { runner } = await open();
    const graph = new Graph();
    const words = new Uint32Array(new SharedArrayBuffer(16), 4, 2).fill(41);
    const read = graph.read(addAmount(graph, graph.upload('words', words), 1));
    expect([...new Uint32Array((await runner.run(graph)).get(read))]).toEqual([42, 42]);
  });

  test('a device that is lost as it is made counts as no GPU', async () => {
    const request = host.requestAdapter.bind(host);
    let adapters = 0;
    vi.spyOn(host, 'requestAdapter').mockImplementation(async () => {
      if (++adapters > 2) throw new Error('asked again and again');
      const adapter = await request({ allowSoftware: true });
      const device = await adapter.requestDevice();
      device.destroy();
      await device.lost;
      return { limits: adapter.limits, features: adapter.features, requestDevice: async () => device };
    });
    await expect(new BackendSelector({ backend: 'gpu' }).gpu()).rejects.toThrow('a new device was lost at once');
    const backend = await openBackend();
    onTestFinished(() => backend.dispose());
    expect(backend.kind).toBe('cpu');
  });

  test.each(['before', 'during'])('a device lost %s a run rejects it, and the selector opens another', async (when) => {
    const selector = new BackendSelector({ backend: 'gpu' });
    onTestFinished(() => selector.dispose());
    const backend = await selector.gpu();
    const runner = new GraphRunner(backend);
    await runChain(runner, [1], [1]);
    if (when === 'before') backend.device.destroy();
    const run = runChain(runner, [1], [1]);
    backend.device.destroy();
    await expect(run).rejects.toThrow(DeviceLostError);
    expect((await runChain(new GraphRunner(await selector.select()), [1], [1])).words).toEqual([2]);
  });

  test.each([
    ['rgba8unorm', 'STORAGE_BINDING', [0, 1, 2, 3]],
    ['rgba8unorm', 'RENDER_ATTACHMENT', [0, 1, 2, 3]],
    ['rgba8unorm-srgb', 'RENDER_ATTACHMENT', [0, 1, 2, 3]],
    ['bgra8unorm', 'RENDER_ATTACHMENT', [2, 1, 0, 3]],
  ])('pixels are presented in %s with %s', async (format, usage, channels) => {
    const { backend, device } = await open();
    const pixels = Uint8Array.from({ length: 3 * 2 * 4 }, (_, index) => 5 + 10 * index);
    const buffer = backend.createBuffer('pixels', pixels.length);
    backend.write(buffer, 0, pixels);
    const texture = device.createTexture({
      size: [4, 3],
      format,
      usage: TextureUsage[usage] | TEXTURE_COPY_SRC,
    });
    await backend.present(buffer, { width: 2, height: 2, rowPixels: 3, x: 1, y: 1 }, texture);

    const copy = device.createBuffer({ size: 3 * 256, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow: 256 }, [4, 3]);
    device.queue.submit([encoder.finish()]);
    await copy.mapAsync(MapMode.READ);
    const texels = new Uint8Array(copy.getMappedRange());
    const texel = (x, y) => channels.map((channel) => texels[y * 256 + x * 4 + channel]);
    expect([texel(1, 1), texel(2, 2), texel(0, 1), texel(3, 2)]).toEqual([
      [5, 15, 25, 35],
      [165, 175, 185, 195],
      [0, 0, 0, 0],
      [0, 0, 0, 0],
    ]);
    await expect(backend.present(buffer, { width: 2, height: 2, rowPixels: 3, x: 3, y: 0 }, texture)).rejects.toThrow(
      'do not fit',
    );
  });
});
