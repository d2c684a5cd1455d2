import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Camera, Picker } from '../../src/canvas/index.ts';
import { Path } from '../../src/geometry/path.ts';
import { rotation, translation } from '../../src/geometry/transform.ts';
import { Renderer } from '../../src/render/renderer.ts';
import { blur } from '../../src/scene/filter.ts';
import { Scene } from '../../src/scene/scene.ts';
import { randomPath } from '../geometry/sampling.ts';
import { pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';

const viewport = { width: 600, height: 400 };

let picker;
beforeAll(async () => {
  picker = await Picker.create({ backend: 'cpu' });
});
afterAll(() => picker.dispose());

describe('pick', () => {
  it('finds draws within a filtered layer and behind a backdrop filter', async () => {
    const scene = new Scene();
    const ids = [scene.fillRect(0, 0, 50, 50, 'red')];
    scene.pushLayer({ backdrop: blur(2), clip: new Path().rect(0, 0, 20, 20) });
    scene.pop();
    scene.pushLayer({ filter: blur(2) });
    ids.push(scene.fillRect(100, 0, 50, 50, 'red'), scene.fillRect(200, 0, 50, 50, 'red'));
    const hits = await Promise.all([25, 125, 225, 175].map((x) => picker.pick(scene, x, 25, viewport)));
    expect(hits.map((hit) => hit?.id)).toEqual([...ids, undefined]);
  });

  it('finds the draw whose colour the renderer shows, in random scenes', async () => {
    const renderer = await Renderer.create({ backend: 'cpu' });
    const random = seeded(8);
    const choose = (...options) => options[Math.floor(random() * options.length)];
    const found = new Set();
    for (let round = 0; round < 6; round++) {
      const scene = new Scene();
      for (let i = 0; i < 24; i++) {
        const transform = [1 + random(), random() - 0.5, random() - 0.5, 1 + random(), random() * 450, random() * 250];
        const clipped = random() < 0.3;
        if (clipped) scene.pushClip(randomPath(random), { transform });
        const color = `rgb(${scene.items.length * 4} 0 0)`;
        const pen = {
          width: 3 + random() * 15,
          cap: choose('butt', 'round', 'square'),
          join: choose('miter', 'miter-clip', 'round', 'bevel'),
          dash: choose(undefined, [30, 20]),
          nonScaling: random() < 0.2,
        };
        if (random() < 0.5) scene.stroke(randomPath(random), color, { transform, ...pen });
        else scene.fill(randomPath(random), color, { transform, rule: choose('nonzero', 'evenodd') });
        if (clipped) scene.pop();
      }
      const frame = { ...viewport, camera: rotation(random() * 0.2) };
      const pixels = await renderer.render(scene, frame);
      for (let probe = 0; probe < 300; probe++) {
        const [x, y] = [1 + Math.floor(random() * 598), 1 + Math.floor(random() * 398)];
        const around = new Set(
          [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => pixelAt(pixels, x + dx, y + dy).join())),
        );
        if (around.size > 1) continue;
        const [red, , , alpha] = pixelAt(pixels, x, y);
        const hit = await picker.pick(scene, x + 0.5, y + 0.5, frame);
        expect(hit?.id, `round ${round} at ${x}, ${y}`).toBe(alpha === 0 ? undefined : red / 4);
        found.add(hit?.id);
      }
    }
    renderer.dispose();
    expect(found.size).toBeGreaterThan(20);
  });

  it('names the copy of an instance, and the draw within a placed scene', async () => {
    const inner = new Scene();
    inner.fillRect(0, 0, 5, 5, 'red');
    const dots = inner.fillInstances(new Path().circle(0, 0, 1), {
      positions: [20, 0, 40, 0, 45, 0],
      scales: [5, 9, 2],
    });
    const scene = new Scene();
    const id = scene.place(inner, { transform: translation(300, 300) });
    expect(await picker.pick(scene, 345, 300, viewport)).toEqual({ id, inner: { id: dots, instance: 2 } });
    expect(await picker.pick(scene, 348, 300, viewport)).toEqual({ id, inner: { id: dots, instance: 1 } });
    expect(await picker.pick(scene, 324, 304, viewport)).toBeUndefined();
  });

  it('sees a change to a placed scene', async () => {
    const [scene, inner] = [new Scene(), new Scene()];
    scene.place(inner);
    expect(await picker.pick(scene, 500, 50, viewport)).toBeUndefined();
    inner.fillCircle(500, 50, 9, 'red');
    expect(await picker.pick(scene, 500, 50, viewport)).toEqual({ id: 0, inner: { id: 0 } });
  });

  it('finds nothing outside the target, or at NaN', async () => {
    const scene = new Scene();
    scene.fillRect(-100, -100, 1000, 1000, 'red');
    for (const x of [-1, 601, NaN]) expect(await picker.pick(scene, x, 5, viewport)).toBeUndefined();
  });
});

describe('pickAll', () => {
  const ids = async (scene, box) => (await picker.pickAll(scene, box, viewport)).map(({ id }) => id);

  it('takes what reaches into the box, not what only surrounds it', async () => {
    const scene = new Scene();
    const ground = scene.fillRect(0, 0, 600, 400, 'white');
    const ring = scene.stroke(new Path().circle(256, 200, 100), 'red', { width: 10 });
    const dot = scene.fillCircle(256, 200, 2, 'red');
    expect(await ids(scene, [200, 150, 310, 250])).toEqual([dot, ground]);
    expect(await ids(scene, [352, 250, 300, 150])).toEqual([ring, ground]);
  });

  it('leaves out a shape and a clip that are both in the box but do not meet there', async () => {
    const scene = new Scene();
    scene.pushClip(Path.parse('M0 0h100L0 100z'));
    scene.fill(Path.parse('M102 0v102H0z'), 'red');
    const crossing = scene.fill(Path.parse('M98 0v98H0z'), 'red');
    expect(await ids(scene, [10, 10, 90, 90])).toEqual([crossing]);
  });
});

describe('Camera', () => {
  it('zooms about a point, within its limits', () => {
    const camera = Object.assign(new Camera(viewport), { maxZoom: 8 });
    camera.panBy(30, 10);
    const before = camera.toScene(200, 100);
    camera.zoomAt(100, 200, 100);
    expect([camera.zoom, camera.toScene(200, 100)]).toEqual([8, before]);
  });

  it('fits a box in the middle', () => {
    const camera = new Camera(viewport);
    camera.fit([10, 10, 20, 20], 50);
    expect([camera.toCanvas(10, 10), camera.toCanvas(20, 20)]).toEqual([
      [150, 50],
      [450, 350],
    ]);
  });

  it('refuses a transform that flattens the scene', () => {
    expect(() => (new Camera(viewport).transform = [0, 0, 0, 1, 0, 0])).toThrow('cannot be inverted');
  });
});
