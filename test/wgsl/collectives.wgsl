// Applies every collective to the values of a workgroup, one after another, so that each meets what the last left.

import constants::WG;
import package::compute::collectives::{
  workgroup_all, workgroup_and, workgroup_any, workgroup_ballot, workgroup_broadcast, workgroup_max,
  workgroup_max_i32, workgroup_min, workgroup_min_i32, workgroup_or, workgroup_prefix_product, workgroup_prefix_sum,
  workgroup_product, workgroup_shuffle, workgroup_shuffle_down, workgroup_shuffle_up, workgroup_shuffle_xor,
  workgroup_sum, workgroup_xor,
};

struct Results {
  sum: u32,
  product: u32,
  least: u32,
  most: u32,
  least_i32: i32,
  most_i32: i32,
  bits_and: u32,
  bits_or: u32,
  bits_xor: u32,
  any_odd: u32,
  all_odd: u32,
  sum_before: u32,
  sum_total: u32,
  product_before: u32,
  product_total: u32,
  last: u32,
  odd_low: vec4u,
  odd_high: vec4u,
  shuffled: u32,
  shuffled_xor: u32,
  shuffled_up: u32,
  shuffled_down: u32,
}

@group(0) @binding(0) var<storage, read> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> results: array<Results>;

@compute @workgroup_size(WG)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let value = values[id.x];
  let odd = (value & 1u) != 0u;
  var result: Results;
  result.sum = workgroup_sum(value, lane);
  result.product = workgroup_product(value, lane);
  result.least = workgroup_min(value, lane);
  result.most = workgroup_max(value, lane);
  result.least_i32 = workgroup_min_i32(bitcast<i32>(value), lane);
  result.most_i32 = workgroup_max_i32(bitcast<i32>(value), lane);
  result.bits_and = workgroup_and(value, lane);
  result.bits_or = workgroup_or(value, lane);
  result.bits_xor = workgroup_xor(value, lane);
  result.any_odd = u32(workgroup_any(odd, lane));
  result.all_odd = u32(workgroup_all(odd, lane));
  let sums = workgroup_prefix_sum(value, lane);
  result.sum_before = sums.before;
  result.sum_total = sums.total;
  let products = workgroup_prefix_product(value, lane);
  result.product_before = products.before;
  result.product_total = products.total;
  result.last = workgroup_broadcast(value, WG - 1u, lane);
  let ballot = workgroup_ballot(odd, lane);
  result.odd_low = ballot.low;
  result.odd_high = ballot.high;
  result.shuffled = workgroup_shuffle(value, value % 300u, lane);
  result.shuffled_xor = workgroup_shuffle_xor(value, 3u, lane);
  result.shuffled_up = workgroup_shuffle_up(value, 2u, lane);
  result.shuffled_down = workgroup_shuffle_down(value, 35u, lane);
  results[id.x] = result;
}
