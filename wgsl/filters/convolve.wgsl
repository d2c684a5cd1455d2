// Convolution by direct sums. A kernel of one row is one half of a separable blur.
// The pixels under a stretch of one kernel row are unpacked once, into workgroup memory. Each thread then slides over
// them with four sums in hand, so that a pixel and a weight that it reads serve four products.

import constants::WG;
import package::filters::finish::{Finish, finish_sum};
import package::filters::image::{load_at, nearest_valid, store_at};
import package::filters::line::{index_in, is_in, line_of};
import package::filters::task::{Task, TILE_LENGTH, TILE_LINES, find_tile, table, tasks};

/// How many neighbouring pixels a thread sums at once.
const RUN = 4;
const RUNS_PER_LINE = TILE_LENGTH / RUN;
const RUNS = RUNS_PER_LINE * TILE_LINES;
const RUNS_PER_THREAD = max(RUNS / i32(WG), 1);

/// The most weights that are applied for one filling of `window`.
const STRETCH = 32;
/// It is odd, so that lines start in different banks of workgroup memory.
const WINDOW_STRIDE = TILE_LENGTH + STRETCH - 1;

/// Sizes and offsets are (along, across). The weights are in `table`, in the order of the pixels that they multiply.
struct Taps {
  size: vec2i,
  /// From a pixel to the one that the first weight multiplies.
  offset: vec2i,
  finish: Finish,
}

@group(0) @binding(6) var<storage, read> settings: array<Taps>;

var<workgroup> window: array<vec4f, WINDOW_STRIDE * TILE_LINES>;
var<private> sums: array<vec4f, RUNS_PER_THREAD * RUN>;

fn fill_window(task: Task, corner: vec2i, size: vec2i, lane: i32) {
  let lines_at_once = min(i32(WG), TILE_LINES);
  for (var across = lane % lines_at_once; across < size.y; across += lines_at_once) {
    let line = line_of(task.input, task.transposed, corner.y + across);
    for (var along = lane / lines_at_once; along < size.x; along += i32(WG) / lines_at_once) {
      var color = vec4f(0.0);
      if is_in(line, corner.x + along) {
        color = load_at(task.input, index_in(line, corner.x + along));
      }
      window[across * WINDOW_STRIDE + along] = color;
    }
  }
}

/// The first pixel of a run, from the corner of its tile.
fn run_start(run: i32) -> vec2i {
  return vec2i(run / TILE_LINES * RUN, run % TILE_LINES);
}

/// Adds `taps` products to each of the four sums from `slot` on.
fn accumulate(slot: i32, start: vec2i, weights: i32, taps: i32) {
  let first = start.y * WINDOW_STRIDE + start.x;
  var pixel0 = window[first];
  var pixel1 = window[first + 1];
  var pixel2 = window[first + 2];
  var sum0 = sums[slot];
  var sum1 = sums[slot + 1];
  var sum2 = sums[slot + 2];
  var sum3 = sums[slot + 3];
  for (var tap = 0; tap < taps; tap++) {
    let weight = table[weights + tap];
    let pixel3 = window[first + tap + 3];
    sum0 += pixel0 * weight;
    sum1 += pixel1 * weight;
    sum2 += pixel2 * weight;
    sum3 += pixel3 * weight;
    pixel0 = pixel1;
    pixel1 = pixel2;
    pixel2 = pixel3;
  }
  sums[slot] = sum0;
  sums[slot + 1] = sum1;
  sums[slot + 2] = sum2;
  sums[slot + 3] = sum3;
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let taps = settings[tile.task];
  let size = tile.end - tile.start;
  for (var row = 0; row < taps.size.y; row++) {
    for (var column = 0; column < taps.size.x; column += STRETCH) {
      let stretch = min(taps.size.x - column, STRETCH);
      fill_window(task, tile.start + taps.offset + vec2i(column, row), size + vec2i(stretch - 1, 0), i32(lane));
      workgroupBarrier();
      for (var turn = 0; turn < RUNS_PER_THREAD; turn++) {
        let start = run_start(i32(lane) + turn * i32(WG));
        if start.x < size.x && start.y < size.y {
          accumulate(turn * RUN, start, task.first_value + row * taps.size.x + column, stretch);
        }
      }
      workgroupBarrier();
    }
  }
  for (var turn = 0; turn < RUNS_PER_THREAD; turn++) {
    let start = run_start(i32(lane) + turn * i32(WG));
    let pixels = select(0, min(size.x - start.x, RUN), start.y < size.y);
    let line = line_of(task.output, task.transposed, tile.start.y + start.y);
    for (var pixel = 0; pixel < pixels; pixel++) {
      let color = nearest_valid(finish_sum(sums[turn * RUN + pixel], taps.finish));
      store_at(task.output, index_in(line, tile.start.x + start.x + pixel), color);
    }
  }
}
