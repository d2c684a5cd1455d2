// The collectives take a subgroup to be a full run of consecutive lanes. Drivers do divide a one-dimensional workgroup
// so, but no specification promises it, and a device that did otherwise would draw wrong pictures. So each is asked.
import type { Backend } from '../backend.ts';
import type { Kernel } from '../kernel.ts';

const PROBE: Kernel = {
  name: 'subgroup layout',
  bindings: [{ name: 'strays', access: 'write' }],
  workgroupSize: 128,
  source: ({ workgroupSize }) => /* wgsl */ `
    enable subgroups;

    @group(0) @binding(0) var<storage, read_write> strays: atomic<u32>;

    @compute @workgroup_size(${workgroupSize})
    fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_size) size: u32) {
      let place = vec3u(subgroupAdd(1u), subgroupMin(lane), subgroupExclusiveAdd(1u));
      if any(place != vec3u(size, lane - lane % size, lane % size)) {
        atomicAdd(&strays, 1u);
      }
    }`,
};

/** Whether the subgroup form of the collectives is right on a back end whose device has subgroups. */
export async function hasOrderedSubgroups(backend: Backend): Promise<boolean> {
  const buffer = backend.createBuffer('strays', 4);
  const range = { buffer, byteOffset: 0, bytes: 4 };
  const { reads } = await backend.run(
    [
      { kind: 'clear', range },
      { kind: 'dispatch', label: PROBE.name, kernel: PROBE, bindings: [buffer], workgroups: [1, 1, 1] },
    ],
    { reads: [range] },
  );
  buffer.destroy();
  return new Uint32Array(reads[0])[0] === 0;
}
