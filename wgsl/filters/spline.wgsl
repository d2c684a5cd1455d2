// The quadratic B-spline that joins an image to a coarser grid of cells, in both directions.
// It blurs by the same variance, a quarter of a cell squared, wherever a pixel lies in its cell. A box or a tent does
// not, and the difference shows as a grid in the result.

struct Resampling {
  /// Pixels per cell. Cell 0 begins at pixel 0.
  factor: vec2i,
}

@group(0) @binding(6) var<storage, read> settings: array<Resampling>;

/// The weights that join pixel number `pixel` of a cell to the cell before, to its own, and to the cell after.
fn spline_weights(pixel: i32, pixel_size: f32) -> vec3f {
  let t = (f32(pixel) + 0.5) * pixel_size;
  let before = 0.5 * (1.0 - t) * (1.0 - t);
  let after = 0.5 * t * t;
  return vec3f(before, 1.0 - before - after, after);
}
