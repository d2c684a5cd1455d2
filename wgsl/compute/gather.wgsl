// The last pass of a compaction of values: fetches the value at each kept index.

import constants::WG;
import package::compute::spans::Tally;

@group(0) @binding(0) var<storage, read> values: array<u32>;
@group(0) @binding(1) var<storage, read> kept: array<vec2u>;
@group(0) @binding(2) var<storage, read> totals: Tally;
@group(0) @binding(3) var<storage, read_write> gathered: array<u32>;

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let share = (totals.kept + groups.x - 1u) / groups.x;
  let end = min((group.x + 1u) * share, totals.kept);
  for (var place = group.x * share + lane; place < end; place += WG) {
    gathered[place] = values[kept[place].x];
  }
}
