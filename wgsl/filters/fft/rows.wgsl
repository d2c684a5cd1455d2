// Reads blocks from their images and transforms their rows.

import constants::WG;
import package::compute::butterflies::{POINTS, points, transform};
import package::filters::fft::blocks::{blocks, grid, place_in_rows, spectra, spectrum_index};
import package::filters::image::load;

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = blocks[id.y];
  let corner = block.start + grid.reach;
  for (var index = lane; index < POINTS; index += WG) {
    points[index] = load(block.input, corner + vec2i(place_in_rows(id.x, index)));
  }
  transform(grid.log_size.x, lane);
  for (var index = lane; index < POINTS; index += WG) {
    spectra[spectrum_index(id.y, place_in_rows(id.x, index))] = points[index];
  }
}
