// The second pass of a scan: the prefix sums of each span, starting from the sum of the spans before it.

import constants::{INCLUSIVE, WG};
import package::compute::collectives::workgroup_prefix_sum;
import package::compute::spans::{load_quad, quad_places, quad_sum, span_end, span_start, tally_before};

/// What every sum starts from.
@group(0) @binding(3) var<uniform> initial: u32;
@group(0) @binding(4) var<storage, read_write> sums: array<vec4u>;
@group(0) @binding(5) var<storage, read_write> total: u32;

/// Stores a quad of sums, and leaves what follows the last one as it was.
fn store_quad(index: u32, quad: vec4u) {
  let places = quad_places(index);
  if places.w {
    sums[index] = quad;
  } else if places.x {
    sums[index] = select(sums[index], quad, places);
  }
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  var carry = initial + tally_before(group.x, lane).sum;
  let end = span_end(group.x);
  for (var first = span_start(group.x); first < end; first += WG) {
    let quad = load_quad(first + lane);
    let prefix = workgroup_prefix_sum(quad_sum(quad), lane);
    let before = vec4u(carry + prefix.before) + vec4u(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
    store_quad(first + lane, select(before, before + quad, INCLUSIVE));
    carry += prefix.total;
  }
  if group.x == groups.x - 1u && lane == 0u {
    total = carry;
  }
}
