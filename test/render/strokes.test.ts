import { expect, test } from 'vitest';

import { invertTransform, Path, Scene, scaling, transformPoint } from '../../src/index.ts';
import { seeded } from '../support/random.ts';
import { areasOf, cubicPoints, distanceTo, largestError, sum } from './oracles.ts';
import { alphasOf, describeRenderers } from './support.ts';

const SIZE = { width: 64, height: 64 };
/** Half a pixel's diagonal, and the tolerance of flattening. */
const BLUR = 0.71 + 0.1;

describeRenderers('strokes', (draw) => {
  async function stroked(path, style, options = SIZE) {
    const scene = new Scene();
    scene.stroke(typeof path === 'string' ? Path.parse(path) : path, 'black', style);
    return alphasOf(await draw(scene, options));
  }

  /** A stroke with round caps and joins is the points within half its width of the path, in the path's space. */
  async function expectWithinDistance(curves, width, transform = scaling(1), leastScale = 1) {
    const path = new Path().moveTo(...curves[0][0]);
    for (const controls of curves) path.cubicTo(...controls.slice(1).flat());
    const alphas = await stroked(path, { width, cap: 'round', join: 'round', opacity: 0.6, transform });
    const points = curves.flatMap((controls) => cubicPoints(controls, 100));
    const inverse = invertTransform(transform);
    const wrong = [...alphas.keys()].filter((at) => {
      const beyond = distanceTo(points, ...transformPoint(inverse, (at % 64) + 0.5, (at >> 6) + 0.5)) - width / 2;
      return Math.abs(beyond) * leastScale > BLUR && Math.abs(alphas[at] - (beyond < 0 ? 0.6 : 0)) > 1 / 255;
    });
    expect(wrong, `${curves.join(' ')}, width ${width}`).toEqual([]);
  }

  function randomCurves(random, count) {
    const points = Array.from({ length: 3 * count + 1 }, () => [80 * random() - 8, 80 * random() - 8]);
    return Array.from({ length: count }, (_, index) => points.slice(3 * index, 3 * index + 4));
  }

  test('cover the points near random curves, and blend once where they overlap', async () => {
    const random = seeded(1);
    for (let turn = 0; turn < 40; turn++) {
      await expectWithinDistance(randomCurves(random, 1 + (turn % 3)), 1 + 40 * random() ** 2);
    }
  });

  test('do so under a skew', async () => {
    const random = seeded(2);
    for (let turn = 0; turn < 10; turn++) {
      await expectWithinDistance(randomCurves(random, 2), 4 + 20 * random(), [1, 0.2, 0.7, 0.8, -20, 0], 0.45);
    }
  });

  test('cover the points near random polylines, whose sides meet at corners of every kind', async () => {
    const random = seeded(3);
    for (let turn = 0; turn < 20; turn++) {
      const points = [[32, 32]];
      for (let heading = 0; points.length < 12; heading += 6 * (random() - 0.5) * random()) {
        const [[x, y], step] = [points.at(-1), 14 * random() ** 2];
        points.push([x + step * Math.cos(heading), y + step * Math.sin(heading)]);
      }
      const width = 1 + 12 * random() ** 2;
      const isClosed = turn % 2 === 1;
      const alphas = await stroked(`M${points.join(' ')}${isClosed ? 'z' : ''}`, {
        width,
        cap: 'round',
        join: 'round',
      });
      if (isClosed) points.push(points[0]);
      const wrong = [...alphas.keys()].filter((at) => {
        const beyond = distanceTo(points, (at % 64) + 0.5, (at >> 6) + 0.5) - width / 2;
        return Math.abs(beyond) > BLUR && alphas[at] !== Number(beyond < 0);
      });
      expect(wrong, `${points.join(' ')}, width ${width}`).toEqual([]);
    }
  });

  test.each([
    ['a cusp', [10, 50, 54, 6, 10, 6, 54, 50]],
    ['a tiny loop', [10, 50, 55, 6, 9, 6, 54, 50]],
    ['a line that doubles back', [20, 30, 90, 30, -20, 30, 40, 30]],
    ['handles of no length', [15, 15, 15, 15, 50, 40, 50, 40]],
    ['a curve far smaller than the pen', [31, 31, 33, 30, 33, 33, 31, 32]],
  ])('do so at %s', async (_, [x0, y0, x1, y1, x2, y2, x3, y3]) => {
    await expectWithinDistance(
      [
        [
          [x0, y0],
          [x1, y1],
          [x2, y2],
          [x3, y3],
        ],
      ],
      22,
    );
  });

  const OUTER = { miter: '45.5,15.5', bevel: '40.5,15.5 45.5,20.5' };
  test.each([
    [{ join: 'miter' }, `10,25.5 10,15.5 ${OUTER.miter} 45.5,50 35.5,50 35.5,25.5`],
    [{ join: 'bevel' }, `10,25.5 10,15.5 ${OUTER.bevel} 45.5,50 35.5,50 35.5,25.5`],
    [{ join: 'miter', miterLimit: 1.4 }, `10,25.5 10,15.5 ${OUTER.bevel} 45.5,50 35.5,50 35.5,25.5`],
    [{ join: 'miter-clip', miterLimit: 1 }, `10,25.5 10,15.5 42.571,15.5 45.5,18.429 45.5,50 35.5,50 35.5,25.5`],
    [{ cap: 'square' }, `5,25.5 5,15.5 ${OUTER.miter} 45.5,55 35.5,55 35.5,25.5`],
  ])('have the exact outline with %o', async (style, outline) => {
    const points = outline.split(' ').map((point) => point.split(',').map(Number));
    const alphas = await stroked('M10 20.5H40.5V50', { width: 10, ...style });
    expect(largestError(alphas, areasOf(points, 64, 64))).toBeLessThan(2 / 255);
  });

  test.each([
    ['butt', 0],
    ['round', 100 * Math.PI],
    ['square', 400],
  ])('give a subpath of no length its %s cap', async (cap, area) => {
    expect(Math.abs(sum(await stroked('M30 30z', { width: 20, cap })) - area)).toBeLessThanOrEqual(area / 100);
  });

  test('are dashed from the offset on', async () => {
    const alphas = await stroked('M0 .5H16', { dash: [3, 2], dashOffset: 1 }, { width: 16, height: 1 });
    expect(alphas.join('')).toBe('1100111001110011');
  });

  test.each([0.01, 1, 5000])(
    'keep hairlines and non-scaling widths and dashes in pixels at a zoom of %d',
    async (zoom) => {
      const line = new Path().moveTo(8 / zoom, 8 / zoom).lineTo(56 / zoom, 44 / zoom);
      const ink = async (style) => sum(await stroked(line, style, { ...SIZE, camera: scaling(zoom) }));
      expect(await ink({ width: 0 })).toBeCloseTo(60, 0);
      expect(await ink({ width: 3, nonScaling: true })).toBeCloseTo(180, 0);
      expect(await ink({ width: 3, nonScaling: true, dash: [10, 15] })).toBeCloseTo(90, 0);
    },
  );

  test.each([
    ['in units', 1, {}],
    ['in pixels', 1e6, { nonScaling: true }],
  ])('keep dashes %s in step along a line that has a billion of them', async (_, zoom, style) => {
    const scene = new Scene();
    const line = new Path().moveTo(0, 0.5 / zoom).lineTo(5e9 / zoom, 0.5 / zoom);
    scene.stroke(line, 'red', { ...style, dash: [3, 2] });
    for (const [pan, expected] of [
      [0, '1110011100'],
      [-2e9 - 1, '1100111001'],
      [7 - 5e9, '0011100000'],
    ]) {
      const image = await draw(scene, { width: 10, height: 1, camera: [zoom, 0, 0, zoom, pan, 0] });
      expect(alphasOf(image).map(Math.round).join('')).toBe(expected);
    }
  });

  test('dashed along a vast circle show half of it, and all of it again after zooming out', async () => {
    const scene = new Scene();
    scene.stroke(new Path().circle(0, 0, 24), 'red', { width: 2, dash: [4], nonScaling: true });
    const ink = async (camera) => sum(alphasOf(await draw(scene, { ...SIZE, camera })));
    expect(await ink([1e7, 0, 0, 1e7, 32, 32 - 24e7])).toBeCloseTo(64, 0);
    expect(await ink([1, 0, 0, 1, 32, 32])).toBeCloseTo(152, -0.5);
  });

  test('thinner than a pixel have the ink of their area', async () => {
    expect(sum(await stroked(new Path().circle(32, 32, 25), { width: 0.25 })) / (12.5 * Math.PI)).toBeCloseTo(1, 1);
  });
});
