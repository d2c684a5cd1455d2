// Maps each straight channel through a function of its own.

import constants::WG;
import package::filters::image::{load, store_straight};
import package::filters::power::power;
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, table, tasks};
import package::raster::blend::straight_rgb;

/// Values at even steps, joined by lines. A linear function is such a table of two.
const TRANSFER_TABLE = 0u;
const TRANSFER_DISCRETE = 1u;
/// The values are amplitude, exponent and offset.
const TRANSFER_GAMMA = 2u;

/// Keeps a channel that is exactly on a step from falling below it for having been rounded to 16 bits.
const STEP_SLACK = 1e-4;

/// Each vector has a lane for each channel.
struct Transfer {
  kind: vec4u,
  /// Where a channel's values are among the task's, and how many there are.
  first: vec4i,
  count: vec4i,
}

@group(0) @binding(6) var<storage, read> settings: array<Transfer>;

fn gather(indices: vec4i) -> vec4f {
  return vec4f(table[indices.x], table[indices.y], table[indices.z], table[indices.w]);
}

fn look_up(curves: Transfer, first: vec4i, value: vec4f) -> vec4f {
  let last = curves.count - 1;
  let is_discrete = curves.kind == vec4u(TRANSFER_DISCRETE);
  let position = select(value * vec4f(last), floor((value + STEP_SLACK) * vec4f(curves.count)), is_discrete);
  let below = min(vec4i(position), last);
  return mix(gather(first + below), gather(first + min(below + 1, last)), position - floor(position));
}

fn apply(curves: Transfer, values: i32, color: vec4f) -> vec4f {
  let value = vec4f(straight_rgb(color), color.a);
  let first = values + curves.first;
  let is_gamma = curves.kind == vec4u(TRANSFER_GAMMA);
  let listed = look_up(curves, first, value);
  if !any(is_gamma) {
    return listed;
  }
  return select(listed, gather(first) * power(value, gather(first + 1)) + gather(first + 2), is_gamma);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let curves = settings[tile.task];
  let first = first_pixel(tile, lane);
  // No colour is negative, so the first one differs.
  var last = vec4f(-1.0);
  var result: vec4f;
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      let color = load(task.input, point);
      if any(color != last) {
        last = color;
        result = apply(curves, task.first_value, color);
      }
      store_straight(task.output, point, result);
    }
  }
}
