// The images that filter passes read and write. A pixel is four 16-bit channels of premultiplied colour.
// Shifts, crops, tints, floods and changes of colour space are properties of an Image, and so cost no pass.

import package::filters::color_space::{to_linear, to_srgb};

/// The pixels are in `atlas`, not in `pool`.
const IN_ATLAS = 1u;
/// Every pixel is `tint`.
const SOLID = 2u;
/// A pixel is `tint` times the stored alpha.
const TINTED = 4u;
/// Colour is converted on its way from memory to the pass, or from the pass to memory.
const TO_LINEAR = 8u;
const TO_SRGB = 16u;

struct Image {
  /// Left, top, right and bottom, in pixels. The image is transparent outside.
  box: vec4i,
  tint: vec4f,
  /// The index of the pixel at the top left of `box`.
  offset: i32,
  /// Pixels from one row to the next.
  stride: i32,
  flags: u32,
}

/// What the rasteriser drew.
@group(0) @binding(0) var<storage, read> atlas: array<vec2u>;
/// The results of filter passes.
@group(0) @binding(1) var<storage, read_write> pool: array<vec2u>;

fn load(image: Image, point: vec2i) -> vec4f {
  if !contains(image.box, point) {
    return vec4f(0.0);
  }
  return load_inside(image, point);
}

/// As `load`, for a point that is known to be in the image's box.
fn load_inside(image: Image, point: vec2i) -> vec4f {
  if (image.flags & SOLID) != 0u {
    return image.tint;
  }
  let index = pixel_index(image, point);
  var words: vec2u;
  if (image.flags & IN_ATLAS) != 0u {
    words = atlas[index];
  } else {
    words = pool[index];
  }
  let color = vec4f(unpack2x16unorm(words.x), unpack2x16unorm(words.y));
  if (image.flags & TINTED) != 0u {
    return image.tint * color.a;
  }
  return convert(color, image.flags);
}

/// Writes `color`, clamped so that it is a valid premultiplied colour.
fn store(image: Image, point: vec2i, color: vec4f) {
  let in_range = clamp(color, vec4f(0.0), vec4f(1.0));
  store_valid(image, point, min(in_range, in_range.aaaa));
}

/// As `store`, for a mean or a composite of valid colours.
fn store_valid(image: Image, point: vec2i, color: vec4f) {
  let stored = convert(color, image.flags);
  pool[pixel_index(image, point)] = vec2u(pack2x16unorm(stored.rg), pack2x16unorm(stored.ba));
}

/// Writes a colour that is not premultiplied.
fn store_straight(image: Image, point: vec2i, color: vec4f) {
  let in_range = clamp(color, vec4f(0.0), vec4f(1.0));
  store_valid(image, point, vec4f(in_range.rgb * in_range.a, in_range.a));
}

fn contains(box: vec4i, point: vec2i) -> bool {
  return point.x >= box.x && point.x < box.z && point.y >= box.y && point.y < box.w;
}

fn pixel_index(image: Image, point: vec2i) -> i32 {
  return image.offset + (point.y - image.box.y) * image.stride + point.x - image.box.x;
}

fn convert(color: vec4f, flags: u32) -> vec4f {
  if (flags & (TO_LINEAR | TO_SRGB)) == 0u || color.a == 0.0 {
    return color;
  }
  if (flags & TO_LINEAR) != 0u {
    return to_linear(color);
  }
  return to_srgb(color);
}
