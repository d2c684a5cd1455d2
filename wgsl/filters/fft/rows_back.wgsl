// Transforms the rows of blocks back, and writes the pixels that have not wrapped round.

import constants::WG;
import package::compute::butterflies::{POINTS, points, transform_back};
import package::filters::fft::blocks::{Block, blocks, grid, place_in_rows, spectra, spectrum_index};
import package::filters::finish::finish_sum;
import package::filters::image::{image_box, store};

@group(0) @binding(5) var<storage, read_write> sums: array<vec4f>;

/// Adds what this piece of the kernel gives to a pixel.
fn deliver(block: Block, point: vec2i, share: vec4f) {
  let index = block.sums + (point.y - block.output.top) * block.output.width + point.x - block.output.left;
  var sum = share;
  if grid.first_piece == 0u {
    sum += sums[index];
  }
  if grid.last_piece == 0u {
    sums[index] = sum;
  } else {
    store(block.output, point, finish_sum(sum, block.finish));
  }
}

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = blocks[id.y];
  let corner = block.start - grid.margin;
  let box = image_box(block.output);
  let kept = vec4i(max(block.start, box.xy), box.zw);
  let top = corner.y + i32(place_in_rows(id.x, 0u).y);
  let bottom = corner.y + i32(place_in_rows(id.x, POINTS - 1u).y);
  if bottom < kept.y || top >= kept.w {
    return;
  }
  for (var index = lane; index < POINTS; index += WG) {
    points[index] = spectra[spectrum_index(id.y, place_in_rows(id.x, index))];
  }
  transform_back(grid.log_size.x, lane);
  for (var index = lane; index < POINTS; index += WG) {
    let point = corner + vec2i(place_in_rows(id.x, index));
    if all(point >= kept.xy) && all(point < kept.zw) {
      deliver(block, point, points[index]);
    }
  }
}
