import { describe, expect, it } from 'vitest';

import { planFilter } from '../../src/filters/index.ts';
import { EVERYWHERE, inflate, intersect, isEmpty } from '../../src/geometry/box.ts';
import { IDENTITY } from '../../src/geometry/transform.ts';
import { LimitError } from '../../src/host/errors.ts';
import {
  blur,
  chainFilters,
  colorMatrix,
  convolve,
  dropShadow,
  filterBounds,
  lensBlur,
  motionBlur,
  sepia,
} from '../../src/scene/filter.ts';
import { describeBackends } from '../support/backends.ts';
import { buildGraph, levelsApart, patches, runFilter, runFilters } from './harness.ts';

const SOURCE = patches([-20, -10, 70, 50], 4, 5);
const WHOLE = [-40, -30, 90, 70];

const only = (primitive) => ({ primitives: [primitive] });

/** Each takes the size of its effect. */
const FILTERS = {
  blur: (size) => blur(size),
  'mirrored blur': (size) => blur(size, { edge: 'mirror', colorSpace: 'linear' }),
  'wrapped blur': (size) => blur(size, { edge: 'wrap' }),
  shadow: (size) => chainFilters(dropShadow({ dx: size, dy: -size, sigma: size }), sepia()),
  lens: (size) => lensBlur(size, { sides: 5, method: 'fft' }),
  motion: (size) => motionBlur(size, { angle: 1 }),
  'long motion': (size) => motionBlur(size * 120, { angle: 2.1 }),
  dilate: (size) => only({ kind: 'morphology', operator: 'dilate', radius: [size, size] }),
  displace: (size) => only({ kind: 'displacement', map: 'source', scale: [size, size], channels: ['red', 'blue'] }),
  lighting: (size) =>
    only({ kind: 'lighting', light: { kind: 'point', position: [size, 0, size] }, surfaceScale: size }),
  noise: (size) => only({ kind: 'turbulence', frequency: [size / 100, 0.1], octaves: size, seed: size }),
};

describeBackends('filter plans', (context) => {
  it.each(Object.keys(FILTERS))('give the same %s in any window, alone or in a batch', async (name) => {
    const filter = FILTERS[name](7);
    const whole = await runFilter(context.backend, filter, SOURCE, WHOLE);
    const windows = [
      [-40, -30, -13, 1],
      [11, 17, 12, 18],
      [63, -30, 90, 70],
    ];
    const parts = await runFilters(
      context.backend,
      windows.map((wanted) => ({ filter, source: SOURCE, wanted })),
    );
    expect(parts.map((part, index) => levelsApart(part, whole.at, windows[index]))).toEqual([0, 0, 0]);
    const allowed = intersect(whole.box, inflate(filterBounds(filter, SOURCE.box), 1));
    expect(allowed).toEqual(whole.box);
  });

  it.each(Object.keys(FILTERS))('finish or refuse a %s whose size is huge or not a number', async (name) => {
    for (const size of [1e5, 1e30, Infinity, -Infinity, NaN]) {
      const outcome = await runFilter(context.backend, FILTERS[name](size), SOURCE, [0, 0, 9, 9]).catch(
        (error) => error,
      );
      if (outcome instanceof Error) expect(outcome).toBeInstanceOf(LimitError);
      else expect(isEmpty(outcome.box) || outcome.box.every((edge) => edge >= 0 && edge <= 9)).toBe(true);
    }
  });
});

describeBackends('kept filter plans', (context) => {
  const region = [-15.3, -6.6, 66.2, 45.5];
  it.each(Object.keys(FILTERS))('give the same %s as new ones while the layer moves', async (name) => {
    const filter = { ...FILTERS[name](4), region };
    const jobs = [0, 0, 0.1, 0.45, 0.1].map((move) => ({
      source: SOURCE,
      wanted: WHOLE,
      toPixels: [1, 0, 0, 1, move, move],
    }));
    const results = await runFilters(context.backend, [
      ...jobs.map((job) => ({ ...job, filter })),
      ...jobs.map((job) => ({ ...job, filter: { ...filter } })),
    ]);
    const apart = jobs.map((_, index) => levelsApart(results[index], results[jobs.length + index].at, WHOLE));
    expect(apart).toEqual([0, 0, 0, 0, 0]);
  });
});

describe('planFilter', () => {
  const plan = (filter, content = SOURCE.box, wanted = WHOLE, limit?) =>
    planFilter(filter, IDENTITY, content, wanted, limit);

  it('asks for no more of the source than can reach what is wanted', () => {
    expect(plan(blur(2), EVERYWHERE, [0, 0, 10, 10]).inputs).toEqual([[-6, -6, 16, 16]]);
    expect(plan(dropShadow({ dx: 30, shadowOnly: true }), EVERYWHERE, [0, 0, 10, 10]).inputs).toEqual([
      [-30, 0, -20, 10],
    ]);
    expect(isEmpty(plan(only({ kind: 'flood', color: 'red' })).inputs[0])).toBe(true);
  });

  it('plans a small layer again when it is scaled, but not when it has only moved', () => {
    const filter = dropShadow({ dy: 4, sigma: 5 });
    const at = (scale, x) => planFilter(filter, [scale, 0, 0, scale, x, 0], [x, 0, x + 90, 60], [0, 0, 999, 999]);
    const [, second, moved, scaled] = [at(1, 100), at(1, 100), at(1, 107), at(2, 107)];
    expect(moved.program).toBe(second.program);
    expect(moved.output[0] - second.output[0]).toBe(7);
    expect(scaled.program).not.toBe(second.program);
  });

  it('does no more work for a wider blur', () => {
    const box = [0, 0, 2048, 2048];
    expect(plan(blur(200), box, box).work).toBeLessThan(plan(blur(10), box, box).work);
    const motion = (length) => plan(motionBlur(length, { angle: 0.5 }), box, box).work;
    expect(motion(4000)).toBeLessThan(motion(500));
    expect(plan(lensBlur(1000), box, box).work).toBeLessThan(plan(lensBlur(100), box, box).work);
  });

  it('dispatches as often for a hundred shadows as for one', () => {
    const dispatches = (count) => {
      const job = (_, index) => ({
        filter: dropShadow({ sigma: 4 + index / 10 }),
        source: SOURCE,
        wanted: [0, 0, 4, 4],
      });
      return buildGraph(Array.from({ length: count }, job)).graph.steps.length;
    };
    expect(dispatches(100)).toBe(dispatches(1));
  });

  it('uses memory again along a chain', () => {
    const bytes = (length) => {
      const filter = chainFilters(...Array.from({ length }, () => sepia(0.1)));
      return buildGraph([{ filter, source: SOURCE, wanted: WHOLE }]).buffer.bytes;
    };
    expect(bytes(40)).toBe(bytes(2));
  });

  it('takes work up to the limit, and refuses more', () => {
    const { work } = plan(blur(5));
    expect(plan(blur(5), SOURCE.box, WHOLE, work).work).toBe(work);
    expect(() => plan(blur(5), SOURCE.box, WHOLE, work - 1)).toThrow(/raise limits.filterPixels/);
  });

  it.each([
    [only({ kind: 'offset', dx: 0, dy: 0, input: 0 }), /primitive 0 \(offset\) reads 0/],
    [only({ kind: 'sharpen' }), /"sharpen" is not a kind/],
    [only({ kind: 'composite', backdrop: 'source', blend: 'add' }), /blend is "add", but must be one of normal/],
    [blur(1, { edge: 'clamp' }), /edge is "clamp", but must be one of none/],
    [colorMatrix([1, 2, 3]), /20 numbers, not 3/],
    [convolve({ width: 2, height: 2, weights: [1] }), /2 × 2 cannot have 1 weights/],
    [convolve({ width: 1, height: 1, weights: [1], center: [1, 0] }), /centre \(1, 0\)/],
    [convolve({ width: 1, height: 1, weights: [NaN] }), /finite/],
  ])('says what is wrong with a bad filter: %#', (filter, message) => {
    expect(() => plan(filter)).toThrow(message);
  });
});

it('a negative radius dilates by nothing, and does not shrink the bounds', () => {
  const filter = { primitives: [{ kind: 'morphology', operator: 'dilate', radius: [-10, 2] }] };
  expect(filterBounds(filter, [0, 0, 40, 4])).toEqual([0, -2, 40, 6]);
});
