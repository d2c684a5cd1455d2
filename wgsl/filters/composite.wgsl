// Puts one image onto another, with a blend mode and an operator.

import constants::WG;
import package::filters::image::{load, store_valid};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};
import package::raster::blend::{BLEND_NORMAL, SOURCE_OVER, composite};

struct Compositing {
  blend: u32,
  operation: u32,
}

@group(0) @binding(6) var<storage, read> settings: array<Compositing>;

fn put_onto(backdrop: vec4f, source: vec4f, mode: Compositing) -> vec4f {
  if mode.blend == BLEND_NORMAL && mode.operation == SOURCE_OVER {
    return source + backdrop * (1.0 - source.a);
  }
  return composite(backdrop, source, mode.blend, mode.operation);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let mode = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      let source = load(task.input, point);
      let backdrop = load(task.second, point);
      store_valid(task.output, point, put_onto(backdrop, source, mode));
    }
  }
}
