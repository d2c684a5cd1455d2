// The table of gradients and images. The host writes it for each frame, in doubles, with the camera folded in.

const PAINT_LINEAR = 0u;
const PAINT_RADIAL = 1u;
const PAINT_CONIC = 2u;
/// One of the scene's images: straight RGBA8.
const PAINT_IMAGE = 3u;
/// A filtered layer or a pattern's cell, drawn earlier in this frame: premultiplied unorm16.
const PAINT_SURFACE = 4u;
/// A surface whose texels are the camera's pixels, with nothing around it. Most filtered layers are.
const PAINT_COPY = 5u;

const SPREAD_PAD = 0u;
const SPREAD_REPEAT = 1u;
const SPREAD_REFLECT = 2u;
const SPREAD_NONE = 3u;

/// The `mode` of a gradient whose colours are not premultiplied.
const BANDS_STRAIGHT = 0u;

const SAMPLING_NEAREST = 0u;
/// The mean over a box of `footprint` texels. For a box of one texel that is bilinear.
const SAMPLING_AREA = 1u;
const SAMPLING_BICUBIC = 2u;

struct Paint {
  /// a, b, c, d of the map from the camera's pixels to the paint's space.
  linear: vec4f,
  translation: vec2f,
  /// The target's pixels less the camera's.
  shift: vec2i,
  /// Radial: the second circle's centre, the first circle's radius and the growth in radius; the first is centred
  /// on the origin. Conic: the start and the sweep, in turns. Images: the footprint, in x and y.
  shape: vec4f,
  /// Images: the texels that exist, as left, top, width and height.
  texels: vec4i,
  kind: u32,
  /// In x and y. A gradient has only the first.
  spread_x: u32,
  spread_y: u32,
  /// Gradients: whether the colours are premultiplied. Images: a SAMPLING_ constant.
  mode: u32,
  /// Gradients: the first of its bands. Images: the first texel.
  first: u32,
  /// Gradients: the number of bands. Images: texels from one row to the next.
  count: u32,
  opacity: f32,
}

/// The stretch of a gradient between two stops. Its colour at t is `color + slope × (t - start)`.
struct Band {
  color: vec4f,
  slope: vec4f,
  start: f32,
  end: f32,
}
