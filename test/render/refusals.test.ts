// Scenes that ask for too much are refused before any kernel runs, and those just within a limit are drawn.
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';

import { BackendSelector, openBackend } from '../../src/backend/select.ts';
import { blur, Path, Renderer, scaling, Scene, translation } from '../../src/index.ts';
import { pixelAt } from '../support/pixels.ts';

const SIZE = { width: 32, height: 32 };
let backend, renderer, run;
beforeAll(async () => {
  backend = await openBackend({ backend: 'cpu', threads: 1 });
  renderer = await Renderer.create({ backend });
});
afterAll(() => backend.dispose());
beforeEach(() => {
  run = vi.spyOn(backend, 'run');
});
afterEach(() => vi.restoreAllMocks());

async function expectRefusal(drawing, limit) {
  await expect(drawing.then(() => 'drawn')).rejects.toMatchObject({ name: 'LimitError', limit });
  expect(run).not.toHaveBeenCalled();
}

function copies(path, count) {
  const scene = new Scene();
  scene.fillInstances(path, { positions: new Float64Array(2 * count), paint: '#0001' });
  return scene;
}

test('limits.draws refuses one draw more, also of a scene that is already encoded', async () => {
  const scene = copies(new Path().rect(0, 0, 9, 9), 100);
  await expectRefusal(renderer.render(scene, { ...SIZE, limits: { draws: 99 } }), 'draws');
  await renderer.render(scene, { ...SIZE, limits: { draws: 100 } });
  run.mockClear();
  await expectRefusal(renderer.render(scene, { ...SIZE, limits: { draws: 99 } }), 'draws');
});

test.each([
  ['placed scenes', (scene, content) => scene.place(content)],
  ['masks', (scene, content) => scene.pushLayer({ mask: { content } })],
  [
    'patterns',
    (scene, content, shift) =>
      scene.fillRect(0, 0, 9, 9, { kind: 'pattern', content, cell: [0, 0, 9, 9], transform: translation(shift, 0) }),
  ],
])('%s that double sixty times are refused', async (_, use) => {
  let content = new Scene();
  for (let depth = 0; depth < 60; depth++) {
    const scene = new Scene();
    for (const shift of [0, 1]) use(scene, content, shift);
    content = scene;
  }
  await expectRefusal(renderer.render(content, { ...SIZE, limits: { draws: 100_000 } }), 'draws');
});

test('dashes count as draws', async () => {
  const scene = new Scene();
  scene.stroke(Path.parse('M0 9H30'), 'red', { dash: [0.01] });
  await expectRefusal(renderer.render(scene, { ...SIZE, limits: { draws: 1000 } }), 'draws');
});

test('a hundred thousand veils over a poster are refused, also in bands', async () => {
  const scene = copies(new Path().rect(0, 0, 20_000, 20_000), 100_000);
  await expectRefusal(renderer.render(scene, { width: 8000, height: 8000 }), 'rasterWork');
  await expectRefusal(renderer.renderBands(scene, { width: 1024, height: 20_000 }).next(), 'rasterWork');
});

test.each([
  [20_000, 'rasterWork'],
  [100_000, 'segments'],
])('%d copies of a long path are refused', async (count, limit) => {
  const path = new Path();
  for (let point = 0; point < 50_000; point++) path.lineTo(point % 31, point % 29);
  await expectRefusal(renderer.render(copies(path, count), SIZE), limit);
});

const PIXEL = { width: 1, height: 1, data: new Uint8ClampedArray([255, 0, 0, 128]) };
const STOPS = Array.from({ length: 256 }, (_, index) => ({ offset: index / 255, color: '#f008' }));

test.each([
  ['a blend mode', '#f008', { blend: 'hue' }],
  ['an image', { kind: 'image', image: PIXEL }, {}],
  ['many stops', { kind: 'linear', from: [0, 0], to: [9, 0], stops: STOPS }, {}],
])('tiles with %s count for more than plain ones, but only those that a stroke passes', async (_, paint, style) => {
  const options = { width: 512, height: 512, limits: { rasterWork: 0 } };
  const repeated = (draw) => {
    const scene = new Scene();
    for (let count = 0; count < 40; count++) draw(scene);
    return scene;
  };
  const square = new Path().rect(0, 0, 512, 512);
  await expectRefusal(
    renderer.render(
      repeated((scene) => scene.fill(square, paint, style)),
      options,
    ),
    'rasterWork',
  );
  await renderer.render(
    repeated((scene) => scene.fill(square, '#f008')),
    options,
  );
  await renderer.render(
    repeated((scene) => scene.stroke(Path.parse('M0 0L512 512'), paint, style)),
    options,
  );
});

const ROUND_DASHES = { cap: 'round', dash: [0.5] };

test.each([
  ['a vast pen', (scene) => scene.stroke(Path.parse('M0 9H2e4'), 'red', { ...ROUND_DASHES, width: 2e5 })],
  [
    'a vast pen in pixels',
    (scene) =>
      scene.stroke(Path.parse(`M0 9e3${'h9h-9'.repeat(10_000)}`), 'red', {
        join: 'round',
        width: 2e5,
        nonScaling: true,
        transform: scaling(1e-3),
      }),
  ],
  ['vast curves', (scene) => scene.fill(Path.parse(`M9 9${'c-5e4 -1 -1 -5e4 0 0'.repeat(20_000)}`), 'red')],
])('the chords of %s count as work, although none is in view', async (_, draw) => {
  const scene = new Scene();
  draw(scene);
  await expectRefusal(renderer.render(scene, { ...SIZE, limits: { rasterWork: 1e7 } }), 'rasterWork');
});

test('a run that is given up for want of memory counts as work, so it is not tried in ever smaller windows', async () => {
  using tight = await Renderer.create({ backend, memoryBudget: 2 ** 20 });
  const scene = new Scene();
  scene.fill(Path.parse(`M9 9${'c-5e4 -1 -1 -5e4 0 0'.repeat(2000)}`), 'red');
  const drawing = tight.render(scene, { width: 256, height: 256, limits: { rasterWork: 2.5e6 } });
  await expect(drawing).rejects.toMatchObject({ limit: 'rasterWork' });
  expect(run).toHaveBeenCalledTimes(1);
});

function blurredSheets(count, sigma) {
  const scene = new Scene();
  for (let sheet = 0; sheet < count; sheet++) {
    scene.pushLayer({ filter: blur(sigma) });
    scene.fillRect(-5000, -5000, 10_000, 10_000, 'red');
    scene.pop();
  }
  return scene;
}

test('a surface that fits the budget in no window is refused', async () => {
  using tight = await Renderer.create({ backend, memoryBudget: 2 ** 22 });
  await expectRefusal(tight.render(blurredSheets(1, 200), { width: 4096, height: 4096 }), 'memoryBudget');
});

test('surfaces that fit only in windows so small that each repeats most of the work are refused', async () => {
  using tight = await Renderer.create({ backend, memoryBudget: 2 ** 25, firstBufferBytes: 1024 });
  const options = { width: 256, height: 256, limits: { filterPixels: 2 ** 23 } };
  await expectRefusal(tight.render(blurredSheets(40, 25), options), 'filterPixels');
  expect(pixelAt(await renderer.render(blurredSheets(40, 25), options), 0, 0)).toEqual([255, 0, 0, 255]);
});

test('more pixels than one array holds are refused', async () => {
  await expectRefusal(renderer.render(new Scene(), { width: 40_000, height: 40_000 }), 'pixels');
});

test('layers are drawn 1,000 deep, and refused 1,100 deep', async () => {
  const nested = (depth) => {
    const scene = new Scene();
    for (let count = 0; count < depth; count++) scene.pushLayer({ opacity: 0.999 });
    scene.fillRect(0, 0, 9, 9, 'red');
    return scene;
  };
  await expectRefusal(renderer.render(nested(1100), SIZE), 'nesting');
  expect(pixelAt(await renderer.render(nested(1000), SIZE), 0, 0)[3]).toBe(Math.round(255 * 0.999 ** 1000));
});

test("a scene too large for a device's bindings is refused there, and under auto is drawn on the CPU", async () => {
  // Stands for a GPU with small bindings. Nothing may run on it.
  const small = { kind: 'gpu', maxBufferBytes: 4096, createBuffer: () => ({ bytes: 4096, destroy() {} }), write() {} };
  const scene = copies(new Path().rect(0, 0, 9, 9), 2000);
  using fixed = await Renderer.create({ backend: small });
  await expect(fixed.render(scene, SIZE)).rejects.toThrow("binds at most 4096; the back end 'cpu' takes more");

  vi.spyOn(BackendSelector.prototype, 'select').mockResolvedValue(small);
  using auto = await Renderer.create();
  expect(pixelAt(await auto.render(scene, SIZE), 0, 0)).toEqual([0, 0, 0, 255]);
});
