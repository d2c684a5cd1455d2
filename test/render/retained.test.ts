// A scene that is drawn again: what goes to the back end, and that the picture is the one a new scene would give.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';

import { blur, Path, Renderer, rotation, Scene, scaling, translation } from '../../src/index.ts';
import { encodeScene } from '../../src/scene/encode/encoding.ts';
import { describeBackends } from '../support/backends.ts';
import { paintPixels, pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';
import { countDifferences } from './support.ts';

const SIZE = { width: 96, height: 64, camera: scaling(1) };
const gradient = (color) => ({
  kind: 'linear',
  from: [0, 0],
  to: [20, 9],
  stops: ['white', color].map((each, offset) => ({ offset, color: each })),
});

function manyTriangles() {
  const random = seeded(1);
  const scene = new Scene();
  for (let count = 0; count < 20_000; count++) {
    const [x, y] = [96 * random(), 64 * random()];
    scene.fill(
      new Path()
        .moveTo(x, y)
        .lineTo(x + 2, y)
        .lineTo(x, y + 2),
      [random(), 0, 0, 0.3],
    );
  }
  return scene;
}

/** Draws of every kind in groups of every kind. Draw `i` takes `looks[i]`, and its id is `ids[i]`. */
function assorted(looks, ids = []) {
  const scene = new Scene();
  const inner = new Scene();
  inner.pushClip(new Path().circle(9, 9, 9));
  const add = (owner, draw) => {
    const { paint = 'teal', transform = translation(6 * ids.length, 3 * ids.length) } = looks[ids.length] ?? {};
    ids.push([owner, draw(paint, { transform })]);
  };
  const curve = Path.parse('M0 0Q30 0 20 20');
  add(inner, (paint, options) => inner.fillRect(0, 0, 14, 14, paint, options));
  add(scene, (paint, options) => scene.fillCircle(9, 9, 7, paint, options));
  add(scene, (paint, options) => scene.stroke(curve, paint, { ...options, width: 3, dash: [4, 2] }));
  add(scene, (paint, options) => scene.fillInstances(curve, { positions: [0, 0, 9, 20], paint }, options));
  add(scene, (_, options) => scene.place(inner, options));
  scene.pushClip(new Path().rect(10.5, 4, 70, 50));
  add(scene, (paint, options) => scene.fill(curve, paint, { ...options, paintTransform: scaling(2) }));
  scene.pushLayer({ opacity: 0.7, clip: new Path().circle(50, 30, 30) });
  scene.fillRect(30, 10, 40, 40, 'gold');
  add(scene, (paint, options) => scene.fillRect(0, 0, 9, 9, paint, { ...options, blend: 'multiply' }));
  add(scene, (paint, options) => scene.fillCircle(0, 0, 20, paint, { ...options, operator: 'destination-in' }));
  scene.pop();
  scene.pushLayer({ filter: blur(1) });
  add(scene, (paint, options) => scene.fillRect(0, 0, 9, 9, paint, options));
  scene.pop();
  return scene;
}

describeBackends('a retained scene', (context) => {
  let renderer;
  beforeEach(async () => {
    renderer = await Renderer.create({ backend: context.backend });
  });
  afterEach(() => renderer.dispose());

  async function bytesUploaded(scene, options = SIZE) {
    const write = vi.spyOn(context.backend, 'write');
    await renderer.render(scene, options);
    const bytes = write.mock.calls.reduce((sum, [, , data]) => sum + data.byteLength, 0);
    write.mockRestore();
    return bytes;
  }

  test('uploads only a view for another camera', async () => {
    const scene = manyTriangles();
    expect(await bytesUploaded(scene)).toBeGreaterThan(4e6);
    expect(await bytesUploaded(scene, { ...SIZE, camera: [0.9, 0, 0, 0.9, 3, 1] })).toBeLessThanOrEqual(64);
    expect(await bytesUploaded(scene, { ...SIZE, camera: rotation(0.1) })).toBeLessThanOrEqual(64);
  });

  test('is patched, not encoded again, for a new colour or transform, and uploads only those draws', async () => {
    const scene = manyTriangles();
    await renderer.render(scene, SIZE);
    const encoding = encodeScene(scene, SIZE);
    for (let frame = 0; frame < 100; frame++) {
      scene.setPaint(7, frame % 2 ? 'blue' : gradient('red'));
      scene.setTransform(15_000, translation(frame / 50, 0));
      if (frame < 2) expect(await bytesUploaded(scene)).toBeLessThan(8000);
      expect(encodeScene(scene, SIZE) === encoding).toBe(true);
    }
    expect(encoding.levels[0].paints).toHaveLength(1);
  });

  test('uploads only what is new when it is added to', async () => {
    const scene = manyTriangles();
    // The first addition makes the buffers larger.
    for (const color of ['red', 'green']) {
      scene.fillCircle(9, 9, 9, color);
      await renderer.render(scene, SIZE);
      scene.fillCircle(9, 9, 9, color);
    }
    expect(await bytesUploaded(scene)).toBeLessThan(1000);
  });

  test('gives, after any edits, the bytes of a scene that was made that way', async () => {
    const random = seeded(2);
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const cell = new Scene();
    cell.fillCircle(2, 2, 2, 'purple');
    const image = paintPixels(9, 9, (x, y) => [25 * x, 25 * y, 0, 255]);
    const paints = ['red', 'navy', '#0f08', gradient('blue'), gradient('lime'), { kind: 'image', image }];
    paints.push({ kind: 'pattern', content: cell, cell: [0, 0, 5, 5] });
    const [looks, ids] = [[], []];
    const scene = assorted(looks, ids);
    for (let turn = 0; turn < (context.backend.kind === 'cpu' ? 150 : 25); turn++) {
      const index = Math.floor(random() * ids.length);
      const [owner, id] = ids[index];
      const look = (looks[index] ??= {});
      if (random() < 0.5 && owner.items[id].kind !== 'scene') owner.setPaint(id, (look.paint = pick(paints)));
      else {
        const [scale, reach] = [pick([0, 1, 1, 1, 1.7, -1]), index === 0 ? 0.1 : 1];
        look.transform = [scale, pick([0, 0, 0.3]), 0, 1, 90 * reach * random(), 60 * reach * random()];
        owner.setTransform(id, look.transform);
      }
      // Some edits are seen first by another user of the encoding, and some by nobody.
      if (random() < 0.3) encodeScene(scene, SIZE);
      if (random() < 0.3) continue;
      const [edited, fresh] = [await renderer.render(scene, SIZE), await renderer.render(assorted(looks), SIZE)];
      expect(countDifferences(edited, fresh), `turn ${turn}`).toBe(0);
    }
  });

  test('is drawn as it was at each call, though the calls overlap', async () => {
    const scene = new Scene();
    const id = scene.fillRect(0, 0, 9, 9, 'black');
    const renders = ['red', 'lime', 'blue'].map((color) => {
      scene.setPaint(id, color);
      return renderer.render(scene, SIZE);
    });
    const colors = (await Promise.all(renders)).map((pixels) => pixelAt(pixels, 0, 0).join());
    expect(colors).toEqual(['255,0,0,255', '0,255,0,255', '0,0,255,255']);
  });

  test('shows what has been added to a scene that is placed in it', async () => {
    const [scene, inner] = [new Scene(), new Scene()];
    scene.place(inner);
    scene.fillRect(20, 0, 9, 9, 'blue');
    await renderer.render(scene, SIZE);
    inner.fillRect(0, 0, 9, 9, 'red');
    const pixels = await renderer.render(scene, SIZE);
    expect([pixelAt(pixels, 0, 0), pixelAt(pixels, 20, 0)].join(' ')).toBe('255,0,0,255 0,0,255,255');
    inner.clear();
    expect(pixelAt(await renderer.render(scene, SIZE), 0, 0)).toEqual([0, 0, 0, 0]);
  });
});

test('a renderer does not keep alive a scene that it has drawn', async () => {
  setFlagsFromString('--expose-gc');
  using renderer = await Renderer.create({ backend: 'cpu' });
  const drawn = await (async () => {
    const scene = new Scene();
    scene.fillCircle(9, 9, 5, 'red');
    await renderer.render(scene, SIZE);
    return new WeakRef(scene);
  })();
  await new Promise(setImmediate);
  runInNewContext('gc')();
  expect(drawn.deref()).toBeUndefined();
});

test('nor does it within a synchronous loop, where no WeakRef lets go', async () => {
  setFlagsFromString('--expose-gc');
  const gc = runInNewContext('gc');
  using renderer = await Renderer.create({ backend: 'cpu' });
  await renderer.prepareSync();
  const heldAfter = (scenes) => {
    for (let count = 0; count < scenes; count++) {
      const scene = new Scene();
      scene.drawImage({ width: 512, height: 512, data: new Uint8Array(2 ** 20) }, 0, 0);
      renderer.renderSync(scene, SIZE);
    }
    // The second collection waits for the first to free its arrays.
    gc();
    gc();
    return process.memoryUsage().arrayBuffers / 2 ** 20;
  };
  const before = heldAfter(10);
  expect(heldAfter(40) - before).toBeLessThan(10);
});
