import { expect, it } from 'vitest';

import { blur, convolve, lensBlur, motionBlur } from '../../src/scene/filter.ts';
import { describeBackends } from '../support/backends.ts';
import { seeded } from '../support/random.ts';
import {
  CLEAR,
  convolution,
  gaussian,
  image,
  levelsApart,
  normalized,
  patches,
  pixelsOf,
  recolor,
  runFilter,
  runFilters,
  straight,
  toLinear,
  toSrgb,
  valid,
} from './harness.ts';

const WHITE = [1, 1, 1, 1];
const SOURCE = patches([-13, 5, 58, 48], 1, 3);
const AROUND = [-30, -12, 75, 65];

/** The share of each pixel for which `isInside` holds, sampled 16 × 16 times. */
function aperture(reach, isInside) {
  const taps = [];
  for (const [x, y] of pixelsOf([-reach, -reach, reach + 1, reach + 1])) {
    let hits = 0;
    for (let n = 0; n < 256; n++) hits += isInside(x + ((n % 16) - 7.5) / 16, y + ((n >> 4) - 7.5) / 16);
    if (hits > 0) taps.push([x, y, hits]);
  }
  return normalized(taps);
}

/** A kernel with a few random weights, some of them negative and two in its corners, and the same as taps. */
function sparseKernel(width, height, center, seed) {
  const random = seeded(seed);
  const weights = new Float32Array(width * height);
  const places = [0, weights.length - 1, ...Array.from({ length: 10 }, () => Math.floor(random() * weights.length))];
  for (const index of places) weights[index] = random() * 0.3 - 0.05;
  const taps = [...new Set(places)].map((i) => [
    (i % width) - center[0],
    Math.floor(i / width) - center[1],
    weights[i],
  ]);
  return { kernel: { width, height, weights, center }, taps };
}

describeBackends('Gaussian blur', (context) => {
  it.each([
    ['direct', [0.6, 0.6]],
    ['direct', [13, 2]],
    ['fft', [4.5, 4.5]],
    ['fft', [0, 7]],
  ])('by %s with sigma %j is within 1 level of doubles', async (method, sigma) => {
    const result = await runFilter(context.backend, blur(sigma, { method }), SOURCE, AROUND);
    expect(levelsApart(result, gaussian(SOURCE.at, sigma, AROUND), AROUND)).toBeLessThan(1);
  });

  it.each([[[3, 3]], [[4.5, 1]], [[0, 6]], [[12, 7.6]]])(
    'at reduced resolution with sigma %j is within 2 levels, on edges, fine stripes and dots',
    async (sigma) => {
      const box = [-21, -9, 42, 38];
      const period = Math.floor(Math.max(...sigma) / 1.5) * 1.2;
      const sources = [
        image(box, () => WHITE),
        image(box, (x, y) => (Math.sin((2 * Math.PI * (sigma[0] ? x : y)) / period) > 0 ? WHITE : CLEAR)),
        image(box, (x, y) => (Math.hypot(x, y - 9) < 1.4 * Math.max(...sigma) ? WHITE : CLEAR)),
      ];
      const wanted = [-40, -20, 50, 30];
      const jobs = sources.map((source) => ({ filter: blur(sigma), source, wanted }));
      for (const [index, result] of (await runFilters(context.backend, jobs)).entries()) {
        expect(levelsApart(result, gaussian(sources[index].at, sigma, wanted), wanted)).toBeLessThan(2);
      }
    },
  );

  it('works in linear light when asked', async () => {
    const result = await runFilter(context.backend, blur(1.5, { colorSpace: 'linear' }), SOURCE, AROUND);
    const blurred = gaussian((x, y) => recolor(SOURCE.at(x, y), toLinear), [1.5, 1.5], AROUND);
    expect(levelsApart(result, (x, y) => recolor(blurred(x, y), toSrgb), AROUND)).toBeLessThan(1);
  });

  it('scales with the transform', async () => {
    const result = await runFilter(context.backend, blur(1), SOURCE, AROUND, [2, 0, 0, 0.5, 7, 3]);
    expect(levelsApart(result, gaussian(SOURCE.at, [2, 0.5], AROUND), AROUND)).toBeLessThan(1);
  });

  const folds = {
    duplicate: (offset, size) => Math.min(Math.max(offset, 0), size - 1),
    wrap: (offset, size) => ((offset % size) + size) % size,
    mirror: (offset, size) => size - 0.5 - Math.abs(folds.wrap(offset, 2 * size) + 0.5 - size),
  };
  it.each(Object.keys(folds))('continues the picture past its edges by %s', async (edge) => {
    const source = patches([3, -4, 24, 13], 2, 4);
    const continued = (x, y) => source.at(3 + folds[edge](x - 3, 21), -4 + folds[edge](y + 4, 17));
    for (const method of ['auto', 'direct', 'fft']) {
      const result = await runFilter(context.backend, blur(9, { edge, method }), source, AROUND);
      expect(result.box).toEqual(source.box);
      expect(levelsApart(result, gaussian(continued, [9, 9], source.box), source.box)).toBeLessThan(1);
    }
  });
});

describeBackends('lens and motion blur', (context) => {
  const turned = (angle, test) => (x, y) =>
    test(x * Math.cos(angle) + y * Math.sin(angle), y * Math.cos(angle) - x * Math.sin(angle));
  const inTriangle = (x, y) => x > -4 && Math.abs(y) * Math.sqrt(3) < 8 - x;
  const cases = {
    disc: [(method) => lensBlur(6.3, { method }), (x, y) => Math.hypot(x, y) < 6.3],
    triangle: [(method) => lensBlur(8, { sides: 3, rotation: 0.4, method }), turned(0.4, inTriangle)],
    line: [
      (method) => motionBlur(17, { angle: 0.5, method }),
      turned(0.5, (x, y) => Math.abs(x) < 8.5 && Math.abs(y) < 0.5),
    ],
  };
  it.each(Object.keys(cases))('spreads each point into a %s, directly and by FFT', async (name) => {
    const [filter, isInside] = cases[name];
    const expected = image(AROUND, convolution(SOURCE.at, aperture(9, isInside)));
    for (const method of ['direct', 'fft']) {
      const result = await runFilter(context.backend, filter(method), SOURCE, AROUND);
      expect(levelsApart(result, expected.at, AROUND)).toBeLessThan(1);
    }
  });

  it('stays within 2 levels at reduced resolution, where a disc meets a lens of its own size', async () => {
    const radius = 192;
    const disc = image([-192, -192, 193, 193], (x, y) => (Math.hypot(x, y) < radius ? WHITE : CLEAR));
    const overlap = (x, y) => {
      const half = Math.hypot(x, y) / (2 * radius);
      return WHITE.map(() => ((Math.acos(half) - half * Math.sqrt(1 - half * half)) * 2) / Math.PI);
    };
    const wanted = [-20, -5, 60, 5];
    expect(levelsApart(await runFilter(context.backend, lensBlur(radius), disc, wanted), overlap, wanted)).toBeLessThan(
      2,
    );
  });

  it.each([
    [0, 150],
    [Math.PI / 2, 700],
    [0.0001, 1100],
    [0.0003, 1100],
    [Math.atan(1 / 5), 560],
    [0.5, 600],
    [Math.PI / 4, 740],
    [2, 580],
  ])('keeps a motion at angle %f and of length %i within 2 levels, on stripes along it', async (angle, length) => {
    const isWhite = turned(angle, (x, y) => x < 0.49 * length && (y < -4 || Math.floor(y) % 2 === 0));
    const source = { box: [-600, -600, 600, 600], at: (x, y) => (isWhite(x, y) ? WHITE : CLEAR) };
    // The share of each pixel in the line, from points spread evenly over it.
    const hits = new Map();
    const count = 300 * length;
    for (let n = 0; n < count; n++) {
      const [along, aside] = [((n + 0.5) / count - 0.5) * length, ((n * 0.618033988749895) % 1) - 0.5];
      const key = turned(-angle, (x, y) => (Math.round(x) + 1000) * 2000 + Math.round(y) + 1000)(along, aside);
      hits.set(key, (hits.get(key) ?? 0) + 1);
    }
    const taps = normalized([...hits].map(([key, n]) => [Math.floor(key / 2000) - 1000, (key % 2000) - 1000, n]));
    const wanted = [-7, -7, 7, 7];
    const result = await runFilter(context.backend, motionBlur(length, { angle }), source, wanted);
    expect(levelsApart(result, convolution(source.at, taps), wanted)).toBeLessThan(2);
  });

  it('leaves no coloured fringe where a shape fades out', async () => {
    const orange = image([0, 0, 23, 19], () => [1, 0.5, 0, 1]);
    for (const filter of [lensBlur(7, { method: 'fft' }), blur(5), blur(5, { colorSpace: 'linear' })]) {
      const result = await runFilter(context.backend, filter, orange, AROUND);
      const colors = [...pixelsOf(result.box)].map(([x, y]) => straight(result.at(x, y)));
      const errors = colors.filter((color) => color[3] > 0.02).map(([r, g, b]) => Math.hypot(r - 1, g - 0.5, b));
      expect(Math.max(...errors) * 255).toBeLessThan(1);
    }
  });
});

describeBackends(
  'convolution by a kernel',
  (context) => {
    it.each([
      ['direct', 37, 3, [30, 0]],
      ['direct', 2, 5, [1, 3]],
      ['fft', 11, 6, [2, 5]],
    ])('by %s of %i × %i has no seams and does not wrap round', async (method, width, height, center) => {
      const { kernel, taps } = sparseKernel(width, height, center, width);
      const result = await runFilter(context.backend, convolve(kernel, { method }), SOURCE, AROUND);
      const expected = convolution(SOURCE.at, taps);
      expect(levelsApart(result, (x, y) => valid(expected(x, y)), AROUND)).toBeLessThan(0.05);
    });
  },
  { sweep: true },
);

describeBackends('convolution by a kernel', (context) => {
  it.each([
    [1500, 3],
    [2, 900],
  ])('of %i × %i, larger than a block, is applied in pieces', async (width, height) => {
    const { kernel, taps } = sparseKernel(width, height, [width >> 1, height >> 1], 5);
    const source = patches([0, 0, Math.min(width, 300) + 5, Math.min(height, 300) + 5], 3, 2);
    const wanted = [-width, -height, width + 20, height + 20];
    const result = await runFilter(context.backend, convolve(kernel, { method: 'fft' }), source, wanted);
    const expected = convolution(source.at, taps);
    expect(levelsApart(result, (x, y) => valid(expected(x, y)), wanted)).toBeLessThan(0.05);
  });

  it.each(['direct', 'fft'])('by %s adds a bias to the straight colour and can keep the alpha', async (method) => {
    const kernel = { width: 2, height: 1, weights: [1, -1] };
    const result = await runFilter(
      context.backend,
      convolve(kernel, { bias: 0.5, preserveAlpha: true, method }),
      SOURCE,
      AROUND,
    );
    const expected = (x, y) => {
      const [here, next] = [straight(SOURCE.at(x, y)), straight(SOURCE.at(x + 1, y))];
      return valid([...[0, 1, 2].map((c) => next[c] - here[c] + 0.5), 1]).map((value) => value * here[3]);
    };
    expect(levelsApart(result, expected, AROUND)).toBeLessThan(0.1);
  });
});
