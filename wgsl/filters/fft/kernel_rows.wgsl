// The first half of a kernel's spectrum: pads the weights to a block and transforms its rows.

import constants::WG;
import package::compute::butterflies::{POINTS, points, transform};
import package::filters::fft::blocks::{grid, place_in_rows, spectra, spectrum_index};

@group(0) @binding(5) var<storage, read> weights: array<f32>;

fn weight_at(place: vec2u) -> f32 {
  let size = vec2u(grid.margin + 1);
  if any(place >= size) {
    return 0.0;
  }
  return weights[place.y * size.x + place.x];
}

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  // The factor that the inverse transforms leave out is applied here, once for all blocks.
  let scale = 1.0 / f32(1u << (grid.log_size.x + grid.log_size.y));
  for (var index = lane; index < POINTS; index += WG) {
    points[index] = vec4f(weight_at(place_in_rows(id.x, index)) * scale, 0.0, 0.0, 0.0);
  }
  transform(grid.log_size.x, lane);
  for (var index = lane; index < POINTS; index += WG) {
    spectra[spectrum_index(0u, place_in_rows(id.x, index))] = points[index];
  }
}
