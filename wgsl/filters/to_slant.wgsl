// Shares each pixel between the two lines of a slanted grid that it lies between, and takes the mean of each cell.
// A thread takes whole columns of a tile, so that it meets only the pixels that have a share in them.

import constants::WG;
import package::filters::image::{Image, image_box, load, store_valid};
import package::filters::slant::{Slant, first_line, settings};
import package::filters::task::{TILE_LINES, find_tile, floor_divide, orient, tasks};

/// The sums of a column, with one before and one after for the shares that fall outside the tile.
var<private> sums: array<vec4f, TILE_LINES + 2>;

fn add_up_column(image: Image, slant: Slant, cell: i32, top: i32) {
  for (var line = 0; line < TILE_LINES + 2; line++) {
    sums[line] = vec4f(0.0);
  }
  let box = image_box(image);
  let start = max(cell * slant.cell, orient(box.xy, slant.transposed).x);
  let end = min((cell + 1) * slant.cell, orient(box.zw, slant.transposed).x);
  for (var along = start; along < end; along++) {
    let between = first_line(slant, along);
    let shift = between.line - (top - 1);
    for (var across = -floor_divide(shift, slant.lines); shift + across * slant.lines <= TILE_LINES; across++) {
      let color = load(image, orient(vec2i(along, across), slant.transposed));
      let line = shift + across * slant.lines;
      sums[line] += color * (1.0 - between.share);
      sums[line + 1] += color * between.share;
    }
  }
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
  for (var cell = tile.start.x + i32(lane); cell < tile.end.x; cell += i32(WG)) {
    add_up_column(task.input, slant, cell, tile.start.y);
    for (var line = tile.start.y; line < tile.end.y; line++) {
      store_valid(task.output, vec2i(cell, line), sums[line - tile.start.y + 1] / f32(slant.cell));
    }
  }
}
