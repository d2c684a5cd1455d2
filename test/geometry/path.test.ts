import { describe, expect, it } from 'vitest';
import { ARC_TOLERANCE } from '../../src/geometry/arc.ts';
import { CLOSE, LINE, MOVE } from '../../src/geometry/outline.ts';
import { Path } from '../../src/geometry/path.ts';
import { seeded } from '../support/random.ts';
import { contents, distance, polylineLength, polylines } from './sampling.ts';

const near = (values) => values.map((value) => expect.closeTo(value, 6));

describe('Path', () => {
  it('keeps apart paths that grow in turn, across slabs', () => {
    const random = seeded(1);
    const paths = Array.from({ length: 9 }, () => ({ path: new Path().moveTo(0, 0), expected: [MOVE, 0, 0] }));
    for (let i = 0; i < 30_000; i++) {
      const { path, expected } = paths[Math.floor(random() ** 3 * paths.length)];
      path.lineTo(i, -i);
      expected.push(LINE, i, -i);
    }
    for (const { path, expected } of paths) expect(contents(path.outline)).toEqual(expected);
  });

  it('leaves an earlier outline as it was', () => {
    const path = new Path().moveTo(1, 2).lineTo(3, 4);
    const before = path.outline;
    expect(path.outline).toBe(before);
    for (let i = 0; i < 5000; i++) path.lineTo(i, i);
    expect(path.outline).not.toBe(before);
    expect(contents(before)).toEqual([MOVE, 1, 2, LINE, 3, 4]);
  });

  it('begins every subpath with a move', () => {
    const path = new Path().close().lineTo(1, 2).lineTo(3, 4).close().close().lineTo(5, 6);
    expect(contents(path.outline)).toEqual([MOVE, 1, 2, LINE, 3, 4, CLOSE, MOVE, 1, 2, LINE, 5, 6]);
  });

  it('adds itself under a transform, and goes on from the copy', () => {
    const path = new Path().moveTo(1, 1).lineTo(2, 1).close();
    path.addPath(path, [2, 0, 0, 2, 10, 0]);
    expect(contents(path.outline).slice(7)).toEqual([MOVE, 12, 2, LINE, 14, 2, CLOSE]);
    expect(path.currentPoint).toEqual([12, 2]);
  });

  it('shrinks corner radii that do not fit, all by one factor', () => {
    const [points] = polylines(new Path().roundRect(0, 0, 100, 20, 50).outline);
    expect(polylineLength(points)).toBeCloseTo(160 + 20 * Math.PI, 1);
  });

  it('mirrors the corners of a rectangle with a negative width', () => {
    const [points] = polylines(new Path().roundRect(100, 0, -100, 50, [20, 0, 0, 0]).outline);
    const gapTo = (corner) => Math.min(...points.map((point) => distance(point, corner)));
    expect(gapTo([100, 0])).toBeCloseTo(20 * (Math.SQRT2 - 1), 2);
    expect(gapTo([0, 0])).toBe(0);
  });
});

describe('arcs', () => {
  it.each([0.5, 36, 37, 1000, 1e5, 2e7])('stay within the tolerance of a circle of radius %d', (radius) => {
    const [points] = polylines(new Path().circle(3, 4, radius).outline, 40);
    const worst = Math.max(...points.map((point) => Math.abs(distance(point, [3, 4]) - radius)));
    expect(worst).toBeLessThan(ARC_TOLERANCE * 1.01);
  });

  it.each([
    [0, 1, false, 1],
    [0, 1, true, 2 * Math.PI - 1],
    [1, 0, false, 2 * Math.PI - 1],
    [0, 9, false, 2 * Math.PI],
    [0, 2 * Math.PI, true, 2 * Math.PI],
  ])('from %d to %d, counterclockwise %s, cover %d radians', (start, end, counterclockwise, angle) => {
    const [points] = polylines(new Path().arc(0, 0, 1, start, end, counterclockwise).outline);
    expect(polylineLength(points)).toBeCloseTo(angle, 2);
  });

  it('round a corner between its tangents', () => {
    const path = new Path().moveTo(0, 0).arcTo(50, 0, 50, -50, 10);
    expect(contents(path.outline).slice(3, 6)).toEqual(near([LINE, 40, 0]));
    expect(path.currentPoint).toEqual(near([50, -10]));
  });

  it('become a line where there is no corner', () => {
    expect(contents(new Path().moveTo(0, 0).arcTo(5, 5, 9, 9, 3).outline)).toEqual([MOVE, 0, 0, LINE, 5, 5]);
  });
});
