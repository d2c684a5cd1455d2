// Perlin noise in four channels, as feTurbulence defines it.
// A thread goes along a row one octave at a time, so that it looks at the lattice only when it enters a new cell.

import constants::WG;
import package::filters::image::store_straight;
import package::filters::task::{ACROSS_STEP, ALONG_STEP, TILE_LENGTH, find_tile, first_pixel, table, tasks};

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

/// The noise that one side of a cell gives along a row: `height + slope × distance` from that side.
struct Side {
  height: vec4f,
  slope: vec4f,
}

@group(0) @binding(6) var<storage, read> settings: array<Noise>;

/// For each of this thread's pixels in a row.
var<private> sums: array<vec4f, TILE_LENGTH / ALONG_STEP>;

fn permute(lattice: i32, index: i32) -> i32 {
  return i32(table[lattice + (index & (LATTICE_SIZE - 1))]);
}

fn four_values(first: i32) -> vec4f {
  return vec4f(table[first], table[first + 1], table[first + 2], table[first + 3]);
}

/// The slope through a lattice point, on the row that is `below` it.
fn slope_through(lattice: i32, point: vec2i, below: f32) -> Side {
  let gradients = lattice + LATTICE_SIZE + 8 * permute(lattice, permute(lattice, point.x) + point.y);
  return Side(four_values(gradients + 4) * below, four_values(gradients));
}

fn stitch(noise: Noise, point: vec2i, scale: i32) -> vec2i {
  return select(point, point - noise.stitch_size * scale, point >= noise.stitch_end * scale);
}

fn ease(t: f32) -> f32 {
  return t * t * (3.0 - 2.0 * t);
}

/// The side that goes down from the lattice point `top`, on the row that is `t` of the way down it.
fn side_at(noise: Noise, lattice: i32, top: vec2i, t: f32, scale: i32) -> Side {
  let upper = slope_through(lattice, stitch(noise, top, scale), t);
  let lower = slope_through(lattice, stitch(noise, top + vec2i(0, 1), scale), t - 1.0);
  return Side(mix(upper.height, lower.height, ease(t)), mix(upper.slope, lower.slope, ease(t)));
}

/// Adds to `sums` the octave that has `scale` cells for each cell of the first.
fn add_octave(noise: Noise, lattice: i32, first: vec2i, end: i32, scale: i32) {
  let y = (noise.position.y + f32(first.y - noise.anchor.y) * noise.frequency.y) * f32(scale);
  let strength = 1.0 / f32(scale);
  var left: Side;
  var right: Side;
  // No cell starts at a half.
  var entered = 0.5;
  for (var pixel = 0; first.x + pixel * ALONG_STEP < end; pixel++) {
    let x = (noise.position.x + f32(first.x + pixel * ALONG_STEP - noise.anchor.x) * noise.frequency.x) * f32(scale);
    if floor(x) != entered {
      entered = floor(x);
      let top = vec2i(floor(vec2f(x, y)));
      left = side_at(noise, lattice, top, y - floor(y), scale);
      right = side_at(noise, lattice, top + vec2i(1, 0), y - floor(y), scale);
    }
    let t = x - entered;
    let height = mix(left.height + left.slope * t, right.height + right.slope * (t - 1.0), ease(t)) * strength;
    sums[pixel] += select(abs(height), height, noise.fractal != 0u);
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
  let noise = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var octave = 0u; octave < noise.octaves; octave++) {
      add_octave(noise, task.first_value, vec2i(first.x, y), tile.end.x, i32(1u << octave));
    }
    for (var pixel = 0; first.x + pixel * ALONG_STEP < tile.end.x; pixel++) {
      let color = select(sums[pixel], sums[pixel] * 0.5 + 0.5, noise.fractal != 0u);
      store_straight(task.output, vec2i(first.x + pixel * ALONG_STEP, y), color);
      sums[pixel] = vec4f(0.0);
    }
  }
}
