// feComposite's arithmetic operator: a weighted sum of two images, their product and a constant.

import constants::WG;
import package::filters::image::{load, store};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};

struct Arithmetic {
  k: vec4f,
}

@group(0) @binding(6) var<storage, read> settings: array<Arithmetic>;

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let k = settings[tile.task].k;
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      let first_color = load(task.input, point);
      let second_color = load(task.second, point);
      store(task.output, point, (k.x * second_color + k.y) * first_color + k.z * second_color + k.w);
    }
  }
}
