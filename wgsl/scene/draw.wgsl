// The encoded scene: what the encoder writes and the passes read.

const NONE = 0xffffffffu;

/// One draw, as the binning pass sees it.
struct DrawTag {
  /// What to do, in the TAG_ bits below. Binning passes it on without a look.
  tag: u32,
  /// Index into the path boxes.
  path: u32,
  /// Index into the clip boxes, or NONE.
  clip: u32,
  /// Index into the views.
  view: u32,
  /// Pixels to add around the path box, for strokes whose width is in pixels.
  margin: f32,
}

/// What the raster passes need of a draw besides its tag.
struct Shape {
  /// a, b, c, d of the map from the segments' space to the scene's.
  linear: vec4f,
  translation: vec2f,
  /// By kind: a premultiplied colour in unorm16; an index into the paint table; the opacity of a layer as f32
  /// bits; or, for a push, the index of its pop.
  brush: vec2u,
  first_segment: u32,
  segment_count: u32,
  /// In the segments' units, or in pixels with TAG_NON_SCALING.
  half_width: f32,
  miter_limit: f32,
}

/// One line or cubic of a path.
struct Segment {
  p0: vec2f,
  /// For a line: its direction, worked out in doubles, so that even a line of no length has one.
  p1: vec2f,
  p2: vec2f,
  p3: vec2f,
  flags: u32,
  /// The segment that a stroke joins to, relative to this one.
  next: i32,
}

const SEGMENT_LINE = 1u;
/// The line that closes an open subpath, which a stroke leaves out.
const SEGMENT_FILL_ONLY = 2u;
const SEGMENT_START_CAP = 4u;
const SEGMENT_END_CAP = 8u;

const KIND_COLOR = 0u;
const KIND_PAINT = 1u;
/// Saves the tile and starts a transparent one.
const KIND_PUSH_LAYER = 2u;
/// Composites the tile onto the saved one, within the shape.
const KIND_POP_LAYER = 3u;
/// Saves a copy of the tile.
const KIND_PUSH_CLIP = 4u;
/// Puts the saved tile back, outside the shape.
const KIND_POP_CLIP = 5u;

const TAG_KIND = 7u;
const TAG_EVEN_ODD = 8u;
const TAG_ALIASED = 16u;
/// The draw has no segments, and covers its whole box.
const TAG_BOX = 32u;
/// No two edges can meet in a way that fools summed area: the shape is convex, or the stroke of one segment.
const TAG_SIMPLE = 64u;
/// Where the draw covers a whole tile, nothing beneath it shows.
const TAG_OPAQUE = 128u;
const TAG_STROKE = 256u;
const TAG_NON_SCALING = 512u;
/// The layer's luminance stands in for its alpha.
const TAG_LUMINANCE = 1024u;
const TAG_CAP_SHIFT = 12u;
const TAG_JOIN_SHIFT = 14u;
const TAG_BLEND_SHIFT = 16u;
const TAG_OPERATOR_SHIFT = 20u;

const CAP_BUTT = 0u;
const CAP_ROUND = 1u;
const CAP_SQUARE = 2u;

const JOIN_MITER = 0u;
const JOIN_MITER_CLIP = 1u;
const JOIN_ROUND = 2u;
const JOIN_BEVEL = 3u;

fn has(bits: u32, flags: u32) -> bool {
  return (bits & flags) != 0u;
}

fn kind_of(tag: u32) -> u32 {
  return tag & TAG_KIND;
}

fn is_push(tag: u32) -> bool {
  return (kind_of(tag) == KIND_PUSH_LAYER) | (kind_of(tag) == KIND_PUSH_CLIP);
}

fn cap_of(tag: u32) -> u32 {
  return (tag >> TAG_CAP_SHIFT) & 3u;
}

fn join_of(tag: u32) -> u32 {
  return (tag >> TAG_JOIN_SHIFT) & 3u;
}

fn blend_of(tag: u32) -> u32 {
  return (tag >> TAG_BLEND_SHIFT) & 15u;
}

fn operator_of(tag: u32) -> u32 {
  return (tag >> TAG_OPERATOR_SHIFT) & 15u;
}

/// Whether the draw has the normal blend mode and the source-over operator.
fn is_plain_over(tag: u32) -> bool {
  return (tag >> TAG_BLEND_SHIFT) == 0u;
}

/// Whether a point of this winding number is inside the shape.
fn is_inside(tag: u32, winding: i32) -> bool {
  return (winding & select(-1, 1, has(tag, TAG_EVEN_ODD))) != 0;
}
