import { expect, it } from 'vitest';

import { chainFilters, colorMatrix, dropShadow, hueRotate, IDENTITY_FILTER, invert } from '../../src/scene/filter.ts';
import { BLEND_MODES, OPERATORS } from '../../src/scene/style.ts';
import { describeBackends } from '../support/backends.ts';
import { composite } from './formulas.ts';
import {
  CLEAR,
  gaussian,
  image,
  inside,
  levelsApart,
  patches,
  pixelsOf,
  premultiply,
  recolor,
  runFilter,
  straight,
  toLinear,
  toSrgb,
  valid,
} from './harness.ts';

const SOURCE = patches([-3, 2, 70, 19], 7);
const AROUND = [-12, -6, 80, 28];
const { at } = SOURCE;

const clamped = (color) => color.map((value) => Math.min(Math.max(value, 0), 1));
const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

describeBackends('filter primitives', (context) => {
  /** How far the filter's result is from `expectedAt`, in levels. */
  async function error(filter, expectedAt, source = SOURCE) {
    const whole = Array.isArray(filter) ? { primitives: filter } : filter;
    return levelsApart(await runFilter(context.backend, whole, source, AROUND), expectedAt, AROUND);
  }

  it('copy the source when there are none', async () => {
    expect(await error(IDENTITY_FILTER, at)).toBeLessThan(0.01);
  });

  it('go to linear light and back within a tenth of a level', async () => {
    const ramp = image([0, 0, 64, 4], (x, y) => premultiply([(x + 64 * y) / 255, x / 63, 1, 1]));
    const same = { kind: 'transfer', colorSpace: 'linear' };
    expect(await error([same, same], ramp.at, ramp)).toBeLessThan(0.1);
  });

  it('move by whole pixels, and are cut to their region', async () => {
    const region = [0, 0, 30, 12];
    const moved = (x, y) => (inside(region, x, y) ? at(x - 5, y + 3) : CLEAR);
    expect(await error([{ kind: 'offset', dx: 5.5, dy: -3, region }], moved)).toBeLessThan(0.01);
  });

  const moved = { kind: 'offset', dx: 6, dy: 4 };
  it.each([...BLEND_MODES.map((blend) => ({ blend })), ...OPERATORS.map((operator) => ({ operator }))])(
    'composite by %j',
    async (mode) => {
      const expected = (x, y) => composite(at(x, y), at(x - 6, y - 4), mode);
      expect(await error([moved, { kind: 'composite', backdrop: 'source', ...mode }], expected)).toBeLessThan(0.5);
    },
  );

  it('do arithmetic, also where both inputs are clear', async () => {
    const expected = (x, y) => valid(at(x - 6, y - 4).map((a, c) => (0.5 * a - 0.3) * at(x, y)[c] + 0.7 * a + 0.1));
    const sum = { kind: 'arithmetic', backdrop: 'source', k: [0.5, 0.7, -0.3, 0.1] };
    expect(await error([moved, sum], expected)).toBeLessThan(0.05);
  });

  it('merge in linear light, first input lowest', async () => {
    const flood = { kind: 'flood', color: [0.2, 0.6, 1, 0.5] };
    const expected = (x, y) => {
      const layers = [premultiply(flood.color), [0, 0, 0, at(x, y)[3]], at(x - 6, y - 4)];
      const linear = layers.map((color) => recolor(color, toLinear));
      return recolor(
        linear.reduce((below, above) => composite(below, above)),
        toSrgb,
      );
    };
    const merge = { kind: 'merge', inputs: [1, 'source-alpha', 0], colorSpace: 'linear' };
    expect(await error([moved, flood, merge], expected)).toBeLessThan(0.2);
  });

  it.each([
    ['any', [0.3, 1, -0.2, 0, 0.1, 0, 0.5, 0, 0.4, 0, 1, 0, 0, 0, -0.2, 0.2, 0, 0, 0.5, 0.1]],
    ['a tinting', [0, 0, 0, 0, 0.3, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 2, 0, 0, 0, 0.25, 0]],
  ])('apply %s colour matrix in linear light', async (_, matrix) => {
    const expected = (x, y) => {
      const color = [...straight(recolor(at(x, y), toLinear)), 1];
      return recolor(premultiply(clamped([0, 5, 10, 15].map((row) => dot(color, matrix.slice(row))))), toSrgb);
    };
    expect(await error(colorMatrix(matrix, { colorSpace: 'linear' }), expected)).toBeLessThan(0.3);
  });

  it('chain, each on the result of the one before', async () => {
    const filter = chainFilters(invert(), hueRotate(2 * Math.PI), dropShadow({ dx: 2, sigma: 1.2, color: '#00f' }));
    const shadow = gaussian((x, y) => premultiply([0, 0, 1, at(x - 2, y)[3]]), [1.2, 1.2], AROUND);
    const expected = (x, y) =>
      composite(
        shadow(x, y),
        recolor(at(x, y), (value) => 1 - value),
      );
    expect(await error(filter, expected)).toBeLessThan(0.5);
  });

  it('transfer each channel by its own function', async () => {
    const transfer = {
      kind: 'transfer',
      red: { kind: 'table', values: [1, 0, 1] },
      green: { kind: 'discrete', values: [0.2, 0.9] },
      blue: { kind: 'gamma', amplitude: 1.5, exponent: 2.5, offset: 0.1 },
      alpha: { kind: 'linear', slope: 0.5, intercept: 0.25 },
    };
    const expected = (x, y) => {
      const [r, g, b, a] = straight(at(x, y));
      return premultiply(clamped([Math.abs(2 * r - 1), g < 0.5 ? 0.2 : 0.9, 1.5 * b ** 2.5 + 0.1, a / 2 + 0.25]));
    };
    expect(await error([transfer], expected)).toBeLessThan(0.1);
  });

  it.each([
    ['dilate', [6, 2], Math.max],
    ['dilate', [0, 15], Math.max],
    ['erode', [2, 1], Math.min],
  ])('%s by %j', async (operator, radius, pick) => {
    const source = patches(SOURCE.box, 8, operator === 'erode' ? 6 : 1);
    const window = [...pixelsOf([-radius[0], -radius[1], radius[0] + 1, radius[1] + 1])];
    const expected = (x, y) => CLEAR.map((_, c) => pick(...window.map(([dx, dy]) => source.at(x + dx, y + dy)[c])));
    expect(await error([{ kind: 'morphology', operator, radius }], expected, source)).toBeLessThan(0.01);
  });

  it("tile their input's region", async () => {
    const cell = { kind: 'offset', dx: 0, dy: 0, region: [4, 0, 15, 7] };
    const expected = (x, y) => at(4 + ((x - 4 + 110) % 11), (y + 70) % 7);
    expect(await error([cell, { kind: 'tile' }], expected)).toBeLessThan(0.01);
  });

  it('displace by the straight channels of a map', async () => {
    const map = { kind: 'flood', color: [0.2, 0, 1, 0.7] };
    const displace = { kind: 'displacement', input: 'source', map: 0, scale: [10, -20], channels: ['red', 'alpha'] };
    expect(await error([map, displace], (x, y) => at(x - 3, y - 4))).toBeLessThan(0.01);
  });

  // Every one of the specification's kernels, at edges and corners too, finds twice the slope of a plane.
  const ramp = image([0, 0, 30, 20], (x, y) => [0, 0, 0, 0.02 * x + 0.01 * y]);
  const normal = unit([-10 * 0.04, -10 * 0.02, 1]);
  const towards = (x, y) => unit([12 - x - 0.5, 5 - y - 0.5, 25 - 10 * ramp.at(x, y)[3]]);
  const lights = {
    distant: [{ azimuth: Math.PI, elevation: Math.PI / 6 }, () => [-Math.sqrt(3) / 2, 0, 0.5], () => 1],
    point: [{ position: [12, 5, 25] }, towards, () => 1],
    spot: [{ position: [12, 5, 25], pointsAt: [12, 5, 0], exponent: 6 }, towards, (toLight) => toLight[2] ** 6],
  };
  it.each(Object.keys(lights))('light a slope from a %s light, diffusely and specularly', async (kind) => {
    const [light, toLightAt, strength] = lights[kind];
    const lighting = {
      kind: 'lighting',
      light: { kind, ...light },
      color: [1, 0.5, 0, 1],
      surfaceScale: 10,
      reflectance: 0.9,
    };
    const lit = (shade) => (x, y) =>
      inside(ramp.box, x, y) ? shade(toLightAt(x, y), 0.9 * strength(toLightAt(x, y))) : CLEAR;
    const diffuse = lit((toLight, power) => [...[1, 0.5, 0].map((c) => c * power * dot(normal, toLight)), 1]);
    const specular = lit(([x, y, z], power) =>
      [1, 0.5, 0, 1].map((c) => c * power * dot(normal, unit([x, y, z + 1])) ** 4),
    );
    expect(await error([lighting], diffuse, ramp)).toBeLessThan(0.3);
    expect(await error([{ ...lighting, shininess: 4 }], specular, ramp)).toBeLessThan(0.3);
  });

  const noise = (options, toPixels?) => {
    const primitive = { kind: 'turbulence', frequency: [0.11, 0.07], octaves: 3, fractal: true, ...options };
    return runFilter(context.backend, { primitives: [primitive] }, SOURCE, [0, 0, 60, 40], toPixels);
  };

  it('make noise that depends on its seed, and moves with the layer', async () => {
    const box = [0, 0, 50, 30];
    const [first, other, shifted] = [await noise({}), await noise({ seed: 2 }), await noise({}, [1, 0, 0, 1, 7, 3])];
    expect(levelsApart(first, other.at, box)).toBeGreaterThan(50);
    expect(levelsApart(first, (x, y) => shifted.at(x + 7, y + 3), box)).toBeLessThan(0.1);
  });

  it('stitch noise so that its opposite edges meet', async () => {
    const jump = async (stitch) => {
      const tile = await noise({ stitch, octaves: 2, frequency: [0.04, 0.06], region: [0, 0, 60, 40] });
      return Math.max(
        levelsApart(tile, (_, y) => tile.at(59, y), [0, 0, 1, 40]),
        levelsApart(tile, (x) => tile.at(x, 39), [0, 0, 60, 1]),
      );
    };
    expect(await jump(true)).toBeLessThan((await jump(false)) / 3);
  });
});
