import { expect, test } from 'vitest';

import { blur, invert, Path, rotation, Scene, scaling, translation } from '../../src/index.ts';
import { pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';
import { areasOf, largestError, pathOf, randomPolygon, windingAt } from './oracles.ts';
import { alphasOf, describeRenderers, largest, levelsApart } from './support.ts';

const SIZE = { width: 48, height: 40 };
const rect = (x, y, width, height) => new Path().rect(x, y, width, height);

function sceneOf(build) {
  const scene = new Scene();
  build(scene);
  return scene;
}

describeRenderers('clips and layers', (draw) => {
  const drawn = (build, options) => draw(sceneOf(build), { ...SIZE, ...options });

  test('a clip by a path covers what a fill of it does', async () => {
    const points = randomPolygon(seeded(1), 15, [24, 20], 30);
    const pixels = await drawn((scene) => {
      scene.pushClip(pathOf(points));
      scene.fillRect(-9, -9, 99, 99, 'black');
    });
    expect(largestError(alphasOf(pixels), areasOf(points, 48, 40))).toBeLessThan(2 / 255);
  });

  test('a rectangular clip turns with the camera', async () => {
    const clipped = sceneOf((scene) => {
      scene.pushClip(rect(15, -5, 25, 20));
      scene.fillRect(-99, -99, 999, 999, 'black');
    });
    for (const camera of [rotation(0), rotation(0.5), rotation(0)]) {
      const expected = await drawn((scene) => scene.fillRect(15, -5, 25, 20, 'black'), { camera });
      expect(largest(levelsApart(await draw(clipped, { ...SIZE, camera }), expected))).toBeLessThanOrEqual(1);
    }
  });

  test("a layer's opacity applies once to all of it", async () => {
    const pixels = await drawn((scene) => {
      scene.pushLayer({ opacity: 0.4 });
      scene.fillRect(0, 0, 30, 30, 'red');
      scene.fillRect(20, 20, 20, 20, 'blue');
    });
    expect([pixelAt(pixels, 5, 5), pixelAt(pixels, 25, 25)].join(' ')).toBe('255,0,0,102 0,0,255,102');
  });

  test('blending sees through a clip, but not through a layer', async () => {
    const within = async (push) => {
      const pixels = await drawn((scene) => {
        scene.fillRect(0, 0, 48, 40, 'yellow');
        push(scene);
        scene.fillRect(0, 0, 48, 40, 'cyan', { blend: 'multiply' });
      });
      return pixelAt(pixels, 20, 20).join();
    };
    expect(await within((scene) => scene.pushClip(new Path().circle(20, 20, 9)))).toBe('0,255,0,255');
    expect(await within((scene) => scene.pushLayer())).toBe('0,255,255,255');
  });

  test('copy clears what is outside its shape, as far as the clip', async () => {
    const pixels = await drawn((scene) => {
      scene.fillRect(0, 0, 48, 40, 'red');
      scene.pushClip(rect(0, 0, 30, 40));
      scene.fillRect(0, 0, 5, 5, 'blue', { operator: 'copy' });
    });
    expect([2, 20, 40].map((x) => pixelAt(pixels, x, 2)).join(' ')).toBe('0,0,255,255 0,0,0,0 255,0,0,255');
  });

  test.each([
    ['alpha', 0.5],
    ['luminance', 0.5 * 0.7154],
  ])('a mask by %s scales the layer, and hides what lies outside it', async (mode, share) => {
    const content = sceneOf((mask) => mask.fillRect(0, 0, 10, 40, [0, 1, 0, 0.5]));
    const pixels = await drawn((scene) => {
      scene.pushLayer({ mask: { content, mode }, transform: translation(10, 0) });
      scene.fillRect(0, 0, 48, 40, 'red');
    });
    const alphas = [5, 15, 40].map((x) => pixelAt(pixels, x, 9)[3]);
    expect(largestError(alphas, [0, 255 * share, 0])).toBeLessThan(0.6);
  });

  test('backdrop filters see all that is behind them, earlier ones too, and nothing in front', async () => {
    const pixels = await drawn((scene) => {
      scene.fillRect(0, 0, 48, 40, 'red');
      for (const x of [10, 20]) {
        scene.pushLayer({ clip: rect(x, 0, 20, 40), backdrop: invert(1) });
        scene.pop();
      }
      scene.fillRect(0, 30, 48, 10, 'blue');
    });
    const [red, cyan] = ['255,0,0,255', '0,255,255,255'];
    expect([5, 15, 25, 35, 45].map((x) => pixelAt(pixels, x, 9).join())).toEqual([red, cyan, red, cyan, red]);
    expect(pixelAt(pixels, 15, 35)).toEqual([0, 0, 255, 255]);
  });

  test('a backdrop blur takes nothing from beyond its clip, and does not fade there', async () => {
    const pixels = await drawn((scene) => {
      scene.fillRect(0, 0, 24, 40, 'red');
      scene.fillRect(24, 0, 24, 40, 'blue');
      scene.pushLayer({ clip: rect(0, 0, 24, 40), backdrop: blur(5), operator: 'copy' });
    });
    expect([pixelAt(pixels, 0, 0), pixelAt(pixels, 23, 20)].join(' ')).toBe('255,0,0,255 255,0,0,255');
  });

  test('a backdrop filter sees the background', async () => {
    const pixels = await drawn((scene) => scene.pushLayer({ clip: rect(9, 9, 9, 9), backdrop: invert(1) }), {
      background: 'red',
    });
    expect([pixelAt(pixels, 0, 0), pixelAt(pixels, 12, 12)].join(' ')).toBe('255,0,0,255 0,255,255,255');
  });

  test.each([100, 100_000])('a blur is still a Gaussian at a zoom of %d', async (zoom) => {
    const scene = sceneOf((blurred) => {
      blurred.pushLayer({ filter: blur(10) });
      blurred.fillRect(0, 0, 200, 200, 'black');
    });
    // One standard deviation inside the left edge.
    const pixels = await draw(scene, { ...SIZE, camera: [zoom, 0, 0, zoom, -10 * zoom, -100 * zoom] });
    expect(Math.abs(pixelAt(pixels, 0, 0)[3] - 255 * 0.8413)).toBeLessThan(2);
  });
});

describeRenderers('antialiasing', (draw) => {
  function mesh(random) {
    const grid = Array.from({ length: 64 }, (_, at) =>
      [at % 8, at >> 3].map((cell) => 9 * cell - 8 + Math.round(12 * random()) / 4),
    );
    const scene = new Scene();
    for (let at = 0; at < 55; at++) {
      if (at % 8 < 7) for (const side of [1, 8]) scene.fill(pathOf([grid[at], grid[at + side], grid[at + 9]]), 'black');
    }
    return scene;
  }

  test.each(['supersample', 'none'])('%s leaves no seam in a mesh of triangles, and no overlap', async (antialias) => {
    const scene = mesh(seeded(1));
    expect(Math.min(...alphasOf(await draw(scene, SIZE)))).toBeLessThan(0.8);
    expect(new Set(alphasOf(await draw(scene, { ...SIZE, antialias })))).toEqual(new Set([1]));
    for (const id of scene.items.keys()) scene.setPaint(id, [0, 0, 0, 0.4]);
    expect(new Set(alphasOf(await draw(scene, { ...SIZE, antialias })))).toEqual(new Set([0.4]));
  });

  test('hard edges take each pixel by its centre', async () => {
    const points = randomPolygon(seeded(2), 15, [24, 20], 30).map((point) => point.map((at) => Math.round(at) + 0.3));
    const expected = Array.from({ length: 48 * 40 }, (_, at) =>
      Math.abs(windingAt(points, (at % 48) + 0.5, Math.floor(at / 48) + 0.5)),
    );
    const byDraw = await draw(
      sceneOf((scene) => scene.fill(pathOf(points), 'black', { antialias: false })),
      SIZE,
    );
    const byRender = await draw(
      sceneOf((scene) => scene.fill(pathOf(points), 'black')),
      { ...SIZE, antialias: 'none' },
    );
    expect([...alphasOf(byRender)]).toEqual([...alphasOf(byDraw)]);
    // A centre within 1/256 px of an edge may fall on either side.
    expect(alphasOf(byDraw).filter((alpha, at) => alpha !== expected[at]).length).toBeLessThanOrEqual(2);
  });

  test('supersampling comes near the exact area', async () => {
    const points = randomPolygon(seeded(3), 15, [12, 10], 15);
    const options = { ...SIZE, antialias: 'supersample', camera: scaling(2) };
    const pixels = await draw(
      sceneOf((scene) => scene.fill(pathOf(points), 'black')),
      options,
    );
    const doubled = points.map(([x, y]) => [2 * x, 2 * y]);
    expect(largestError(alphasOf(pixels), areasOf(doubled, 48, 40))).toBeLessThan(3 / 16);
  });
});
