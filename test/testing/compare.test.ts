import { describe, expect, test } from 'vitest';
import { compareImages, describeComparison, drawDifference } from '../../src/testing/index.ts';
import { paintPixels, pixelAt } from '../support/pixels.ts';

const WHITE = [255, 255, 255, 255];
const grey = (level) => [level, level, level, 255];
const paint = (colorAt) => paintPixels(64, 48, colorAt);

/** A black disc on white, with an anti-aliased edge. */
const disc =
  (radius, centerX = 24) =>
  (x, y) =>
    grey(255 * Math.min(1, Math.max(0, Math.hypot(x - centerX, y - 24) - radius + 0.5)));
const withPatch = (colorAt, isInside, color) => (x, y) => (isInside(x, y) ? color : colorAt(x, y));

describe('refuses what would let any picture pass', () => {
  const [black, white] = [paint(() => grey(0)), paint(() => WHITE)];
  test.each([{ tolerance: NaN }, { edgeTolerance: NaN }, { tolerance: '2' }])('%o', (options) =>
    expect(() => compareImages(black, white, options)).toThrow('must be a number of at least 0'),
  );

  test('pixels whose bytes are gone', () =>
    expect(() => compareImages({ ...black, data: new Uint8Array() }, white)).toThrow('but has 0'));
});

describe('passes', () => {
  test.each([
    ['the same image', disc(15), disc(15)],
    ['rounding everywhere', (x, y) => grey(100 + ((x + y) % 3) - 1), () => grey(100)],
    ['an edge that moved by a twentieth of a pixel', disc(15.05), disc(15)],
    ['another colour under an alpha of 0', () => [255, 0, 0, 0], () => [0, 0, 255, 0]],
    ['the rounding of a colour that hardly shows', () => [255, 0, 0, 2], () => [128, 0, 0, 2]],
  ])('%s', async (_, actual, expected) => {
    const comparison = compareImages(paint(actual), paint(expected));
    expect(comparison.pass).toBe(true);
    expect(await describeComparison(comparison)).toBe('The images match.');
  });
});

describe('fails', () => {
  test.each([
    ['a faint change over a large area', () => grey(251), () => WHITE],
    ['a thin line that is missing', disc(15), withPatch(disc(15), (x) => x === 55, grey(0))],
    ['a faint hairline that is missing', disc(15), withPatch(disc(15), (x, y) => x - 45 === y, grey(240))],
    ['a change in alpha alone', () => [0, 0, 0, 250], () => grey(0)],
    ['white that became transparent', () => [255, 255, 255, 0], () => WHITE],
    ['a shape that moved by half a pixel', disc(15, 24.5), disc(15)],
    ['a change of hue at one brightness', () => [120, 128, 140, 255], () => grey(128)],
    ['one wrong pixel', withPatch(disc(15), (x, y) => x === 63 && y === 47, grey(0)), disc(15)],
  ])('%s, in either order', (_, a, b) => {
    expect(compareImages(paint(a), paint(b)).pass).toBe(false);
    expect(compareImages(paint(b), paint(a)).pass).toBe(false);
  });

  test('another size, and marks the part that only one image has', async () => {
    const comparison = compareImages(
      paintPixels(10, 8, () => grey(0)),
      paintPixels(8, 8, () => grey(0)),
    );
    expect(comparison.pass).toBe(false);
    expect(await describeComparison(comparison)).toBe('The image is 10×8, but 8×8 was expected.');
    expect(pixelAt(drawDifference(comparison), 9, 4)).toEqual([255, 0, 0, 255]);
  });
});

test('each option moves the verdict', () => {
  const speck = paint(
    withPatch(
      () => WHITE,
      (x, y) => x < 2 && y === 0,
      grey(245),
    ),
  );
  const blank = paint(() => WHITE);
  expect(compareImages(speck, blank, { tolerance: 10 }).pass).toBe(true);
  expect(compareImages(speck, blank, { tolerance: 9 }).pass).toBe(false);
  expect(compareImages(speck, blank, { maxDifferentPixels: 2 }).pass).toBe(true);
  expect(compareImages(speck, blank, { maxDifferentPixels: 1 }).pass).toBe(false);
  expect(compareImages(paint(disc(15.05)), paint(disc(15)), { edgeTolerance: 0 }).pass).toBe(false);
});

test('a failure says where and by how much, and its picture tells plain from faint', async () => {
  const plain = withPatch(
    () => WHITE,
    (x, y) => x >= 10 && x < 20 && y >= 5 && y < 9,
    grey(55),
  );
  const both = withPatch(plain, (x, y) => x === 30 && y === 20, grey(250));
  const comparison = compareImages(
    paint(both),
    paint(() => WHITE),
  );
  expect(await describeComparison(comparison)).toBe(
    '41 of 3,072 pixels (1.3%) differ, within 21×16 at x 10, y 5.\n' +
      'The largest error is 200 of 255 levels (1 by 1–7, 40 by 128–255); 40 are plain to see.',
  );
  const picture = drawDifference(comparison);
  expect(pixelAt(picture, 12, 6)).toEqual([255, 0, 0, 255]);
  expect(pixelAt(picture, 30, 20)).toEqual([255, 160, 0, 255]);
  expect(pixelAt(picture, 50, 40)).toEqual(WHITE);
});

test('pixels may be a view at any offset', () => {
  const shifted = new Uint8Array(1 + 64 * 48 * 4).subarray(1);
  shifted.set(paint(disc(10)).data);
  const comparison = compareImages({ width: 64, height: 48, data: shifted }, paint(disc(15)));
  expect(comparison.pass).toBe(false);
  expect(pixelAt(drawDifference(comparison), 36, 24)).toEqual([255, 0, 0, 255]);
});
