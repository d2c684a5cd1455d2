import { describe, expect, it } from 'vitest';
import { outlineBounds, strokeBounds } from '../../src/geometry/bounds.ts';
import { NOWHERE } from '../../src/geometry/box.ts';
import { dashOutline } from '../../src/geometry/dash.ts';
import { PathMeasure, hullLength } from '../../src/geometry/measure.ts';
import { Path } from '../../src/geometry/path.ts';
import { subpathsOf } from '../../src/geometry/segment.ts';
import { transformPoint } from '../../src/geometry/transform.ts';
import { seeded } from '../support/random.ts';
import { polylineLength, polylines, randomPath } from './sampling.ts';

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));

it('the length of a hull takes in control points and closing lines, and not moves', () => {
  expect(hullLength(Path.parse('M0 0h3v4z M50 50q0 5 12 0').outline)).toBe(3 + 4 + 5 + 5 + 13);
});

describe('PathMeasure', () => {
  it('agrees with a dense polyline on random curves', () => {
    const random = seeded(4);
    for (let i = 0; i < 50; i++) {
      const path = randomPath(random);
      expect(new PathMeasure(path).length / polylineLength(polylines(path.outline)[0])).toBeCloseTo(1, 2);
    }
  });

  it('walks round a circle at an even pace', () => {
    const measure = new PathMeasure(new Path().circle(0, 0, 1000));
    for (const angle of [0, 0.3, 2, 5.5]) {
      const { point, tangent } = measure.at(1000 * angle);
      expect(point).toEqual(near([1000 * Math.cos(angle), 1000 * Math.sin(angle)], 1));
      expect(tangent).toEqual(near([-Math.sin(angle), Math.cos(angle)], 3));
    }
  });

  it('skips the jumps between subpaths, and clamps to the ends', () => {
    const measure = new PathMeasure(Path.parse('M0 0h10M50 50v10'));
    expect([-1, 15, 99].map((at) => measure.at(at).point.join())).toEqual(['0,0', '50,55', '50,60']);
  });

  it('finds the direction of a curve that starts at rest', () => {
    expect(new PathMeasure(Path.parse('M0 0C0 0 0 10 10 10')).at(0).tangent).toEqual(near([0, 1], 4));
  });
});

describe('dashOutline', () => {
  const dashes = (data, dash, offset = 0) =>
    subpathsOf(dashOutline(Path.parse(data).outline, dash, offset)).map(({ start, segments }) =>
      [start, ...segments.map((segment) => segment.slice(-2))]
        .map((point) => point.map((value) => Number(value.toFixed(3))).join())
        .join(' '),
    );

  it('repeats an odd pattern, and turns corners within a dash', () => {
    expect(dashes('M0 0h10v10', [4])).toEqual(['0,0 4,0', '8,0 10,0 10,2', '10,6 10,10']);
  });

  it('takes a negative offset', () => {
    expect(dashes('M0 0h10', [3, 2], -1)).toEqual(['1,0 4,0', '6,0 9,0']);
  });

  it('starts anew on each subpath', () => {
    expect(dashes('M0 0h4M0 1h4', [3, 2])).toEqual(['0,0 3,0', '0,1 3,1']);
  });

  it('joins the last dash of a closed subpath to the first', () => {
    expect(dashes('M0 0h10v10h-10z', [15, 5], 10)).toEqual(['10,0 10,10 5,10', '0,10 0,0 5,0']);
  });

  it('keeps a subpath closed if one dash covers it', () => {
    expect(subpathsOf(dashOutline(new Path().rect(0, 0, 5, 5).outline, [99, 1], 0))[0].closed).toBe(true);
  });

  it('gives a dash of no length the direction of the path', () => {
    expect(dashes('M0 0v7', [0, 5])).toEqual(['0,0 0,0.016', '0,5 0,5.016']);
  });

  it('cuts curves into dashes of the length asked for', () => {
    const lengths = polylines(dashOutline(randomPath(seeded(5), 8).outline, [7, 3], 0), 50).map(polylineLength);
    expect(lengths.length).toBeGreaterThan(20);
    for (const length of lengths.slice(0, -1)) expect(length).toBeCloseTo(7, 1);
  });

  it('leaves out only dashes that stay outside a box, and moves none', () => {
    const starts = (outline, within) =>
      subpathsOf(dashOutline(outline, [0.7, 0.2, 0, 0.4], 0.3, { within })).map(({ start }) => start);
    const isInside = (point) => point.every((value) => value >= 30 && value <= 50);
    for (let seed = 0; seed < 20; seed++) {
      const { outline } = randomPath(seeded(seed), 12);
      const [all, some] = [starts(outline), starts(outline, [30, 30, 50, 50])];
      expect(some.filter(isInside)).toEqual(all.filter(isInside).map((point) => near(point, 4)));
      expect(some.length).toBeLessThan(all.length / 2);
    }
  });

  it.each([[[]], [[0, 0]], [[5, -1]], [[NaN]], [[1e-9]]])('leaves the outline whole for the pattern %j', (dash) => {
    const { outline } = Path.parse('M0 0h100');
    expect(dashOutline(outline, dash, 0)).toBe(outline);
  });
});

describe('bounds', () => {
  it('are tight around transformed curves', () => {
    const random = seeded(6);
    for (let i = 0; i < 50; i++) {
      const { outline } = randomPath(random);
      const transform = Array.from({ length: 6 }, () => random() * 2 - 1);
      const points = polylines(outline, 400)[0].map(([x, y]) => transformPoint(transform, x, y));
      const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
      const expected = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
      expect(outlineBounds(outline, transform)).toEqual(near(expected, 2));
    }
  });

  it('leave out a move that nothing follows', () => {
    expect(Path.parse('M9 9M0 0h1M7 7').bounds()).toEqual([0, 0, 1, 0]);
    expect(Path.parse('M9 9').bounds()).toEqual(NOWHERE);
  });

  it('reach the tip of a miter, unless it is over the limit', () => {
    const { outline } = Path.parse('M0 0L40 30L0 60');
    expect(strokeBounds(outline, { width: 6 })[2]).toBeCloseTo(45);
    expect(strokeBounds(outline, { width: 6, miterLimit: 1.5 })[2]).toBeCloseTo(43);
  });

  it('reach the corners of square caps', () => {
    const reach = Math.SQRT2;
    const box = strokeBounds(Path.parse('M0 0L9 9').outline, { width: 2, cap: 'square' });
    expect(box).toEqual(near([-reach, -reach, 9 + reach, 9 + reach]));
  });
});
