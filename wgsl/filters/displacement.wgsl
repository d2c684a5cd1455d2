// Takes each pixel from where a second image points. As in browsers, it takes the nearest one.

import constants::WG;
import package::filters::image::{load, store_valid};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};
import package::raster::blend::straight_rgb;

struct Displacement {
  /// The pixels moved along each axis, for each unit of each straight channel above one half.
  x: vec4f,
  y: vec4f,
}

@group(0) @binding(6) var<storage, read> settings: array<Displacement>;

fn offset_for(color: vec4f, displacement: Displacement) -> vec2i {
  let centered = vec4f(straight_rgb(color), color.a) - 0.5;
  return vec2i(floor(vec2f(dot(centered, displacement.x), dot(centered, displacement.y)) + 0.5));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let displacement = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      let moved = point + offset_for(load(task.second, point), displacement);
      store_valid(task.output, point, load(task.input, moved));
    }
  }
}
