// Pictures and scenes that are too large for one graph, one buffer or f32.
import { expect, test } from 'vitest';

import { dropShadow, multiply, Path, Renderer, rotation, Scene, scaling, translation } from '../../src/index.ts';
import { paintPixels, pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';
import { areasOf, largestError, pathOf, randomPolygon } from './oracles.ts';
import { alphasOf, countDifferences, describeRenderers, SCENES } from './support.ts';

describeRenderers('size', (draw, context) => {
  // A software GPU is slow, so it takes only the cases that have surfaces or an anchor.
  const cases = [
    ['strokes', 4],
    ['gradients', 3],
    ['images', 4],
    ['layers', 4],
    ['patterns', 4],
    ['deep-zoom', 5],
    ['showcase', 1],
  ];
  test.each(context.workgroupSize === 1 ? cases : cases.slice(-3))(
    '%s is the same in windows, byte for byte',
    async (name, zoom) => {
      const { scene, width, height, camera = scaling(1), ...rest } = await SCENES[name]();
      const options = { ...rest, width: zoom * width, height: zoom * height, camera: multiply(scaling(zoom), camera) };
      // The pixels alone take more than this.
      const memoryBudget = 3.5 * options.width * options.height;
      expect(countDifferences(await draw(scene, options, { memoryBudget }), await draw(scene, options))).toBe(0);
    },
  );

  test('a cell wider than the picture and a turned shadow are the same in windows', async () => {
    const content = new Scene();
    content.fill(pathOf(randomPolygon(seeded(2), 90, [2400, 10], 300)), 'teal');
    const scene = new Scene();
    // The first has an edge of its cell in view.
    const pattern = { kind: 'pattern', content, transform: translation(-2000.3, 0) };
    scene.fillRect(0, 0, 900, 150, { ...pattern, cell: [2300, 0, 7000, 20] });
    scene.fillRect(0, 150, 900, 150, { ...pattern, cell: [0, 0, 7000, 20] });
    scene.pushLayer({ filter: dropShadow({ dx: 9, sigma: [6, 2] }), transform: rotation(0.4) });
    scene.fillCircle(450, 300, 200, 'gold');
    const options = { width: 900, height: 600 };
    const inWindows = await draw(scene, options, { memoryBudget: 2 ** 21, firstBufferBytes: 2 ** 12 });
    expect(countDifferences(inWindows, await draw(scene, options))).toBe(0);
  });

  test('a picture may be wider than one raster node', async () => {
    const scene = new Scene();
    scene.fill(Path.parse('M0 0H65536V2z'), 'black');
    const alphas = alphasOf(await draw(scene, { width: 65_536, height: 1 }));
    const expected = alphas.map((_, x) => Math.min((x + 0.5) / 32_768, 1));
    expect(largestError(alphas, expected)).toBeLessThan(2 / 255);
  });

  for (const settings of [undefined, { firstBufferBytes: 64 }]) {
    const start = settings ? ', when every buffer starts too small' : '';

    test(`a million draws each colour their pixel${start}`, async () => {
      const expected = paintPixels(1000, 1000, (x, y) => [x & 255, y & 255, (x * y) & 255, 255]);
      const positions = Float64Array.from({ length: 2e6 }, (_, at) =>
        at % 2 ? Math.floor(at / 2000) : (at / 2) % 1000,
      );
      const scene = new Scene();
      scene.fillInstances(new Path().rect(0, 0, 1, 1), { positions, colors: expected.data });
      expect(countDifferences(await draw(scene, { width: 1000, height: 1000 }, settings), expected)).toBe(0);
    });

    test(`70,000 segments in one tile add up${start}`, async () => {
      // 17,500 tiny squares, in columns with gaps of their own width.
      const path = new Path();
      for (let tooth = 0; tooth < 17_500; tooth++) {
        path.rect(16 + (tooth % 125) / 8, 16 + Math.floor(tooth / 125) / 16, 1 / 16, 1 / 16);
      }
      const scene = new Scene();
      scene.fill(path, 'black');
      const expected = areasOf(
        [
          [16, 16],
          [31, 16],
          [31, 24.75],
          [16, 24.75],
        ],
        31,
        40,
      ).map((area) => area / 2);
      expect(largestError(alphasOf(await draw(scene, { width: 31, height: 40 }, settings)), expected)).toBeLessThan(
        2 / 255,
      );
    });

    test(`1,000 nested clips each count${start}`, async () => {
      const scene = new Scene();
      const holes = new Set();
      for (let depth = 0; depth < 1000; depth++) {
        const hole = (37 * depth) % 2048;
        holes.add(hole);
        scene.pushClip(new Path().rect(0, 0, 64, 32).rect(hole % 64, hole >> 6, 1, 1), { rule: 'evenodd' });
      }
      scene.fillRect(0, 0, 64, 32, 'black');
      const alphas = alphasOf(await draw(scene, { width: 64, height: 32 }, settings));
      expect(
        largestError(
          alphas,
          alphas.map((_, at) => Number(!holes.has(at))),
        ),
      ).toBe(0);
    });
  }

  test('edges stay sharp and still while the camera pans at a zoom of 100,000', async () => {
    const points = randomPolygon(seeded(1), 12, [24, 20], 20);
    // One corner is so far away that the shape cannot be held in f32 from any origin.
    points[0] = [24 + 1e7 * (points[0][0] - 24), 20 + 1e7 * (points[0][1] - 20)];
    const scene = new Scene();
    scene.fill(pathOf(points.map(([x, y]) => [1000 + x / 1e5, 700 + y / 1e5])), 'black');
    for (const pan of [0, 0.3, 7.9]) {
      const pixels = await draw(scene, { width: 48, height: 40, camera: [1e5, 0, 0, 1e5, pan - 1e8, -7e7] });
      const moved = points.map(([x, y]) => [x + pan, y]);
      expect(largestError(alphasOf(pixels), areasOf(moved, 48, 40))).toBeLessThan(0.03);
    }
  });

  test('pixels go to the start of `into`, whole or in windows, and the rest of it is left alone', async () => {
    const scene = new Scene();
    scene.fillCircle(150, 100, 90, 'teal');
    const size = { width: 301, height: 203 };
    const { data } = await draw(scene, size);
    for (const settings of [undefined, { memoryBudget: 400_000 }]) {
      const into = new Uint8Array(data.length + 12).fill(7);
      const drawn = await draw(scene, { ...size, into: into.subarray(4) }, settings);
      expect(drawn.data.buffer).toBe(into.buffer);
      expect(countDifferences(drawn, { data })).toBe(0);
      expect([...into.subarray(0, 4), ...into.subarray(-8)]).toEqual(Array(12).fill(7));
    }
    await expect(draw(scene, { ...size, into: new Uint8Array(16) })).rejects.toThrow(/`into` has only 16/);
  });

  test('bands join up to the whole picture', async () => {
    const scene = new Scene();
    scene.fill(Path.parse('M0 0L4200 4200H0z'), 'black');
    using renderer = await Renderer.create({ backend: context.backend });
    let top = 0;
    for await (const band of renderer.renderBands(scene, { width: 4200, height: 4200 })) {
      expect(band.height).toBeLessThan(4200);
      for (const y of [1, band.height - 2]) {
        expect([-1, 0, 1].map((dx) => pixelAt(band, top + y + dx, y)[3])).toEqual([255, 128, 0]);
      }
      top += band.height;
    }
    expect(top).toBe(4200);
  });
});

test('the CPU gives the same bytes with any number of threads', async () => {
  const { scene, ...options } = await SCENES.showcase();
  const pictures = [];
  for (const threads of [1, 2, 3, 7]) {
    using renderer = await Renderer.create({ backend: 'cpu', threads });
    // Workers start during the first large render, and take part in those after it.
    for (let turn = 0; turn < (threads > 1 ? 3 : 1); turn++) pictures.push(await renderer.render(scene, options));
  }
  expect(pictures.map((pixels) => countDifferences(pixels, pictures[0]))).toEqual(pictures.map(() => 0));
});

test('rows that are read back while others are drawn are whole, however long some tiles take', async () => {
  const scene = new Scene();
  for (let index = 0; index < 40_000; index++) scene.fillCircle(8, 8 + 64 * (index % 16), 7, [index / 4e4, 0, 1, 0.1]);
  const size = { width: 1024, height: 1024 };
  using alone = await Renderer.create({ backend: 'cpu', threads: 1 });
  using shared = await Renderer.create({ backend: 'cpu', threads: 4 });
  // Each colour differs from the last, which the back end's memory still holds.
  for (const background of ['red', 'lime', 'blue', 'white', 'black', 'gray']) {
    const options = { ...size, background };
    expect(countDifferences(await shared.render(scene, options), await alone.render(scene, options))).toBe(0);
  }
});
