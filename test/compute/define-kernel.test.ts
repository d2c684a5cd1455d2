import { expect, test } from 'vitest';

import { addScan, Compute, defineKernel, Graph } from '../../src/compute/index.ts';
import { describeGpu } from '../support/backends.ts';

const shares = defineKernel({
  name: 'shares',
  bindings: { scale: 'uniform', values: 'read', results: 'write' },
  workgroupSize: 4,
  source: `
    @group(0) @binding(0) var<uniform> scale: u32;
    @group(0) @binding(1) var<storage, read> values: array<u32>;
    @group(0) @binding(2) var<storage, read_write> results: array<u32>;
    @compute @workgroup_size(WG) fn main(@builtin(local_invocation_index) lane: u32) {
      results[lane] = values[lane] * scale / workgroup_sum(values[lane], lane);
    }`,
});

for (const subgroups of [true, false]) {
  describeGpu(
    `a caller's own kernel, ${subgroups ? 'with' : 'without'} subgroups`,
    (context) => {
      test("runs between the library's passes, with the collectives", async () => {
        using compute = await Compute.create(context);
        const graph = new Graph();
        const { sums } = addScan(graph, graph.upload('ones', Uint32Array.of(1, 1, 1, 1)), 4, { inclusive: true });
        const results = graph.buffer('results', 16);
        graph.pass(shares, { scale: Uint32Array.of(100), values: sums, results }, 1);
        const read = graph.read(results);
        expect([...new Uint32Array((await compute.run(graph)).get(read))]).toEqual([10, 20, 30, 40]);
      });

      test('that does not compile is reported with its own line number, and later runs work', async () => {
        using compute = await Compute.create(context);
        const source = '@compute @workgroup_size(WG)\nfn main() {\n  let x = missing;\n}';
        const graph = new Graph();
        graph.pass(defineKernel({ name: 'broken', bindings: {}, source }), {}, 1);
        await expect(compute.run(graph)).rejects.toThrow(/"broken" did not compile: .*:3:11.*missing/s);
        expect((await compute.scan(Uint32Array.of(2, 3))).total).toBe(5);
      });
    },
    { subgroups },
  );
}

test("the CPU back end says that it cannot run a caller's kernel", async () => {
  using compute = await Compute.create({ backend: 'cpu' });
  const graph = new Graph();
  graph.pass(shares, { scale: Uint32Array.of(1), values: graph.buffer('in', 16), results: graph.buffer('out', 16) }, 1);
  await expect(compute.run(graph)).rejects.toThrow(/"shares".*GPU/);
});
