import { expect, test } from 'vitest';

import { addCompaction, addScan, addWeightedCompaction, Compute, Graph } from '../../src/compute/index.ts';
import { expectSameNumbers, randomWords } from '../support/arrays.ts';
import { describeBackends } from '../support/backends.ts';
import { seeded } from '../support/random.ts';

/** Around the ends of a quad, of a workgroup's round and of a span. */
const LENGTHS = [0, 1, 3, 4, 5, 255, 256, 257, 1023, 1024, 1025, 2047, 2048, 2049, 4097, 20_001];

function scanByLoop(values, inclusive = false) {
  const sums = new values.constructor(values.length + 1);
  for (let index = 0; index < values.length; index++) sums[index + 1] = sums[index] + values[index];
  return { sums: inclusive ? sums.subarray(1) : sums.subarray(0, -1), total: sums[values.length] };
}

async function expectScan(compute, values, inclusive = false) {
  const { sums, total } = await compute.scan(values, { inclusive });
  const expected = scanByLoop(values, inclusive);
  expectSameNumbers(sums, expected.sums);
  expect(total).toBe(expected.total);
}

function sparseWords(length, share) {
  const random = seeded(length);
  return randomWords(random, length).map((word) => (random() < share ? word : 0));
}

describeBackends(
  'scan and compaction across block boundaries',
  (context) => {
    test('a scan matches a loop', async () => {
      using compute = await Compute.create(context);
      for (const length of LENGTHS) await expectScan(compute, randomWords(seeded(length), length));
    });

    test('a weighted compaction lists each index that has weight, with the weight before it', async () => {
      using compute = await Compute.create(context);
      for (const [index, length] of LENGTHS.entries()) {
        const weights = sparseWords(length, [0.5, 1, 0.02, 0][index % 4]);
        const graph = new Graph();
        // What lies past the count must not be taken for weights.
        const padded = new Uint32Array(length + 8).fill(7);
        padded.set(weights);
        const { kept, totals } = addWeightedCompaction(graph, graph.upload('weights', padded), length);
        const reads = [graph.read(kept), graph.read(totals)];
        const result = await compute.run(graph);

        const { sums, total } = scanByLoop(weights);
        const expected = [...weights.keys()].filter((at) => weights[at]).flatMap((at) => [at, sums[at]]);
        expect([...new Uint32Array(result.get(reads[1]))]).toEqual([expected.length / 2, total]);
        expectSameNumbers(new Uint32Array(result.get(reads[0]), 0, expected.length), expected);
      }
    });
  },
  { sweep: true },
);

describeBackends('scan and compaction', (context) => {
  test('an inclusive scan of signed values matches a loop', async () => {
    using compute = await Compute.create(context);
    for (const length of LENGTHS) await expectScan(compute, new Int32Array(randomWords(seeded(length), length)), true);
  });

  test('a scan starts from its initial value', async () => {
    using compute = await Compute.create(context);
    expect(await compute.scan(Int32Array.of(3, 1), { initial: -5 })).toEqual({
      sums: Int32Array.of(-5, -2),
      total: -1,
    });
  });

  test('values are kept by their flags, or by their own bits', async () => {
    using compute = await Compute.create(context);
    for (const length of LENGTHS) {
      const values = Float32Array.from({ length }, seeded(length));
      const flags = sparseWords(length, 0.4);
      expectSameNumbers(
        await compute.compact(values, flags),
        values.filter((_, index) => flags[index]),
      );
      expectSameNumbers(await compute.compact(flags), flags.filter(Boolean));
    }
    expect(await compute.compact(Int32Array.of(1, -2, 3), [0.5, 0, 256])).toEqual(Int32Array.of(1, 3));
  });

  test("a caller's buffers of any length are used in place, and what follows the values is left alone", async () => {
    using compute = await Compute.create(context);
    for (const words of [6, 8]) {
      const [input, sums, kept] = ['input', 'sums', 'kept'].map((label) =>
        context.backend.createBuffer(label, words * 4),
      );
      for (const buffer of [input, sums, kept]) context.backend.write(buffer, 0, Uint32Array.of(1, 0, 3, 4, 5, 99));
      const graph = new Graph();
      const [values, ...outputs] = [input, sums, kept].map((buffer) => graph.import('own', buffer));
      addScan(graph, values, 5, { into: outputs[0] });
      addCompaction(graph, values, values, 5, { into: outputs[1] });
      addScan(graph, values, 5, { into: values, inclusive: true });
      const reads = [...outputs, values].map((buffer) => graph.read(buffer, 0, 24));
      const result = await compute.run(graph);
      expect(reads.map((read) => [...new Uint32Array(result.get(read))])).toEqual([
        [0, 1, 1, 4, 8, 99],
        [1, 3, 4, 5, 5, 99],
        [1, 1, 4, 8, 13, 99],
      ]);
    }
  });

  test('arrays of other types and lengths are refused', async () => {
    using compute = await Compute.create(context);
    await expect(compute.scan(Float32Array.of(1) as never)).rejects.toThrow(
      'scan takes one of Uint32Array, Int32Array',
    );
    await expect(compute.compact(Uint32Array.of(1, 2), [1])).rejects.toThrow('1 flags for 2 values');
    const graph = new Graph();
    expect(() => addScan(graph, graph.buffer('short', 8), 3)).toThrow('"short" of 8 bytes does not hold 3 values');
  });

  test('an array longer than a batch is scanned and compacted as one', async () => {
    using compute = await Compute.create(context);
    const values = sparseWords(2 ** 21 + 5000, 0.01);
    await expectScan(compute, values);
    expectSameNumbers(
      await compute.compact(values),
      values.filter((value) => value !== 0),
    );
  });
});
