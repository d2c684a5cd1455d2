// The second half of a kernel's spectrum. It is stored in the order in which the columns pass reads it.

import constants::WG;
import package::compute::butterflies::{POINTS, points, transform};
import package::filters::fft::blocks::{grid, place_in_columns, spectra, spectrum_index};

@group(0) @binding(5) var<storage, read_write> response: array<vec2f>;

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var index = lane; index < POINTS; index += WG) {
    points[index] = spectra[spectrum_index(0u, place_in_columns(id.x, index))];
  }
  transform(grid.log_size.y, lane);
  for (var index = lane; index < POINTS; index += WG) {
    response[id.x * POINTS + index] = points[index].xy;
  }
}
