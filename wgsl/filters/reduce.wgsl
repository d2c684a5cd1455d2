// Shrinks an image along one axis by a whole factor: the first step of a wide blur.

import constants::WG;
import package::filters::image::{Image, load_inside, store_valid};
import package::filters::spline::{settings, spline_weights};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, orient, tasks};

/// What the pixels of one cell give to the cell before, to their own, and to the cell after.
struct Shares {
  before: vec4f,
  own: vec4f,
  after: vec4f,
}

fn share_out(image: Image, transposed: u32, cell: i32, line: i32, factor: i32) -> Shares {
  let start = cell * factor;
  let low = orient(image.box.xy, transposed);
  let high = orient(image.box.zw, transposed);
  let end = select(start, min(start + factor, high.x), line >= low.y && line < high.y);
  let pixel_size = 1.0 / f32(factor);
  var shares = Shares(vec4f(0.0), vec4f(0.0), vec4f(0.0));
  for (var along = max(start, low.x); along < end; along++) {
    let color = load_inside(image, orient(vec2i(along, line), transposed));
    let weights = spline_weights(along - start, pixel_size);
    shares.before += color * weights.x;
    shares.own += color * weights.y;
    shares.after += color * weights.z;
  }
  return shares;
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
  let first = first_pixel(tile, lane);
  for (var line = first.y; line < tile.end.y; line += ACROSS_STEP) {
    var previous: Shares;
    var current: Shares;
    // A thread that takes neighbouring cells, as on the CPU, reads each pixel once.
    var unread = first.x - 1;
    for (var cell = first.x; cell < tile.end.x; cell += ALONG_STEP) {
      var sum: vec4f;
      for (unread = max(unread, cell - 1); unread <= cell + 1; unread++) {
        let next = share_out(task.input, task.transposed, unread, line, factor);
        sum = previous.after + current.own + next.before;
        previous = current;
        current = next;
      }
      store_valid(task.output, orient(vec2i(cell, line), task.transposed), sum / f32(factor));
    }
  }
}
