// The buffers of the binning pass, for it and for the passes that read its results.

const TILE_PIXELS = 16u;
const BIN_TILES = 16u;
const BIN_PIXELS = 256u;
/// Draws are binned in partitions of this many, each by one workgroup.
const PARTITION_DRAWS = 256u;
/// A workgroup's bitmap holds a block of this many bins each way.
const BLOCK_BINS = 16u;
/// A bin entry has 24 bits for its draw, and a dispatch at most 65,535 partitions.
const MAX_DRAWS = 16776960u;
const ENTRY_DRAW_BITS = 0xffffffu;

/// A camera, and the place in the target where what it sees is drawn.
/// The camera's own pixels do not depend on the window, so that drawing in windows changes no byte.
struct View {
  /// a, b, c, d of the map from the scene to the camera's pixels.
  linear: vec4f,
  /// In the camera's pixels: boxes and geometry are clamped to this.
  limits: vec4f,
  /// In the camera's pixels: what is drawn. Its top left is on a tile's corner.
  window: vec4i,
  translation: vec2f,
  /// The target's pixels less the camera's. A whole number of tiles.
  shift: vec2i,
}

/// The draws of one partition in one bin: `count` entries from `offset` on.
/// The header of partition p in bin b is at `b * partitions + p`, with bins numbered row by row.
struct BinHeader {
  count: u32,
  offset: u32,
}

/// `rows` are the first and last of the bin's 16 tile rows that the draw's box touches.
fn bin_entry(draw: u32, rows: vec2u) -> u32 {
  return draw | (rows.x << 24u) | (rows.y << 28u);
}

fn entry_draw(entry: u32) -> u32 {
  return entry & ENTRY_DRAW_BITS;
}

fn entry_touches_row(entry: u32, row: u32) -> bool {
  return (((entry >> 24u) & 15u) <= row) & (row <= (entry >> 28u));
}

/// The smallest box around a box of the scene, in the camera's pixels.
fn box_in_view(box: vec4f, view: View) -> vec4f {
  let from_x = view.linear.xyxy * box.xxzz;
  let from_y = view.linear.zwzw * box.yyww;
  let low = min(from_x.xy, from_x.zw) + min(from_y.xy, from_y.zw);
  let high = max(from_x.xy, from_x.zw) + max(from_y.xy, from_y.zw);
  return vec4f(low, high) + view.translation.xyxy;
}

fn intersection(a: vec4f, b: vec4f) -> vec4f {
  return vec4f(max(a, b).xy, min(a, b).zw);
}

fn rounded_out(box: vec4f) -> vec4f {
  return vec4f(floor(box).xy, ceil(box).zw);
}

/// The pixels of the target that a clipped box touches. It may be empty.
fn pixels_touched(box: vec4f, view: View) -> vec4u {
  return vec4u(clamp(vec4i(rounded_out(box)), view.window.xyxy, view.window.zwzw) + view.shift.xyxy);
}

fn is_empty(pixels: vec4u) -> bool {
  return (pixels.x >= pixels.z) | (pixels.y >= pixels.w);
}

/// The cells of a grid that a box touches.
fn cells_touched(box: vec4u, cell_size: u32) -> vec4u {
  return (box + vec4u(0u, 0u, cell_size - 1u, cell_size - 1u)) / cell_size;
}

/// The tiles that a box of pixels touches, the right and bottom edges excluded.
fn tiles_touched(pixels: vec4u) -> vec4u {
  return cells_touched(pixels, TILE_PIXELS);
}
