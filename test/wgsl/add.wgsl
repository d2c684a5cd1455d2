// Adds a number to each word. One workgroup takes one word, so that tests can ask for very many workgroups.

import constants::WG;
import package::compute::dispatch::group_index;

struct AddParams {
  count: u32,
  amount: u32,
}

@group(0) @binding(0) var<uniform> params: AddParams;
@group(0) @binding(1) var<storage, read> input: array<u32>;
@group(0) @binding(2) var<storage, read_write> output: array<u32>;

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let index = group_index(group, groups);
  if index < params.count && lane == 0u {
    output[index] = input[index] + params.amount;
  }
}
