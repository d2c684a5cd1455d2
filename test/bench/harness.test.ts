import { expect, test } from 'vitest';
import { countWrongPixels } from '../../bench/harness/agreement.ts';
import { looksAlike } from '../../bench/harness/pictures.ts';
import { comparisons } from '../../bench/harness/tables.ts';
import { paintPixels } from '../support/pixels.ts';

/** Black to the left of `edge`, anti-aliased, and white to the right. */
const halves = (edge) =>
  paintPixels(64, 64, (x) => [...Array(3).fill(255 * Math.min(1, Math.max(0, x + 1 - edge))), 255]);

test('conformance forgives an edge half a pixel, and not two', () => {
  expect(countWrongPixels(halves(30.5), halves(30))).toBe(0);
  expect(countWrongPixels(halves(30.5), halves(30), { exactEdges: true })).toBe(64);
  expect(countWrongPixels(halves(32), halves(30))).toBe(128);
});

test("a peer's picture may differ in its anti-aliasing, but not be blank", () => {
  expect(looksAlike(halves(30.5), halves(30))).toBe(true);
  expect(looksAlike(halves(0), halves(30))).toBe(false);
});

test('a ratio is taken against the best peer, between pictures that are right, and the mean is geometric', () => {
  const took = (wall, more = {}) => ({ svgToPng: { wall }, ...more });
  const scene = (results) => ({ name: 'a', width: 1, height: 1, results });
  const [comparison, ...others] = comparisons([
    scene({ tilewright: took(10), sharp: took(20), 'resvg-js': took(30) }),
    scene({ tilewright: took(10), sharp: took(1, { wrongPicture: true }), 'resvg-js': took(80) }),
    scene({ tilewright: took(1, { wrongPicture: true }), sharp: took(1000) }),
  ]);
  expect(others).toEqual([]);
  expect(comparison.worst).toBe(2);
  expect(comparison.geometricMean).toBeCloseTo(4);
});
