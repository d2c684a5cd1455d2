// Perlin noise in four channels, as feTurbulence defines it.

import constants::WG;
import package::filters::image::store_straight;
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, table, tasks};

/// The lattice repeats after this many points. In `table` it is a permutation, then for each point the x and the y of
/// four gradients.
const LATTICE_SIZE = 256;

struct Noise {
  /// The pixel at `anchor` is at `position` on the lattice of the first octave.
  anchor: vec2i,
  position: vec2f,
  /// Lattice cells per pixel.
  frequency: vec2f,
  /// Lattice points from `stitch_end` on are taken from `stitch_size` earlier. A size of 0 stitches nothing.
  stitch_size: vec2i,
  stitch_end: vec2i,
  octaves: u32,
  fractal: u32,
}

@group(0) @binding(6) var<storage, read> settings: array<Noise>;

fn permute(lattice: i32, index: i32) -> i32 {
  return i32(table[lattice + (index & (LATTICE_SIZE - 1))]);
}

fn four_values(first: i32) -> vec4f {
  return vec4f(table[first], table[first + 1], table[first + 2], table[first + 3]);
}

/// The height of the slope through a lattice point, at `offset` from that point.
fn slope_height(lattice: i32, point: vec2i, offset: vec2f) -> vec4f {
  let gradients = lattice + LATTICE_SIZE + 8 * permute(lattice, permute(lattice, point.x) + point.y);
  return four_values(gradients) * offset.x + four_values(gradients + 4) * offset.y;
}

fn stitch(noise: Noise, point: vec2i, scale: i32) -> vec2i {
  return select(point, point - noise.stitch_size * scale, point >= noise.stitch_end * scale);
}

/// The octave that has `scale` cells for each cell of the first.
fn octave(noise: Noise, lattice: i32, first_position: vec2f, scale: i32) -> vec4f {
  let position = first_position * f32(scale);
  let cell = floor(position);
  let near = stitch(noise, vec2i(cell), scale);
  let far = stitch(noise, vec2i(cell) + 1, scale);
  let t = position - cell;
  let eased = t * t * (3.0 - 2.0 * t);
  let top_left = slope_height(lattice, near, t);
  let top_right = slope_height(lattice, vec2i(far.x, near.y), t - vec2f(1.0, 0.0));
  let bottom_left = slope_height(lattice, vec2i(near.x, far.y), t - vec2f(0.0, 1.0));
  let bottom_right = slope_height(lattice, far, t - 1.0);
  return mix(mix(top_left, top_right, eased.x), mix(bottom_left, bottom_right, eased.x), eased.y);
}

fn sum_octaves(noise: Noise, lattice: i32, point: vec2i) -> vec4f {
  let position = noise.position + vec2f(point - noise.anchor) * noise.frequency;
  var sum = vec4f(0.0);
  for (var level = 0u; level < noise.octaves; level++) {
    let scale = i32(1u << level);
    let height = octave(noise, lattice, position, scale) / f32(scale);
    sum += select(abs(height), height, noise.fractal != 0u);
  }
  return select(sum, sum * 0.5 + 0.5, noise.fractal != 0u);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let noise = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store_straight(task.output, point, sum_octaves(noise, task.first_value, point));
    }
  }
}
