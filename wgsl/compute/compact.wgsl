// The second pass of a compaction: lists the values that are not zero, in order, each with the sum of those before it.

import constants::WG;
import package::compute::collectives::workgroup_prefix_sum;
import package::compute::spans::{Tally, load_quad, quad_kept, quad_sum, span_end, span_start, tally_before};

/// The index of each kept value, and the sum of the values before it.
@group(0) @binding(3) var<storage, read_write> kept: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> totals: Tally;

/// Lists the value at `index` if it is kept, and moves the tally past it.
fn keep(before: Tally, index: u32, value: u32) -> Tally {
  if value != 0u {
    kept[before.kept] = vec2u(index, before.sum);
  }
  return Tally(before.kept + min(value, 1u), before.sum + value);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  var carry = tally_before(group.x, lane);
  let end = span_end(group.x);
  for (var first = span_start(group.x); first < end; first += WG) {
    let quad = load_quad(first + lane);
    let places = workgroup_prefix_sum(quad_sum(quad_kept(quad)), lane);
    let sums = workgroup_prefix_sum(quad_sum(quad), lane);
    let index = (first + lane) * 4u;
    var tally = Tally(carry.kept + places.before, carry.sum + sums.before);
    tally = keep(tally, index, quad.x);
    tally = keep(tally, index + 1u, quad.y);
    tally = keep(tally, index + 2u, quad.z);
    tally = keep(tally, index + 3u, quad.w);
    carry = Tally(carry.kept + places.total, carry.sum + sums.total);
  }
  if group.x == groups.x - 1u && lane == 0u {
    totals = carry;
  }
}
