// Pixels that one shape covers more than once, where summed area alone would be wrong.
import { expect, test } from 'vitest';

import { Path, Scene } from '../../src/index.ts';
import { seeded } from '../support/random.ts';
import { areasOf, distanceTo, largestError, pathOf, randomPolygon, sampledAreas, sum, windingAt } from './oracles.ts';
import { alphasOf, describeRenderers } from './support.ts';

const SIZE = { width: 36, height: 20 };
/** Sixteen points miss up to about this much of a pixel. */
const SAMPLED = 0.2;

const through = (points, path = new Path()) =>
  points.reduce((line, [x, y], index) => (index ? line.lineTo(x, y) : line.moveTo(x, y)), path);

describeRenderers('overlaps', (draw) => {
  async function alphas(method, path, style) {
    const scene = new Scene();
    scene[method](path, 'black', style);
    return alphasOf(await draw(scene, SIZE));
  }

  async function strokedAndUnion(points, width) {
    const actual = await alphas('stroke', through(points), { width, cap: 'round', join: 'round' });
    return [actual, sampledAreas((x, y) => distanceTo(points, x, y) < width / 2, SIZE.width, SIZE.height)];
  }

  test.each([0, 20, 45, 90, 135])('leave a thin zigzag at %d° the ink of its union', async (degrees) => {
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180));
    const points = Array.from({ length: 6 }, (_, index) => [0.2 * index, index % 2 ? 7 : -7]);
    const turned = points.map(([x, y]) => [16.3 + x * cos - y * sin, 10.2 + x * sin + y * cos]);
    const [actual, union] = await strokedAndUnion(turned, 0.6);
    expect(largestError(actual, union)).toBeLessThan(SAMPLED);
    expect(Math.abs(sum(actual) / sum(union) - 1)).toBeLessThan(0.05);
  });

  test('leave a dense line chart the ink of its union', async () => {
    const random = seeded(1);
    const points = Array.from({ length: 100 }, (_, index) => [2 + 0.3 * index, 4 + 14 * random()]);
    const [actual, union] = await strokedAndUnion(points, 0.4);
    expect(Math.abs(sum(actual) / sum(union) - 1)).toBeLessThan(0.02);
  });

  test.each([0.5, 3])('draw a border of width %d that is traced twice as if once', async (width) => {
    const points = [
      [2.2, 3.3],
      [30.4, 3.3],
      [30.4, 17.6],
      [5.1, 9.7],
    ];
    const once = await alphas('stroke', through(points), { width });
    const twice = await alphas('stroke', through(points.toReversed(), through(points)), { width });
    expect(largestError(twice, once)).toBeLessThan(SAMPLED);
  });

  test('give contours that lie on each other the area of one', async () => {
    const points = randomPolygon(seeded(2), 7, [18, 10], 14);
    const twice = await alphas('fill', through(points, pathOf(points)).close());
    expect(largestError(twice, areasOf(points, SIZE.width, SIZE.height))).toBeLessThan(SAMPLED);
  });

  test.each(['nonzero', 'evenodd'])('follow the %s rule within pixels where contours nearly coincide', async (rule) => {
    const first = randomPolygon(seeded(3), 6, [18, 10], 12);
    const second = first.map(([x, y]) => [x + 0.3, y + 0.2]);
    const mask = rule === 'evenodd' ? 1 : -1;
    const isInside = (x, y) => ((windingAt(first, x, y) + windingAt(second, x, y)) & mask) !== 0;
    const actual = await alphas('fill', through(second, pathOf(first)).close(), { rule });
    expect(largestError(actual, sampledAreas(isInside, SIZE.width, SIZE.height))).toBeLessThan(SAMPLED);
  });

  test('are found in an open spiral, although it turns only one way', async () => {
    const spiral = await alphas('fill', Path.parse('M10 2.5H34V18H2V2.5H30V10'));
    expect(spiral[2 * SIZE.width + 20]).toBeCloseTo(0.5, 1);
  });

  test('leave no seam along a level edge between opposite windings', async () => {
    const seamed = await alphas('fill', Path.parse('M0 0H36V7.4H0zM0 20H36V7.4H0z'));
    expect(Math.min(...seamed)).toBe(1);
  });
});
