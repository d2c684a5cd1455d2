import { expect, test } from 'vitest';

import { Compute, Graph } from '../../src/compute/index.ts';
import { kernel, Results } from '../generated/collectives.ts';
import { randomWords } from '../support/arrays.ts';
import { describeBackends } from '../support/backends.ts';
import { seeded } from '../support/random.ts';

const sum = (values) => values.reduce((a, b) => (a + b) >>> 0, 0);
const product = (values) => values.reduce((a, b) => Math.imul(a, b) >>> 0, 1);
const odd = (value) => value % 2 === 1;

function byLoop(values: number[], lane: number) {
  const from = (source) => values[source] ?? values[lane];
  const ballot = new Uint32Array(8);
  values.forEach((value, index) => (ballot[index >> 5] |= (value & 1) << index));
  return Results.pack({
    sum: sum(values),
    product: product(values),
    least: Math.min(...values),
    most: Math.max(...values),
    least_i32: Math.min(...values.map((value) => value | 0)),
    most_i32: Math.max(...values.map((value) => value | 0)),
    bits_and: values.reduce((a, b) => a & b),
    bits_or: values.reduce((a, b) => a | b),
    bits_xor: values.reduce((a, b) => a ^ b),
    any_odd: Number(values.some(odd)),
    all_odd: Number(values.every(odd)),
    sum_before: sum(values.slice(0, lane)),
    sum_total: sum(values),
    product_before: product(values.slice(0, lane)),
    product_total: product(values),
    last: values.at(-1),
    odd_low: ballot.subarray(0, 4),
    odd_high: ballot.subarray(4),
    shuffled: from(values[lane] % 300),
    shuffled_xor: from(lane ^ 3),
    shuffled_up: from(lane - 2),
    shuffled_down: from(lane + 35),
  });
}

describeBackends(
  'workgroup collectives',
  (context) => {
    test('give what a loop over the lanes gives', async () => {
      const size = context.workgroupSize ?? kernel.workgroupSize;
      const words = () => [...randomWords(random, size)];
      const random = seeded(size);
      const groups = [
        words(),
        // Only odd factors keep a wrapping product from falling to 0.
        words().map((word) => (word | 0xf0f00001) >>> 0),
        words().map((word) => word & 0x0ff0),
        words().map((_, lane) => Number(lane === size - 1)),
      ];
      const graph = new Graph();
      const results = graph.buffer('results', groups.length * size * Results.bytes);
      graph.pass(kernel, { values: graph.upload('values', Uint32Array.from(groups.flat())), results }, groups.length);
      const read = graph.read(results);

      using compute = await Compute.create(context);
      const actual = new Uint32Array((await compute.run(graph)).get(read));
      const expected = groups.flatMap((values) => values.map((_, lane) => byLoop(values, lane)));
      expected.forEach((lane, index) => {
        expect(actual.subarray(index * Results.words, (index + 1) * Results.words).join(), `invocation ${index}`).toBe(
          lane.join(),
        );
      });
    });
  },
  { sweep: true },
);
