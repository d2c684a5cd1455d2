// What becomes of a render when the machine fails under it, and of the one after.
import { afterEach, describe, expect, test, vi } from 'vitest';

import { host } from '../../src/host/node/index.ts';
import { DeviceLostError, LimitError, Path, Renderer, saturate, Scene, TilewrightError } from '../../src/index.ts';
import { expectSameNumbers } from '../support/arrays.ts';
import { hasGpu, openTestGpu } from '../support/backends.ts';
import { failNextAllocation } from '../support/faults.ts';
import { seeded } from '../support/random.ts';

const SIZE = { width: 200, height: 150 };

afterEach(() => void vi.restoreAllMocks());

/** Translucent circles, none of which hides another. */
function circles(count: number, { width, height } = SIZE) {
  const random = seeded(count);
  const scene = new Scene();
  for (let index = 0; index < count; index++) {
    scene.fillCircle(random() * width, random() * height, width / 3, [random(), random(), random(), 0.3]);
  }
  return scene;
}

describe.skipIf(!hasGpu)('on the GPU', () => {
  test('renders in flight when the device is lost are drawn on a new one', async () => {
    using renderer = await Renderer.create({ backend: 'gpu' });
    const expected = await renderer.render(circles(9), SIZE);
    const { device } = renderer.backend;
    const submit = device.queue.submit.bind(device.queue);
    vi.spyOn(Object.getPrototypeOf(device.queue), 'submit').mockImplementationOnce((buffers) => {
      submit(buffers);
      device.destroy();
    });
    const pictures = await Promise.all([1, 2, 3].map(() => renderer.render(circles(9), SIZE)));
    for (const { data } of pictures) expectSameNumbers(data, expected.data);
    expect(renderer.backend.device).not.toBe(device);
  });

  test("the loss of a caller's device is an error, since only the caller can replace it", async () => {
    const owner = await openTestGpu();
    using renderer = await Renderer.create({ device: owner.device });
    owner.dispose();
    await expect(renderer.render(circles(9), SIZE)).rejects.toThrow(DeviceLostError);
  });

  test.each(['transient', 'download', 'uniforms', 'segments'])(
    'a failed allocation of the %s buffer gives the picture or an error, and the next render is right',
    async (label) => {
      using renderer = await Renderer.create({ backend: 'gpu' });
      const scene = circles(9);
      const hasFailed = failNextAllocation(renderer.backend.device, new RegExp(label));
      const first = await renderer.render(scene, SIZE).catch((error) => error);
      expect(hasFailed()).toBe(true);
      const next = await renderer.render(scene, SIZE);
      expectSameNumbers(next.data, (await renderer.render(circles(9), SIZE)).data);
      expect(next.data.some(Boolean)).toBe(true);
      if (!(first instanceof TilewrightError)) expectSameNumbers(first.data, next.data);
    },
  );
});

describe('on the CPU', () => {
  const LARGE = { width: 700, height: 700 };

  test('a worker that dies in a render gives the picture or an error, and the next render is right', async () => {
    const start = host.threads.startWorker.bind(host.threads);
    const workers = [];
    vi.spyOn(host.threads, 'startWorker').mockImplementation((onDeath) => workers[workers.push(start(onDeath)) - 1]);
    using renderer = await Renderer.create({ backend: 'cpu', threads: 2 });
    const scene = circles(300, LARGE);
    const expected = await renderer.render(scene, LARGE);

    const inFlight = renderer.render(scene, LARGE).catch((error) => error);
    await new Promise((resolve) => setTimeout(resolve, 10));
    await workers[0].terminate();
    const first = await inFlight;
    if (!(first instanceof TilewrightError)) expectSameNumbers(first.data, expected.data);
    expectSameNumbers((await renderer.render(scene, LARGE)).data, expected.data);
    expect(workers).toHaveLength(2);
  });

  test.each([1, 2])('a deadline stops the kernels on %i threads, and the next render is right', async (threads) => {
    using renderer = await Renderer.create({ backend: 'cpu', threads });
    const expected = await renderer.render(circles(9), SIZE);
    // Minutes of work, in few enough buffers to be one run.
    const vast = { width: 4096, height: 4096 };
    const scene = new Scene();
    const gradient = {
      kind: 'conic',
      center: [0, 0],
      stops: [
        { offset: 0, color: '#f008' },
        { offset: 1, color: '#00f8' },
      ],
    };
    for (let layer = 0; layer < 100; layer++) scene.fillRect(0, 0, 4096, 4096, gradient, { blend: 'hue' });
    const stopped = renderer.render(scene, { ...vast, signal: AbortSignal.timeout(300) });
    await expect(stopped).rejects.toMatchObject({ name: 'TimeoutError' });
    expectSameNumbers((await renderer.render(circles(9), SIZE)).data, expected.data);
  });
});

describe('limits of a render', () => {
  const filtered = (layers: number) => {
    const scene = new Scene();
    for (let layer = 0; layer < layers; layer++) {
      scene.pushLayer({ filter: saturate(2) });
      scene.fill(new Path().circle(8, 8, 9), 'red');
      scene.pop();
    }
    return scene;
  };

  test('filterPixels allows a filter that reaches it, and refuses it one below', async () => {
    using renderer = await Renderer.create({ backend: 'cpu' });
    const render = (filterPixels) => renderer.render(filtered(1), { width: 16, height: 16, limits: { filterPixels } });
    // A refusal says how much was wanted.
    let needed = 0;
    for (
      let error;
      (error = await render(needed).then(
        () => undefined,
        (thrown) => thrown,
      ));
    ) {
      needed = Number(/work of (\d+) pixels/.exec(error.message)[1]);
    }
    await expect(render(needed - 1)).rejects.toMatchObject({ limit: 'filterPixels' });
  });

  test('filters that are each within filterPixels are refused when together they are far past it', async () => {
    using renderer = await Renderer.create({ backend: 'cpu' });
    const options = { width: 16, height: 16, limits: { filterPixels: 10_000 } };
    await renderer.render(filtered(5), options);
    await expect(renderer.render(filtered(500), options)).rejects.toThrow(
      /picture needs more than 10000 pixels of filter/,
    );
  });

  test('rasterWork allows a picture that reaches it, and refuses it one below', async () => {
    using renderer = await Renderer.create({ backend: 'cpu', threads: 1 });
    const scene = circles(900);
    const { buffers } = await renderer.measure(scene, SIZE);
    const used = Object.fromEntries(buffers.map((buffer) => [buffer.name, buffer.used]));
    const needed = used.tiles + 8 * (used.commands + used.pieces) - 8 * SIZE.width * SIZE.height;
    await renderer.render(scene, { ...SIZE, limits: { rasterWork: needed } });
    const refused = renderer.render(scene, { ...SIZE, limits: { rasterWork: needed - 1 } });
    await expect(refused).rejects.toMatchObject({ limit: 'rasterWork' });
  });

  test('a memory budget that no tile fits in is an error that names it', async () => {
    using renderer = await Renderer.create({ backend: 'cpu', memoryBudget: 100 });
    await expect(renderer.render(circles(9), SIZE)).rejects.toThrow(LimitError);
    await expect(renderer.render(circles(9), SIZE)).rejects.toThrow(/memoryBudget is 100/);
  });
});
