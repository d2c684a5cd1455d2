// Shrinks an image along one axis by a whole factor: the first step of a wide blur.

import constants::WG;
import package::filters::image::{Image, load_at, store_at};
import package::filters::line::{Line, index_in, line_of};
import package::filters::spline::{place_in_cell, settings};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, orient, tasks};

/// What the pixels of one cell give to the cell before, to their own, and to the cell after.
struct Shares {
  before: vec4f,
  own: vec4f,
  after: vec4f,
}

fn share_out(image: Image, line: Line, start: i32, factor: i32, pixel_size: f32) -> Shares {
  let end = min(start + factor, line.end);
  // The spline's weights are quadratic in t, so three moments give all three shares.
  var plain = vec4f(0.0);
  var linear = vec4f(0.0);
  var square = vec4f(0.0);
  for (var along = max(start, line.start); along < end; along++) {
    let color = load_at(image, index_in(line, along));
    let t = place_in_cell(along - start, pixel_size);
    plain += color;
    linear += color * t;
    square += color * t * t;
  }
  return Shares(0.5 * (plain + square) - linear, 0.5 * plain + linear - square, 0.5 * square);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let factor = orient(settings[tile.task].factor, task.transposed).x;
  let pixel_size = 1.0 / f32(factor);
  let first = first_pixel(tile, lane);
  for (var across = first.y; across < tile.end.y; across += ACROSS_STEP) {
    let line = line_of(task.input, task.transposed, across);
    let output = line_of(task.output, task.transposed, across);
    var previous: Shares;
    var current: Shares;
    // A thread that takes neighbouring cells, as on the CPU, reads each pixel once.
    var unread = first.x - 1;
    for (var cell = first.x; cell < tile.end.x; cell += ALONG_STEP) {
      var sum: vec4f;
      for (unread = max(unread, cell - 1); unread <= cell + 1; unread++) {
        let next = share_out(task.input, line, unread * factor, factor, pixel_size);
        sum = previous.after + current.own + next.before;
        previous = current;
        current = next;
      }
      store_at(task.output, index_in(output, cell), sum * pixel_size);
    }
  }
}
