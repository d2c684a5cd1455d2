// The least or greatest of each channel over three evenly spaced pixels.
// Each such pass can triple the window of the one before, so the cost grows with the logarithm of the radius.

import constants::WG;
import package::filters::image::{Image, load, store_valid};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};

struct Comb {
  /// From the middle pixel to each of the others.
  spacing: vec2i,
  /// 1 for the greatest, 0 for the least.
  dilate: u32,
}

@group(0) @binding(6) var<storage, read> settings: array<Comb>;

fn extreme(image: Image, point: vec2i, comb: Comb) -> vec4f {
  let before = load(image, point - comb.spacing);
  let middle = load(image, point);
  let after = load(image, point + comb.spacing);
  if comb.dilate != 0u {
    return max(middle, max(before, after));
  }
  return min(middle, min(before, after));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let comb = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_valid(task.output, point, extreme(task.input, point, comb));
    }
  }
}
