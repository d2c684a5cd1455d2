import { expect, test } from 'vitest';

import { addHistogram, Compute, Graph } from '../../src/compute/index.ts';
import { expectSameNumbers, randomWords } from '../support/arrays.ts';
import { describeBackends } from '../support/backends.ts';
import { seeded } from '../support/random.ts';

function byLoop(samples, bins, [low, high], weights?) {
  const result = { counts: new Uint32Array(bins), values: new Float64Array(bins), below: 0, above: 0, nan: 0 };
  samples.forEach((sample, index) => {
    if (Number.isNaN(sample)) result.nan++;
    else if (sample < low) result.below++;
    else if (sample > high) result.above++;
    else {
      let bin = bins - 1;
      while (sample < low + ((high - low) * bin) / bins) bin--;
      result.counts[bin]++;
      result.values[bin] += weights?.[index] ?? 1;
    }
  });
  return result;
}

async function expectCounts(compute, samples, bins, range) {
  const { counts, below, above, nan } = await compute.histogram(samples, { bins, range });
  const expected = byLoop(samples, bins, range);
  expectSameNumbers(counts, expected.counts);
  expect([below, above, nan]).toEqual([expected.below, expected.above, expected.nan]);
}

function neighbours(value) {
  const [bits] = new BigInt64Array(Float64Array.of(value).buffer);
  return [...new Float64Array(BigInt64Array.of(bits - 1n, bits, bits + 1n).buffer)];
}

/** Numbers on both sides of where f32 stops telling them from `value`. */
const nearby = (value) =>
  [-16, -18, -20, -22, -24].flatMap((power) => [1, -1].map((side) => value * (1 + side * 2 ** power)));

const ODD_VALUES = [NaN, Infinity, -Infinity, 0, -0, 5e-324, -5e-324, 1e-42, -1e-42, 1e308, -1e308];

describeBackends(
  'histogram at each workgroup size',
  (context) => {
    test('counts match a loop', async () => {
      using compute = await Compute.create(context);
      const random = seeded(1);
      const samples = Float32Array.from({ length: 5000 }, () => random() * 12 - 6);
      for (const bins of [1, 7, 1500]) await expectCounts(compute, samples, bins, [-5, 5]);
    });
  },
  { sweep: true },
);

describeBackends('histogram', (context) => {
  test('samples on and beside each edge fall where they do in doubles', async () => {
    using compute = await Compute.create(context);
    for (const range of [
      [0, 1],
      [-0.3, 0],
      [1000, 1000.7],
      [-1e-41, 1e-41],
      [1.7e12, 1.7e12 + 0.01],
      [-1e300, 1e300],
    ]) {
      const edges = Array.from({ length: 31 }, (_, index) => range[0] + ((range[1] - range[0]) * index) / 30);
      const samples = [...edges.flatMap(neighbours), ...edges.flatMap(nearby), ...ODD_VALUES];
      await expectCounts(compute, Float64Array.from(samples), 30, range);
      await expectCounts(compute, Float32Array.from(samples), 30, range);
    }
  });

  test('integers and plain arrays are counted exactly', async () => {
    using compute = await Compute.create(context);
    const words = Uint32Array.of(0, 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32 - 2, ...randomWords(seeded(2), 2000));
    await expectCounts(compute, words, 100, [1, 2 ** 32 - 2]);
    await expectCounts(compute, new Int32Array(words), 100, [-(2 ** 31), 2 ** 30]);
    await expectCounts(compute, new Uint8Array(words), 256, [0, 256]);
    for (const range of [
      [-2.5, 2 ** 32 - 1],
      [2 ** 32 - 3, 2 ** 32 + 3],
      [-1e12, 1e12],
      [-9, -2],
    ]) {
      await expectCounts(compute, words, 6, range);
      await expectCounts(compute, new Int32Array(words), 6, range);
    }
    await expectCounts(compute, [0.1, 0.2, 0.3], 3, [0.1, 0.3]);
    await expectCounts(compute, [], 3, [0, 1]);
  });

  test('20 million samples in one bin are all counted', async () => {
    using compute = await Compute.create(context);
    const { counts, total } = await compute.histogram(new Float32Array(20_000_001).fill(0.6), {
      bins: 4,
      range: [0, 1],
    });
    expect([...counts, total]).toEqual([0, 0, 20_000_001, 0, 20_000_001]);
  });

  test.each([Float32Array, Float64Array])('%o weights are within the stated bound, in any order', async (type) => {
    using compute = await Compute.create(context);
    const random = seeded(3);
    const samples = Float64Array.from({ length: 9000 }, () => random() * 1.2);
    for (const [bins, scale] of [
      [5, 1e6],
      [1100, 1e-30],
    ]) {
      const weights = type.from(samples, () => (random() - 0.3) * scale * 2 ** (-40 * random() ** 4));
      const options = { bins, range: [0, 1] as const };
      const histogram = await compute.histogram(samples, { ...options, weights });
      expect(histogram.weightUnit).toBeLessThanOrEqual(samples.length * scale * 2 ** -61);
      byLoop(samples, bins, options.range, weights).values.forEach((sum, bin) => {
        const count = histogram.counts[bin];
        const loopError = count * scale * Number.EPSILON * Math.sqrt(count);
        expect(Math.abs(histogram.values[bin] - sum)).toBeLessThanOrEqual(
          (count * histogram.weightUnit) / 2 + loopError,
        );
      });
      const reversed = await compute.histogram(samples.toReversed(), { ...options, weights: weights.toReversed() });
      expect(reversed).toEqual(histogram);
    }
  });

  test('the density integrates to 1 over a range that is found from the finite samples', async () => {
    using compute = await Compute.create(context);
    const histogram = await compute.histogram([2, 3, 6, Infinity, NaN], { bins: 2, weights: [1, 2, 5, 100, 100] });
    expect(histogram).toMatchObject({ total: 8, above: 1, nan: 1, edges: Float64Array.of(2, 4, 6) });
    expect([...histogram.density]).toEqual([3 / 16, 5 / 16]);
    expect((await compute.histogram([7, 7], { bins: 1 })).edges).toEqual(Float64Array.of(6.5, 7.5));
  });

  test('bad weights, ranges and bins are refused', async () => {
    using compute = await Compute.create(context);
    await expect(compute.histogram([1], { weights: [NaN] })).rejects.toThrow('Weights must be finite');
    await expect(compute.histogram([1], { range: [1, 1] })).rejects.toThrow('must be finite and rise');
    await expect(compute.histogram([1], { bins: 0 })).rejects.toThrow('bins, not 0');

    const graph = new Graph();
    const numbers = { buffer: graph.upload('numbers', Float32Array.of(1, -3, NaN)), format: 'f32' } as const;
    const pending = addHistogram(
      graph,
      { samples: numbers, weights: numbers, count: 3 },
      { bins: 1, range: [0, 1], maxWeight: 2 },
    );
    const read = graph.read(pending.slots);
    const bytes = (await compute.run(graph)).get(read);
    expect(() => pending.decode(bytes)).toThrow('2 weights are NaN, or larger than maxWeight');
  });
});
