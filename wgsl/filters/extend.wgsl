// Continues an image beyond a box: feTile, and the edge modes of convolutions. Inside the box it is a copy.

import constants::WG;
import package::filters::image::{load, store_valid};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, floor_divide, tasks};

const EDGE_DUPLICATE = 0u;
const EDGE_WRAP = 1u;
const EDGE_MIRROR = 2u;

struct Extension {
  /// Left, top, right and bottom, in pixels.
  box: vec4i,
  edge: u32,
}

@group(0) @binding(6) var<storage, read> settings: array<Extension>;

/// The coordinate from `start` up to `end` that stands in for `coordinate`.
fn fold(coordinate: i32, start: i32, end: i32, edge: u32) -> i32 {
  let nearest = clamp(coordinate, start, end - 1);
  if nearest == coordinate || edge == EDGE_DUPLICATE {
    return nearest;
  }
  let copy = floor_divide(coordinate - start, end - start);
  let wrapped = coordinate - copy * (end - start);
  let flipped = edge == EDGE_MIRROR && (copy & 1) != 0;
  return select(wrapped, start + end - 1 - wrapped, flipped);
}

fn fold_point(point: vec2i, extension: Extension) -> vec2i {
  let box = extension.box;
  return vec2i(fold(point.x, box.x, box.z, extension.edge), fold(point.y, box.y, box.w, extension.edge));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let extension = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_valid(task.output, point, load(task.input, fold_point(point, extension)));
    }
  }
}
