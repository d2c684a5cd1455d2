// PNG's Paeth filter: each byte becomes its difference from a neighbour that predicts it, which in a drawing is
// nearly always zero. A workgroup takes a row, four pixels at a time. A slice whose colours repeat is left as it is.

import constants::WG;
import package::compute::dispatch::group_index;
import super::slices::{REPEATS_COLORS, left_of, pixels, slices};

@group(0) @binding(2) var<storage, read> repeats: array<u32>;
@group(0) @binding(3) var<storage, read_write> filtered: array<vec4u>;

const HIGH_BITS = vec4u(0x80808080u);

/// Subtracts byte from byte, with no borrow from one to the next.
fn subtract_bytes(a: vec4u, b: vec4u) -> vec4u {
  return ((a | HIGH_BITS) - (b & ~HIGH_BITS)) ^ ((a ^ ~b) & HIGH_BITS);
}

fn channel(quad: vec4u, shift: u32) -> vec4i {
  return vec4i((quad >> vec4u(shift)) & vec4u(0xffu));
}

/// The channel at `shift` of whichever neighbour is nearest to left + above - corner, the earliest if they tie.
fn predict_channel(left: vec4u, above: vec4u, corner: vec4u, shift: u32) -> vec4u {
  let down = channel(left, shift) - channel(corner, shift);
  let across = channel(above, shift) - channel(corner, shift);
  let from_left = abs(across);
  let from_above = abs(down);
  let from_corner = abs(across + down);
  let other = select(corner, above, from_above <= from_corner);
  return select(other, left, (from_left <= from_above) & (from_left <= from_corner)) & vec4u(0xffu << shift);
}

fn predict(left: vec4u, above: vec4u, corner: vec4u) -> vec4u {
  if all(above == corner) {
    return left;
  }
  return predict_channel(left, above, corner, 0u) | predict_channel(left, above, corner, 8u) |
    predict_channel(left, above, corner, 16u) | predict_channel(left, above, corner, 24u);
}

/// The first row is filtered as if there were zeros above it.
fn difference(own: vec4u, index: u32, column: u32) -> vec4u {
  var above = vec4u();
  var corner = vec4u();
  if index >= slices.row_quads {
    above = pixels[index - slices.row_quads];
    corner = left_of(above, index - slices.row_quads, column);
  }
  return subtract_bytes(own, predict(left_of(own, index, column), above, corner));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let row = group_index(id, groups);
  if row >= slices.height {
    return;
  }
  let is_filtered = repeats[row / slices.slice_rows] != REPEATS_COLORS;
  for (var column = lane; column < slices.row_quads; column += WG) {
    let index = row * slices.row_quads + column;
    var quad = pixels[index];
    if is_filtered {
      quad = difference(quad, index, column);
    }
    filtered[index] = quad;
  }
}
