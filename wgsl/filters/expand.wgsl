// Enlarges an image by a whole factor along each axis: the last step of a wide blur.

import constants::WG;
import package::filters::image::{Image, load, store_valid};
import package::filters::spline::{settings, spline_weights};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, floor_divide, tasks};

/// As `spline_weights`, but an axis that was not reduced is left sharp.
fn expansion_weights(pixel: i32, pixel_size: f32) -> vec3f {
  if pixel_size == 1.0 {
    return vec3f(0.0, 1.0, 0.0);
  }
  return spline_weights(pixel, pixel_size);
}

/// A cell, mixed with those above and below it.
fn mix_column(image: Image, cell: vec2i, weights: vec3f) -> vec4f {
  let down = vec2i(0, 1);
  return load(image, cell - down) * weights.x + load(image, cell) * weights.y + load(image, cell + down) * weights.z;
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let factor = settings[tile.task].factor;
  let pixel_size = select(1.0 / vec2f(factor), vec2f(1.0), factor == vec2i(1));
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    let row = floor_divide(y, factor.y);
    let vertical = expansion_weights(y - row * factor.y, pixel_size.y);
    // The three columns around the pixel's cell. They slide along, and `unread` is the next to come in.
    var left: vec4f;
    var middle: vec4f;
    var right: vec4f;
    var unread = floor_divide(first.x, factor.x) - 1;
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      while (unread - 1) * factor.x <= x {
        left = middle;
        middle = right;
        right = mix_column(task.input, vec2i(unread, row), vertical);
        unread++;
      }
      let weights = expansion_weights(x - (unread - 2) * factor.x, pixel_size.x);
      store_valid(task.output, vec2i(x, y), left * weights.x + middle * weights.y + right * weights.z);
    }
  }
}
