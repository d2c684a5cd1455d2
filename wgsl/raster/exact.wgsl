// Float arithmetic that gives the same bits wherever it is written.
//
// Neighbouring segments are flattened by different invocations, in different lines of code, and must agree to the
// bit on the point that they share: a gap of one unit across the top of a tile would spoil a whole row of tiles. But
// a GPU compiler may fuse and reorder float operations, differently at each place, and `fma` does not stop it.

import constants::EXACT_FLOATS;

/// Zero, but the compiler cannot know that: it is read from a uniform.
var<private> opaque_zero: u32;

/// `value`, rounded to f32 here and now. No operation can be fused or reordered across this.
fn settled(value: vec2f) -> vec2f {
  if EXACT_FLOATS {
    return value;
  }
  return bitcast<vec2f>(bitcast<vec2u>(value) | vec2u(opaque_zero));
}

fn product(a: vec2f, b: vec2f) -> vec2f {
  return settled(a * b);
}

fn multiply_add(a: vec2f, b: vec2f, c: vec2f) -> vec2f {
  return settled(product(a, b) + c);
}

/// Applies the matrix with columns `linear.xy` and `linear.zw`.
fn apply(linear: vec4f, vector: vec2f) -> vec2f {
  return multiply_add(linear.xy, vector.xx, product(linear.zw, vector.yy));
}

fn scale_matrix(linear: vec4f, factor: f32) -> vec4f {
  let both = settled(vec2f(factor));
  return vec4f(product(linear.xy, both), product(linear.zw, both));
}
