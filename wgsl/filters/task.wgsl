// How one dispatch serves many images. A task is one pass over one image, and a workgroup takes one tile of one task.

import constants::WG;
import package::compute::dispatch::group_index;
import package::filters::image::{Image, image_box};

/// A tile is TILE_LINES lines of TILE_LENGTH pixels. Lines are rows, or columns in a task that is `transposed`.
const TILE_LENGTH = 64;
const TILE_LINES = 8;

/// How far a thread steps from one of its pixels to the next: along a line, and from line to line.
const ALONG_STEP = min(i32(WG), TILE_LENGTH);
const ACROSS_STEP = i32(WG) / ALONG_STEP;

struct Task {
  input: Image,
  /// The backdrop of a composite, or the map of a displacement.
  second: Image,
  output: Image,
  first_tile: u32,
  /// Where its values start in `table`.
  first_value: i32,
  /// 1 if x and y change places, so that a kernel that is written for rows works on columns.
  transposed: u32,
}

struct Batch {
  tiles: u32,
}

struct Tile {
  task: u32,
  /// The tile's first pixel and the one past its last, as (along, across).
  start: vec2i,
  end: vec2i,
}

@group(0) @binding(2) var<uniform> batch: Batch;
@group(0) @binding(3) var<storage, read> tasks: array<Task>;
/// The task of each tile.
@group(0) @binding(4) var<storage, read> owners: array<u32>;
/// Lists of any length, such as weights.
@group(0) @binding(5) var<storage, read> table: array<f32>;

/// The tile of a workgroup. It is empty for those that only round the dispatch up.
fn find_tile(id: vec3u, count: vec3u) -> Tile {
  let index = group_index(id, count);
  if index >= batch.tiles {
    return Tile(0u, vec2i(0), vec2i(0));
  }
  let task = owners[index];
  let box = image_box(tasks[task].output);
  let first = orient(box.xy, tasks[task].transposed);
  let last = orient(box.zw, tasks[task].transposed);
  let tiles_along = (last.x - first.x + TILE_LENGTH - 1) / TILE_LENGTH;
  let number = i32(index - tasks[task].first_tile);
  let size = vec2i(TILE_LENGTH, TILE_LINES);
  let start = first + vec2i(number % tiles_along, number / tiles_along) * size;
  return Tile(task, start, min(start + size, last));
}

/// The first pixel of `tile` that thread `lane` takes.
fn first_pixel(tile: Tile, lane: u32) -> vec2i {
  return tile.start + vec2i(i32(lane) % ALONG_STEP, i32(lane) / ALONG_STEP);
}

/// From (along, across) to (x, y), or back.
fn orient(point: vec2i, transposed: u32) -> vec2i {
  if transposed != 0u {
    return point.yx;
  }
  return point;
}

/// The quotient rounded down, for a positive divisor.
fn floor_divide(dividend: i32, divisor: i32) -> i32 {
  return select(dividend, dividend - divisor + 1, dividend < 0) / divisor;
}
