// The quadratic B-spline that joins an image to a coarser grid of cells, in both directions.
// It blurs by the same variance, a quarter of a cell squared, wherever a pixel lies in its cell. A box or a tent does
// not, and the difference shows as a grid in the result.

struct Resampling {
  /// Pixels per cell. Cell 0 begins at pixel 0.
  factor: vec2i,
}

@group(0) @binding(6) var<storage, read> settings: array<Resampling>;

/// Where the middle of pixel number `pixel` of a cell lies in it, from 0 to 1.
fn place_in_cell(pixel: i32, pixel_size: f32) -> f32 {
  return (f32(pixel) + 0.5) * pixel_size;
}

/// The weights that join the place `t` in a cell to the cell before, to its own, and to the cell after.
fn spline_weights(t: f32) -> vec3f {
  return vec3f(0.5, 0.5, 0.0) + t * (vec3f(-1.0, 1.0, 0.0) + t * vec3f(0.5, -1.0, 0.5));
}
