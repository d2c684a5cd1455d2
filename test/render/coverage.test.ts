// Solid colours on tiny targets, so that each workgroup size compiles only the smallest kernels.
import { expect, test } from 'vitest';

import { Path, Scene } from '../../src/index.ts';
import { pixelAt } from '../support/pixels.ts';
import { seeded } from '../support/random.ts';
import { areasOf, cubicPoints, distanceTo, largestError, pathOf, randomPolygon, windingAt, within } from './oracles.ts';
import { alphasOf, countDifferences, describeRenderers } from './support.ts';

const SIZE = { width: 53, height: 37 };
/** Vertices and crossings are rounded to 1/256 px, and alpha to 1/255. */
const EXACT = 2 / 255;

function filled(path, options) {
  const scene = new Scene();
  scene.fill(path, 'black', options);
  return scene;
}

describeRenderers(
  'coverage',
  (draw) => {
    const errorOf = async (scene, points, options = SIZE) =>
      largestError(alphasOf(await draw(scene, options)), areasOf(points, options.width, options.height));

    test('is the area of a polygon in each pixel, however far it reaches outside', async () => {
      const random = seeded(1);
      for (const radius of [0.7, 3, 15, 15, 30, 30, 60, 400, 30_000]) {
        const center = [26 + radius * 0.5 * random(), 18 - radius * 0.5 * random()];
        const points = randomPolygon(random, 14, center, radius);
        expect(await errorOf(filled(pathOf(points)), points), `radius ${radius}`).toBeLessThan(EXACT);
      }
    });

    test('is exact where corners and edges lie on the edges of tiles and bins', async () => {
      const random = seeded(2);
      const options = { width: 290, height: 34 };
      for (let turn = 0; turn < 8; turn++) {
        const points = [0, 1, 2].map(() => [16 * Math.floor(random() * 22 - 2), 16 * Math.floor(random() * 5 - 1)]);
        expect(await errorOf(filled(pathOf(points)), points, options), points.join(' ')).toBeLessThan(EXACT);
      }
    });

    test('follows a curve to a tenth of a pixel', async () => {
      const controls = [
        [3, 33],
        [-9, -30],
        [80, 10],
        [40, 35],
      ];
      const path = new Path().moveTo(...controls[0]).cubicTo(...controls.slice(1).flat());
      expect(await errorOf(filled(path), cubicPoints(controls, 300))).toBeLessThan(0.1);
    });

    test('follows a long, gentle curve to a twentieth of a pixel', async () => {
      const controls = [
        [-200, 30],
        [-50, 2],
        [100, 2],
        [250, 30],
      ];
      const path = new Path().moveTo(...controls[0]).cubicTo(...controls.slice(1).flat());
      expect(await errorOf(filled(path), cubicPoints(controls, 300))).toBeLessThan(0.05);
    });

    test('is cut exactly by a rectangular clip', async () => {
      const points = randomPolygon(seeded(3), 20, [26, 18], 40);
      const scene = new Scene();
      scene.pushClip(new Path().rect(7.3, 4.6, 30.5, 21.1));
      scene.fill(pathOf(points), 'black');
      expect(await errorOf(scene, within(points, [7.3, 4.6, 37.8, 25.7]))).toBeLessThan(EXACT);
    });

    test.each(['nonzero', 'evenodd'])('follows the %s rule where a path crosses itself', async (rule) => {
      const random = seeded(4);
      const points = Array.from({ length: 9 }, () => [70 * random() - 8, 50 * random() - 8]);
      const alphas = alphasOf(await draw(filled(pathOf(points), { rule }), SIZE));
      const expected = alphas.map((alpha, at) => {
        const [x, y] = [(at % SIZE.width) + 0.5, Math.floor(at / SIZE.width) + 0.5];
        if (distanceTo([...points, points[0]], x, y) < 0.72) return alpha;
        return Number((windingAt(points, x, y) & (rule === 'evenodd' ? 1 : -1)) !== 0);
      });
      expect(largestError(alphas, expected)).toBe(0);
    });

    test('leaves no seam where two subpaths of opposite winding abut', async () => {
      const pixels = await draw(filled(Path.parse('M0 0H20.5L30.2 37H0zM53 0H20.5L30.2 37H53z')), SIZE);
      expect(Math.min(...alphasOf(pixels))).toBeGreaterThan(1 - EXACT);
    });

    test('places a detail of 1 cm at 20,000 km, drawn 100 px wide, to a hundredth of a pixel', async () => {
      const points = randomPolygon(seeded(5), 12, [50, 20], 50);
      const path = pathOf(points.map(([x, y]) => [2e7 + x / 1e4, -6e6 + y / 1e4]));
      const options = { width: 100, height: 40, camera: [1e4, 0, 0, 1e4, -2e11, 6e10] };
      expect(await errorOf(filled(path), points, options)).toBeLessThan(0.01);
    });

    test('keeps the order of overlapping draws, and the same bytes twenty times', async () => {
      const random = seeded(6);
      const scene = new Scene();
      const expected = Array.from({ length: SIZE.width * SIZE.height }, () => [255, 255, 255, 255]);
      for (let count = 0; count < 700; count++) {
        const [x, y, width, height] = [60, 45, 40, 40].map((range) => Math.floor(range * random()) - 4);
        const color = [random(), random(), random(), random() < 0.03 ? 1 : 0.2];
        scene.fillRect(x, y, Math.abs(width), Math.abs(height), color);
        for (const [at, pixel] of expected.entries()) {
          const [dx, dy] = [(at % SIZE.width) - x, Math.floor(at / SIZE.width) - y];
          if (dx < 0 || dy < 0 || dx >= Math.abs(width) || dy >= Math.abs(height)) continue;
          for (const channel of [0, 1, 2]) pixel[channel] += (255 * color[channel] - pixel[channel]) * color[3];
        }
      }
      const options = { ...SIZE, background: 'white' };
      expect(largestError((await draw(scene, options)).data, expected.flat())).toBeLessThan(0.6);

      for (let count = 0; count < 60; count++) {
        const path = pathOf(randomPolygon(random, 9, [53 * random(), 37 * random()], 20));
        scene.stroke(path, [random(), random(), random(), 0.5], { width: 3 * random(), join: 'round' });
      }
      const first = await draw(scene, options);
      for (let turn = 1; turn < 20; turn++) expect(countDifferences(await draw(scene, options), first)).toBe(0);
      expect(countDifferences(await draw(scene, options, { firstBufferBytes: 64 }), first)).toBe(0);
    });

    test('keeps more than 8 bits through 500 draws at 1% opacity', async () => {
      const scene = new Scene();
      for (let count = 0; count < 500; count++) scene.fillRect(0, 0, 9, 9, 'white', { opacity: 0.01 });
      const [level] = pixelAt(await draw(scene, { ...SIZE, background: 'black' }), 4, 4);
      expect(Math.abs(level - 255 * (1 - 0.99 ** 500))).toBeLessThan(1);
    });
  },
  // Each of these compiles all the kernels anew. The default has subgroups and a size for each kernel.
  {
    sweep: [
      { workgroupSize: 1, subgroups: true },
      { workgroupSize: 4, subgroups: false },
      { workgroupSize: 256, subgroups: false },
    ],
  },
);
