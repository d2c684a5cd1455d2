import { expect, it } from 'vitest';
import '../../src/vitest/index.ts';
import { screenshot } from './chromium.ts';

/** Resolves once the page has seen its events and the view has drawn them. */
const settle = (page) =>
  page.evaluate(async () => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    await nextFrame().then(nextFrame);
    await view.flush();
    await nextFrame().then(nextFrame);
  });

async function expectGolden(page, name) {
  await settle(page);
  await expect(await screenshot(page)).toMatchGolden(`browser/${name}`);
}

/** Returns the kind of back end that the view opened. */
const startView = (page, options = {}) =>
  page.evaluate(async (options) => {
    globalThis.frameCount = 0;
    globalThis.view = await View.create(canvas, { scene: sampleScene(), onFrame: () => frameCount++, ...options });
    return view.renderer.backend.kind;
  }, options);

async function dragAndWheel(page) {
  await page.mouse.move(60, 60);
  await page.mouse.down();
  await page.mouse.move(80, 50, { steps: 3 });
  await page.mouse.up();
  await page.mouse.wheel(0, -400);
}

/** In the page: a pixel of the rectangle, as the view draws it into a small texture. */
async function readFromTexture() {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [32, 24], format: 'rgba8unorm', usage });
  await view.renderToTexture(texture);
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture, origin: [4, 4] }, { buffer }, [1, 1]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  return [...new Uint8Array(buffer.getMappedRange())];
}

/** In the page: every colour that a pixel of the rectangle takes while a far larger scene is drawn. */
async function watchWhileGrowing() {
  const seen = new Set();
  const look = () => seen.add(canvas.getContext('2d').getImageData(20, 20, 1, 1).data.join());
  const watch = setInterval(look, 10);
  for (let i = 0; i < 600; i++) view.scene.fillCircle(100 + (i % 50), 60, 30, '#0002');
  view.scene.setPaint(0, 'red');
  look();
  await view.flush();
  look();
  clearInterval(watch);
  return [...seen];
}

export function testView(open) {
  // These share a page, since a software GPU takes seconds to compile the kernels for each device.
  it("draws on the caller's device and texture, survives growth and loss, and hands over to the CPU", async () => {
    const page = await open();
    await page.evaluate(async () => {
      globalThis.device = await (await navigator.gpu.requestAdapter()).requestDevice();
      globalThis.view = await View.create(canvas, { scene: sampleScene(), backend: 'gpu', device });
    });
    await expectGolden(page, 'view');
    expect(await page.evaluate(readFromTexture)).toEqual([70, 130, 180, 255]);
    expect(await page.evaluate(watchWhileGrowing)).toEqual(['70,130,180,255', '255,0,0,255']);

    const widest = await page.evaluate(async () => {
      const wide = new OffscreenCanvas(device.limits.maxTextureDimension2D + 1, 12);
      const other = await View.create(wide, { scene: sampleScene(), device });
      await other.flush();
      other.dispose();
      return [...wide.getContext('2d').getImageData(20, 11, 1, 1).data];
    });
    expect(widest, 'on a canvas wider than any texture').toEqual([70, 130, 180, 255]);

    const replaced = await page.evaluate(async () => {
      view.scene = sampleScene();
      view.scene.setPaint(0, 'seagreen');
      const frame = view.flush();
      device.destroy();
      await frame;
      return view.renderer.backend.kind === 'gpu' && view.renderer.backend.device !== device;
    });
    expect(replaced).toBe(true);
    await expectGolden(page, 'view-repainted');

    await page.evaluate(() => {
      delete Navigator.prototype.gpu;
      view.renderer.backend.device.destroy();
      view.scene.setPaint(0, 'steelblue');
    });
    await expectGolden(page, 'view');
    expect(await page.evaluate(() => view.renderer.backend.kind)).toBe('cpu');
  });

  it('draws without WebGPU, and only when something has changed', async () => {
    const page = await open(undefined, { webGpu: false });
    expect(await startView(page)).toBe('cpu');
    await expectGolden(page, 'view');
    await settle(page);
    expect(await page.evaluate(() => frameCount)).toBe(1);

    await page.evaluate(() => {
      globalThis.inner = view.scene;
      view.scene = new Scene();
      view.scene.place(inner);
    });
    await settle(page);
    await page.evaluate(() => inner.setPaint(0, 'seagreen'));
    await page.waitForFunction(() => frameCount === 3);
    await expectGolden(page, 'view-repainted');
  });

  it('follows the size of the canvas and the pixel ratio', async () => {
    const page = await open(undefined, { deviceScaleFactor: 2 });
    await startView(page);
    await settle(page);
    const sizes = () => page.evaluate(() => [canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight]);
    expect(await sizes()).toEqual([320, 240, 160, 120]);
    await page.evaluate(() => Object.assign(canvas.style, { width: '120px', height: '130px' }));
    await expectGolden(page, 'view-resized');
    expect(await sizes()).toEqual([240, 260, 120, 130]);
  });

  it('pans with a drag, zooms with the wheel, and picks what is then under the pointer', async () => {
    const page = await open();
    await startView(page, { interactive: true });
    await dragAndWheel(page);
    await expectGolden(page, 'view-moved');
    expect(await page.evaluate(() => view.camera.transform)).toEqual([2, 0, 0, 2, -40, -70]);
    expect(
      await page.evaluate(() => Promise.all([view.pick(10, 10), view.pick(10, 85), view.pickAll([0, 0, 100, 60])])),
    ).toEqual([{ id: 0 }, undefined, [{ id: 1 }, { id: 0 }]]);
  });

  it('zooms with a pinch', async () => {
    const page = await open(undefined, { hasTouch: true });
    await startView(page, { interactive: true });
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...xs) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ x, y: 50, id })) });
    await touch('touchStart', 60, 100);
    await touch('touchMove', 20, 140);
    await touch('touchEnd');
    await settle(page);
    expect(await page.evaluate(() => view.camera.transform)).toEqual(
      [3, 0, 0, 3, -160, -100].map((value) => expect.closeTo(value)),
    );
  });

  it.each(['cpu', 'gpu'])('draws and takes gestures in a worker, on the %s', async (backend) => {
    const page = await open();
    expect(await page.evaluate((backend) => startWorker(backend), backend)).toBe(backend);
    await expectGolden(page, 'view');
    await dragAndWheel(page);
    await expectGolden(page, 'view-moved');
  });
}
