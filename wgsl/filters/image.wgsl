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
  tint: vec4f,
  /// The pixels outside which the image is transparent. Scalars spare the CPU from unpacking them for each pixel.
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  /// The index of the pixel at the top left.
  offset: i32,
  /// Pixels from one row to the next.
  stride: i32,
  flags: u32,
}

struct Conversion {
  given: vec4f,
  result: vec4f,
}

/// What the rasteriser drew.
@group(0) @binding(0) var<storage, read> atlas: array<vec2u>;
/// The results of filter passes.
@group(0) @binding(1) var<storage, read_write> pool: array<vec2u>;

/// Drawings are mostly flat, so a thread often converts the colour that it converted last.
var<private> last_to_linear: Conversion;
var<private> last_to_srgb: Conversion;

fn load(image: Image, point: vec2i) -> vec4f {
  // As unsigned numbers, the places before the image lie beyond it.
  if u32(point.x - image.left) >= u32(image.width) {
    return vec4f(0.0);
  }
  if u32(point.y - image.top) >= u32(image.height) {
    return vec4f(0.0);
  }
  return load_at(image, pixel_index(image, point));
}

/// As `load`, by the index of a pixel that is known to be in the image.
fn load_at(image: Image, index: i32) -> vec4f {
  var words: vec2u;
  if (image.flags & IN_ATLAS) != 0u {
    words = atlas[index];
  } else if (image.flags & SOLID) == 0u {
    words = pool[index];
  } else {
    return image.tint;
  }
  let color = vec4f(unpack2x16unorm(words.x), unpack2x16unorm(words.y));
  if (image.flags & (TINTED | TO_LINEAR | TO_SRGB)) == 0u {
    return color;
  }
  if (image.flags & TINTED) != 0u {
    return image.tint * color.a;
  }
  return convert(color, image.flags);
}

/// Writes `color`, clamped so that it is a valid premultiplied colour.
fn store(image: Image, point: vec2i, color: vec4f) {
  store_valid(image, point, nearest_valid(color));
}

fn nearest_valid(color: vec4f) -> vec4f {
  let in_range = saturate(color);
  return min(in_range, in_range.aaaa);
}

/// As `store`, for a mean or a composite of valid colours.
fn store_valid(image: Image, point: vec2i, color: vec4f) {
  store_at(image, pixel_index(image, point), color);
}

/// As `store_valid`, by the index of the pixel.
fn store_at(image: Image, index: i32, color: vec4f) {
  var stored = color;
  if image.flags != 0u {
    stored = convert(color, image.flags);
  }
  pool[index] = vec2u(pack2x16unorm(stored.rg), pack2x16unorm(stored.ba));
}

/// Writes a colour that is not premultiplied.
fn store_straight(image: Image, point: vec2i, color: vec4f) {
  let in_range = saturate(color);
  store_valid(image, point, vec4f(in_range.rgb * in_range.a, in_range.a));
}

/// Left, top, right and bottom.
fn image_box(image: Image) -> vec4i {
  return vec4i(image.left, image.top, image.left + image.width, image.top + image.height);
}

fn pixel_index(image: Image, point: vec2i) -> i32 {
  return image.offset + (point.y - image.top) * image.stride + (point.x - image.left);
}

fn convert(color: vec4f, flags: u32) -> vec4f {
  if color.a <= 0.0 {
    return color;
  }
  if (flags & TO_LINEAR) != 0u {
    if any(color != last_to_linear.given) {
      last_to_linear = Conversion(color, to_linear(color));
    }
    return last_to_linear.result;
  }
  if any(color != last_to_srgb.given) {
    last_to_srgb = Conversion(color, to_srgb(color));
  }
  return last_to_srgb.result;
}
