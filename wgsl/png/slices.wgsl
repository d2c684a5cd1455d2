// What both PNG passes know of a picture. It is compressed in slices of rows, each in the way that suits it.

/// Flat areas, photographs and most else. Once filtered, that is runs of zeros and noise.
const REPEATS_NOTHING = 0u;
/// Fine detail in a few colours, such as text. Any filter would hide those repeats.
const REPEATS_COLORS = 1u;
/// Gradients, whose steps from pixel to pixel make a pattern.
const REPEATS_STEPS = 2u;

struct Slices {
  width: u32,
  height: u32,
  /// Groups of four pixels from one row to the next.
  row_quads: u32,
  slice_rows: u32,
}

@group(0) @binding(0) var<uniform> slices: Slices;
@group(0) @binding(1) var<storage, read> pixels: array<vec4u>;

/// The pixel to the left of each of `quad`, which is at `index`. Outside the picture they are zero.
fn left_of(quad: vec4u, index: u32, column: u32) -> vec4u {
  var before = vec4u();
  if column > 0u {
    before = pixels[index - 1u];
  }
  return vec4u(before.w, quad.xyz);
}
