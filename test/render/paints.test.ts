import { expect, test } from 'vitest';

import { invertTransform, scaling, Scene, transformPoint, translation } from '../../src/index.ts';
import { paintPixels, pixelAt } from '../support/pixels.ts';
import { largestError } from './oracles.ts';
import { alphasOf, countDifferences, describeRenderers, largest, levelsApart } from './support.ts';

const SIZE = { width: 48, height: 40 };
const STOPS = [
  { offset: 0.1, color: [1, 0, 0, 1] },
  { offset: 0.45, color: [0, 1, 0.5, 0.3] },
  { offset: 0.45, color: [1, 1, 0, 1] },
  { offset: 1, color: [0, 0, 1, 0.6] },
];
const GRADIENTS = {
  linear: { kind: 'linear', from: [12.2, 9.1], to: [27.9, 20.3] },
  focal: { kind: 'radial', from: [20.3, 18.1, 2], to: [24.1, 20.2, 13] },
  cone: { kind: 'radial', from: [12.3, 25.1, 3], to: [30.1, 17.2, 9] },
  shrinking: { kind: 'radial', from: [24.1, 20.2, 14], to: [22.3, 21.1, 3] },
  tangent: { kind: 'radial', from: [-24.2, 20.1, 0], to: [-4.2, 20.1, 20] },
  conic: { kind: 'conic', center: [22.2, 19.3], startAngle: -1, endAngle: 1.7 },
};

/** Where along the gradient a point is, by the Canvas specification. NaN where it paints nothing. */
function offsetAt({ kind, from, to, center, startAngle, endAngle }, x, y) {
  if (kind === 'conic') {
    const angle = (Math.atan2(y - center[1], x - center[0]) - startAngle + 4 * Math.PI) % (2 * Math.PI);
    return angle / (endAngle - startAngle);
  }
  const [dx, dy, dr, px, py] = [to[0] - from[0], to[1] - from[1], to[2] - from[2], x - from[0], y - from[1]];
  if (kind === 'linear') return (px * dx + py * dy) / (dx * dx + dy * dy);
  const [a, b, c] = [dx * dx + dy * dy - dr * dr, px * dx + py * dy + from[2] * dr, px * px + py * py - from[2] ** 2];
  const roots = Math.abs(a) < 1e-9 ? [c / (2 * b)] : [1, -1].map((sign) => (b + sign * Math.sqrt(b * b - a * c)) / a);
  return roots.filter((t) => from[2] + t * dr >= 0).toSorted((s, t) => t - s)[0] ?? NaN;
}

const SPREADS = {
  pad: (t) => Math.min(Math.max(t, 0), 1),
  repeat: (t) => t - Math.floor(t),
  reflect: (t) => Math.abs(t - 2 * Math.round(t / 2)),
  none: (t) => (t >= 0 && t <= 1 ? t : NaN),
};

function colorAt(t, interpolation) {
  if (Number.isNaN(t)) return [0, 0, 0, 0];
  const before = STOPS.findLast(({ offset }) => offset <= t) ?? STOPS[0];
  const after = STOPS.find(({ offset }) => offset > t) ?? before;
  const share = before === after ? 0 : (t - before.offset) / (after.offset - before.offset);
  const alpha = before.color[3] * (1 - share) + after.color[3] * share;
  const weight = interpolation === 'premultiplied' ? (after.color[3] * share) / alpha : share;
  const channels = [0, 1, 2].map((at) => before.color[at] * (1 - weight) + after.color[at] * weight);
  return [...channels, alpha].map((channel) => Math.round(255 * channel));
}

describeRenderers('paints', (draw) => {
  function painted(paint, options = SIZE) {
    const scene = new Scene();
    scene.fillRect(-1000, -1000, 2000, 2000, paint);
    return draw(scene, options);
  }

  test.each(Object.keys(GRADIENTS))('a %s gradient follows its formula, with each spread', async (name) => {
    const transform = [1.1, 0.2, -0.3, 0.9, 3, -2];
    for (const spread of Object.keys(SPREADS)) {
      for (const interpolation of ['straight', 'premultiplied']) {
        const expected = paintPixels(SIZE.width, SIZE.height, (x, y) => {
          const t = offsetAt(GRADIENTS[name], ...transformPoint(invertTransform(transform), x + 0.5, y + 0.5));
          return colorAt(SPREADS[spread](t), interpolation);
        });
        const actual = await painted({ ...GRADIENTS[name], stops: STOPS, spread, interpolation, transform });
        expect(largest(levelsApart(actual, expected)), `${spread}, ${interpolation}`).toBeLessThanOrEqual(1);
      }
    }
  });

  test('a hard stop falls between two pixels of a gradient 4,000 px long', async () => {
    const stops = ['red', 'blue'].map((color) => ({ offset: 2001 / 4000, color }));
    const pixels = await painted({ kind: 'linear', from: [-1990, 0], to: [2010, 0], stops });
    expect([pixelAt(pixels, 10, 0), pixelAt(pixels, 11, 0)].join(' ')).toBe('255,0,0,255 0,0,255,255');
  });

  test('a gradient with no length or no stops paints nothing', async () => {
    expect(largest((await painted({ kind: 'linear', from: [5, 5], to: [5, 5], stops: STOPS })).data)).toBe(0);
    expect(largest((await painted({ ...GRADIENTS.linear, stops: [] })).data)).toBe(0);
  });

  const image = paintPixels(4, 3, (x, y) => [80 * x, 100 * y, (x * y * 90) % 256, 255]);

  test.each(['nearest', 'bilinear', 'bicubic'])('an image at its own size is unchanged by %s', async (sampling) => {
    expect(countDifferences(await painted({ kind: 'image', image, sampling }, image), image)).toBe(0);
  });

  const WRAPS = {
    pad: (at, size) => Math.min(Math.max(at, 0), size - 1),
    repeat: (at, size) => (at + 100 * size) % size,
    reflect: (at, size) => Math.min((at + 100 * size) % (2 * size), (100 * size - 1 - at) % (2 * size)),
  };

  const mitchell = (d) =>
    d < 1 ? (21 * d ** 3 - 36 * d ** 2 + 16) / 18 : (-7 * d ** 3 + 36 * d ** 2 - 60 * d + 32) / 18;

  test.each([
    ['upright', [5, 0, 0, 5, 13, 11]],
    ['mirrored and hardly enlarged', [-1.1, 0, 0, 1.3, 13.4, 11]],
    ['turned', [4, 1, -1, 4, 13, 11]],
  ])('a bicubic image has the weights of Mitchell and Netravali when %s', async (_, transform) => {
    const inverse = invertTransform(transform);
    const expected = paintPixels(48, 40, (x, y) => {
      const [u, v] = transformPoint(inverse, x + 0.5, y + 0.5).map((value) => value - 0.5);
      const total = [0, 0, 0, 0];
      for (let tap = 0; tap < 16; tap++) {
        const [i, j] = [Math.floor(u) - 1 + (tap & 3), Math.floor(v) - 1 + (tap >> 2)];
        const texel = pixelAt(image, WRAPS.repeat(i, 4), WRAPS.pad(j, 3));
        const weight = mitchell(Math.abs(i - u)) * mitchell(Math.abs(j - v));
        for (let channel = 0; channel < 4; channel++) total[channel] += texel[channel] * weight;
      }
      return total.map((value) => Math.min(Math.max(Math.round(value), 0), 255));
    });
    const paint = { kind: 'image', image, sampling: 'bicubic', spreadX: 'repeat', transform };
    expect(largestError((await painted(paint)).data, expected.data)).toBeLessThanOrEqual(1);
  });

  test.each(Object.keys(WRAPS))('an enlarged image is sampled by its formulas with the spread %s', async (spread) => {
    const texel = (x, y) => pixelAt(image, WRAPS[spread](x, 4), WRAPS[spread](y, 3));
    const place = (x, y) => [(x + 0.5 - 13) / 5, (y + 0.5 - 11) / 5];
    const nearest = paintPixels(48, 40, (x, y) => texel(...place(x, y).map(Math.floor)));
    const bilinear = paintPixels(48, 40, (x, y) => {
      const [u, v] = place(x, y).map((value) => value - 0.5);
      const taps = [0, 1, 2, 3].map((tap) => [Math.floor(u) + (tap & 1), Math.floor(v) + (tap >> 1)]);
      const weigh = ([i, j], channel) => texel(i, j)[channel] * (1 - Math.abs(i - u)) * (1 - Math.abs(j - v));
      return [0, 1, 2, 3].map((channel) => Math.round(taps.reduce((sum, tap) => sum + weigh(tap, channel), 0)));
    });
    const paint = { kind: 'image', image, spreadX: spread, spreadY: spread, transform: [5, 0, 0, 5, 13, 11] };
    expect(countDifferences(await painted({ ...paint, sampling: 'nearest' }), nearest)).toBe(0);
    expect(largestError((await painted(paint)).data, bilinear.data)).toBeLessThanOrEqual(1);
  });

  test('a transparent texel does not tint its neighbours', async () => {
    const half = paintPixels(2, 1, (x) => (x ? [0, 255, 0, 0] : [255, 0, 0, 255]));
    const pixels = await painted({ kind: 'image', image: half, transform: scaling(20) });
    expect(pixelAt(pixels, 20, 5)).toEqual([255, 0, 0, 121]);
  });

  test.each([0.11, 0.031])('fine squares drawn at a scale of %d are an even grey', async (scale) => {
    const squares = paintPixels(256, 256, (x, y) => ((x + y) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));
    const { data } = await painted(
      { kind: 'image', image: squares, transform: scaling(scale) },
      { width: 7, height: 7 },
    );
    expect(largestError(data, paintPixels(7, 7, () => [128, 128, 128, 255]).data)).toBeLessThanOrEqual(2);
  });

  function patternOf(fill, transform) {
    const content = new Scene();
    fill(content);
    return { kind: 'pattern', content, cell: [0, 0, 8, 8], transform };
  }

  test('a pattern equals its copies drawn one by one', async () => {
    const pattern = patternOf((cell) => cell.fillCircle(4, 4, 3.2, 'teal'), translation(3, 2));
    const copies = new Scene();
    for (let at = 0; at < 49; at++) {
      copies.place(pattern.content, { transform: translation(8 * (at % 7) - 5, 8 * Math.floor(at / 7) - 6) });
    }
    expect(largest(levelsApart(await painted(pattern), await draw(copies, SIZE)))).toBeLessThanOrEqual(1);
  });

  test.each([[scaling(1.37)], [scaling(0.21)], [[0.9, 0.4, -0.5, 1.2, 0.3, 0]], [[700.1, 0, 0, 700.1, 20.3, 9.6]]])(
    'a pattern has no grid lines under %j',
    async (transform) => {
      const pixels = await painted(patternOf((cell) => cell.fillRect(0, 0, 8, 8, 'teal'), transform));
      expect(Math.min(...alphasOf(pixels))).toBe(1);
    },
  );

  test('a pattern stays sharp as the camera zooms in on a corner of its cell', async () => {
    const marks = (scene) => [0, 7.999].map((at) => scene.fillRect(at, at, 0.001, 0.001, 'teal'));
    const [scene, expected] = [new Scene(), new Scene()];
    scene.fillRect(-99, -99, 999, 999, patternOf(marks));
    for (const at of [-0.001, 0]) expected.fillRect(at, at, 0.001, 0.001, 'teal');
    for (const zoom of [1, 5000, 10_000]) {
      const options = { ...SIZE, camera: [zoom, 0, 0, zoom, 20, 15] };
      const levels = levelsApart(await draw(scene, options), await draw(expected, options));
      expect(largest(levels), `zoom ${zoom}`).toBeLessThanOrEqual(2);
    }
  });
});
