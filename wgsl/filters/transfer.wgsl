// Maps each straight channel through a function of its own.

import constants::WG;
import package::filters::image::{load, store_straight};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, table, tasks};
import package::raster::blend::straight_rgb;

/// Values at even steps, joined by lines. A linear function is such a table of two.
const TRANSFER_TABLE = 0u;
const TRANSFER_DISCRETE = 1u;
/// The values are amplitude, exponent and offset.
const TRANSFER_GAMMA = 2u;

/// Keeps a channel that is exactly on a step from falling below it for having been rounded to 16 bits.
const STEP_SLACK = 1e-4;

struct Curve {
  kind: u32,
  /// Where its values are among the task's, and how many there are.
  first: u32,
  count: u32,
}

struct Transfer {
  red: Curve,
  green: Curve,
  blue: Curve,
  alpha: Curve,
}

@group(0) @binding(6) var<storage, read> settings: array<Transfer>;

fn evaluate(curve: Curve, values: u32, value: f32) -> f32 {
  let first = values + curve.first;
  let last = curve.count - 1u;
  if curve.kind == TRANSFER_GAMMA {
    // WGSL leaves the powers of 0 undefined.
    let power = pow(max(value, 1e-20), table[first + 1u]);
    return table[first] * power + table[first + 2u];
  }
  if curve.kind == TRANSFER_DISCRETE {
    return table[first + min(u32((value + STEP_SLACK) * f32(curve.count)), last)];
  }
  let position = value * f32(last);
  let below = u32(position);
  return mix(table[first + below], table[first + min(below + 1u, last)], position - f32(below));
}

fn apply(curves: Transfer, values: u32, color: vec4f) -> vec4f {
  let rgb = straight_rgb(color);
  return vec4f(
    evaluate(curves.red, values, rgb.r),
    evaluate(curves.green, values, rgb.g),
    evaluate(curves.blue, values, rgb.b),
    evaluate(curves.alpha, values, color.a),
  );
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
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_straight(task.output, point, apply(curves, u32(task.first_value), load(task.input, point)));
    }
  }
}
