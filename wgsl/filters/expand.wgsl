// Enlarges an image by a whole factor along each axis: the last step of a wide blur.

import constants::WG;
import package::filters::image::{Image, load, pixel_index, store_at};
import package::filters::spline::{place_in_cell, settings, spline_weights};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, Task, find_tile, first_pixel, floor_divide, tasks};

/// A cell, mixed with those above and below it.
fn mix_column(image: Image, cell: vec2i, weights: vec3f) -> vec4f {
  let down = vec2i(0, 1);
  return load(image, cell - down) * weights.x + load(image, cell) * weights.y + load(image, cell + down) * weights.z;
}

/// The spline through three neighbouring cells, within the middle one: `start + t × (slope + t × bend)`.
struct Parabola {
  start: vec4f,
  slope: vec4f,
  bend: vec4f,
}

fn parabola(left: vec4f, middle: vec4f, right: vec4f, factor: i32) -> Parabola {
  // An axis that was not reduced is left sharp.
  if factor == 1 {
    return Parabola(middle, vec4f(0.0), vec4f(0.0));
  }
  return Parabola(0.5 * (left + middle), middle - left, 0.5 * (left + right) - middle);
}

/// Writes this thread's pixels of one row, from `first` up to `end`.
fn expand_row(task: Task, factor: vec2i, first: vec2i, end: i32) {
  let pixel_size = 1.0 / vec2f(factor);
  let row = floor_divide(first.y, factor.y);
  let smooth_weights = spline_weights(place_in_cell(first.y - row * factor.y, pixel_size.y));
  let vertical = select(smooth_weights, vec3f(0.0, 1.0, 0.0), factor.y == 1);
  // The three columns around a cell. They slide along, and `unread` is the next to come in.
  var left: vec4f;
  var middle: vec4f;
  var right: vec4f;
  var unread = floor_divide(first.x, factor.x) - 1;
  var x = first.x;
  let row_index = pixel_index(task.output, vec2i(0, first.y));
  while x < end {
    let cell = floor_divide(x, factor.x);
    for (unread = max(unread, cell - 1); unread <= cell + 1; unread++) {
      left = middle;
      middle = right;
      right = mix_column(task.input, vec2i(unread, row), vertical);
    }
    let curve = parabola(left, middle, right, factor.x);
    let cell_start = cell * factor.x;
    let cell_end = min(cell_start + factor.x, end);
    for (; x < cell_end; x += ALONG_STEP) {
      let t = place_in_cell(x - cell_start, pixel_size.x);
      store_at(task.output, row_index + x, curve.start + t * (curve.slope + t * curve.bend));
    }
  }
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
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    expand_row(task, factor, vec2i(first.x, y), tile.end.x);
  }
}
