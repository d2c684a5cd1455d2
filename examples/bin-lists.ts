// Reads the lists of the binning pass from a pass of your own, without bringing them back from the GPU. For each bin,
// this finds how many draws it holds and which of them is on top.
//
//   npx tsx examples/bin-lists.ts
import { Scene } from 'tilewright';
import { Binner } from 'tilewright/binning';
import { Compute, defineKernel, Graph } from 'tilewright/compute';

const summarize = defineKernel({
  name: 'summarize bins',
  bindings: { partitions: 'uniform', headers: 'read', entries: 'read', summaries: 'write' },
  workgroupSize: 64,
  source: /* wgsl */ `
    struct BinHeader { count: u32, offset: u32 }
    struct Summary { draws: u32, topmost: u32 }

    /// The low bits of an entry are its draw.
    const ENTRY_DRAW_BITS = 0xffffffu;

    @group(0) @binding(0) var<uniform> partitions: u32;
    @group(0) @binding(1) var<storage, read> headers: array<BinHeader>;
    @group(0) @binding(2) var<storage, read> entries: array<u32>;
    @group(0) @binding(3) var<storage, read_write> summaries: array<Summary>;

    /// One workgroup takes one bin, whose list is in a chunk for each partition of 256 draws.
    @compute @workgroup_size(WG)
    fn main(@builtin(workgroup_id) bin: vec3u, @builtin(local_invocation_index) lane: u32) {
      var draws = 0u;
      var topmost = 0u;
      for (var chunk = lane; chunk < partitions; chunk += WG) {
        let header = headers[bin.x * partitions + chunk];
        draws += header.count;
        if header.count > 0u {
          topmost = entries[header.offset + header.count - 1u] & ENTRY_DRAW_BITS;
        }
      }
      let summary = Summary(workgroup_sum(draws, lane), workgroup_max(topmost, lane));
      if lane == 0u {
        summaries[bin.x] = summary;
      }
    }`,
});

const scene = new Scene();
for (let dot = 0; dot < 10_000; dot++) {
  const [radius, angle] = [5 * Math.sqrt(dot), 2.4 * dot];
  scene.fillCircle(384 + radius * Math.cos(angle), 256 + radius * Math.sin(angle), 3, 'teal');
}

const compute = await Compute.create({ backend: 'gpu' });
const binner = await Binner.create({ backend: compute.backend });
const bins = await binner.binOnDevice(scene, { width: 768, height: 512 });

const graph = new Graph();
const summaries = graph.buffer('summaries', bins.columns * bins.rows * 8);
const bindings = {
  partitions: Uint32Array.of(bins.partitions),
  headers: graph.import('bin headers', compute.wrap(bins.headers)),
  entries: graph.import('bin entries', compute.wrap(bins.entries)),
  summaries,
};
graph.pass(summarize, bindings, bins.columns * bins.rows);
const read = graph.read(summaries);
const words = new Uint32Array((await compute.run(graph)).get(read));

for (let bin = 0; bin < bins.columns * bins.rows; bin++) {
  const place = `${bin % bins.columns}, ${Math.floor(bin / bins.columns)}`;
  console.log(`bin ${place}: ${words[2 * bin]} draws, with draw ${words[2 * bin + 1]} on top`);
}
console.log(graph.diagram());

bins.destroy();
binner.dispose();
compute.dispose();
