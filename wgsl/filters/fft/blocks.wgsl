// Convolution by overlap-save. An image is cut into overlapping blocks; each is transformed, multiplied by the kernel's
// spectrum and transformed back, and the margin that has wrapped round is dropped.
// The kernel is real, so (r, g, b, a) can pass through as two complex numbers, r + ig and b + ia, without mixing.
//
// A dispatch is (workgroups in a block, blocks), and all its blocks share one size and one kernel.

import package::compute::butterflies::LOG_POINTS;
import package::filters::finish::Finish;
import package::filters::image::Image;

struct Grid {
  /// Of a block's width and height.
  log_size: vec2u,
  /// Points from one row of a spectrum to the next. Padding keeps a column from falling into one set of the cache.
  stride: u32,
  /// The kernel's size, less 1: how many columns and rows at the start of a block are dropped.
  margin: vec2i,
  /// From a block's `start` to the first pixel that it reads.
  reach: vec2i,
  /// A kernel too large for a block is applied piece by piece. These are 1 for the first and for the last piece.
  first_piece: u32,
  last_piece: u32,
}

struct Block {
  input: Image,
  output: Image,
  /// The first pixel that the block yields. The output's box may leave it out.
  start: vec2i,
  /// Where the output's running sums are, between the pieces of a kernel.
  sums: i32,
  finish: Finish,
}

@group(0) @binding(2) var<uniform> grid: Grid;
@group(0) @binding(3) var<storage, read> blocks: array<Block>;
@group(0) @binding(4) var<storage, read_write> spectra: array<vec4f>;

fn spectrum_index(block: u32, place: vec2u) -> u32 {
  return ((block << grid.log_size.y) + place.y) * grid.stride + place.x;
}

/// Where in its block a workgroup's point is, when workgroups hold rows.
fn place_in_rows(group: u32, index: u32) -> vec2u {
  return place_in_lines(group, index, grid.log_size.x);
}

/// The same, when they hold columns.
fn place_in_columns(group: u32, index: u32) -> vec2u {
  return place_in_lines(group, index, grid.log_size.y).yx;
}

fn place_in_lines(group: u32, index: u32, log_length: u32) -> vec2u {
  let number = (group << LOG_POINTS) + index;
  return vec2u(number & ((1u << log_length) - 1u), number >> log_length);
}
