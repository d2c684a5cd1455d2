// The first pass of a scan or a compaction: the tally of each span.

import constants::WG;
import package::compute::collectives::workgroup_sum;
import package::compute::spans::{Tally, load_quad, quad_kept, quad_sum, span_end, span_start};

@group(0) @binding(3) var<storage, read_write> tallies: array<Tally>;

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  var kept = vec4u(0u);
  var sum = vec4u(0u);
  let end = span_end(group.x);
  for (var index = span_start(group.x) + lane; index < end; index += WG) {
    let quad = load_quad(index);
    kept += quad_kept(quad);
    sum += quad;
  }
  let tally = Tally(workgroup_sum(quad_sum(kept), lane), workgroup_sum(quad_sum(sum), lane));
  if lane == 0u {
    tallies[group.x] = tally;
  }
}
