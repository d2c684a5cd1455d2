// Transforms the columns of blocks, multiplies by the kernel's spectrum, and transforms them back.

import constants::WG;
import package::compute::butterflies::{POINTS, points, times_i, transform, transform_back};
import package::filters::fft::blocks::{grid, place_in_columns, spectra, spectrum_index};

@group(0) @binding(5) var<storage, read> response: array<vec2f>;

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  for (var index = lane; index < POINTS; index += WG) {
    points[index] = spectra[spectrum_index(id.y, place_in_columns(id.x, index))];
  }
  transform(grid.log_size.y, lane);
  for (var index = lane; index < POINTS; index += WG) {
    let gain = response[id.x * POINTS + index];
    points[index] = points[index] * gain.x + times_i(points[index]) * gain.y;
  }
  transform_back(grid.log_size.y, lane);
  for (var index = lane; index < POINTS; index += WG) {
    spectra[spectrum_index(id.y, place_in_columns(id.x, index))] = points[index];
  }
}
