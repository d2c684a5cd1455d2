// Multiplies each straight colour by a matrix.

import constants::WG;
import package::filters::image::{load, store_straight};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};
import package::raster::blend::straight_rgb;

/// The five columns: what each channel adds to the result, and a constant.
struct ColorMatrix {
  red: vec4f,
  green: vec4f,
  blue: vec4f,
  alpha: vec4f,
  bias: vec4f,
}

@group(0) @binding(6) var<storage, read> settings: array<ColorMatrix>;

fn apply(matrix: ColorMatrix, color: vec4f) -> vec4f {
  let rgb = straight_rgb(color);
  return matrix.red * rgb.r + matrix.green * rgb.g + matrix.blue * rgb.b + matrix.alpha * color.a + matrix.bias;
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let matrix = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_straight(task.output, point, apply(matrix, load(task.input, point)));
    }
  }
}
