// Reads each pixel from a slanted grid, between two of its lines and two of its cells.

import constants::WG;
import package::filters::image::{Image, load, store_valid};
import package::filters::slant::{Slant, first_line, settings};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, floor_divide, orient, tasks};

fn between_cells(grid: Image, cell: vec2i, share: f32) -> vec4f {
  return mix(load(grid, cell), load(grid, cell + vec2i(1, 0)), share);
}

fn sample(grid: Image, slant: Slant, place: vec2i) -> vec4f {
  // In halves of a pixel, from the middle of cell 0 to the middle of this pixel.
  let halves = 2 * place.x + 1 - slant.cell;
  let column = floor_divide(halves, 2 * slant.cell);
  let share = f32(halves - column * 2 * slant.cell) / f32(2 * slant.cell);
  let between = first_line(slant, place.x);
  let cell = vec2i(column, between.line + place.y * slant.lines);
  return mix(between_cells(grid, cell, share), between_cells(grid, cell + vec2i(0, 1), share), between.share);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let slant = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_valid(task.output, point, sample(task.input, slant, orient(point, slant.transposed)));
    }
  }
}
