// What the raster passes hand to one another.
//
// Geometry is in 24.8 fixed point, in the target's pixels, so a tile is 4096 units wide.

const PIXEL = 256;
const PIXEL_SHIFT = 8u;
const TILE = 4096;
const TILE_SHIFT = 12u;
/// The most that a line may span on either axis. Cut's exact arithmetic, and `Line.delta`, need short lines.
const MAX_LINE = 32767;

/// The size of the target and of each bump-allocated buffer, in elements.
struct Frame {
  /// Tiles across and down.
  tiles: vec2u,
  /// The premultiplied colour under everything, in unorm16.
  background: vec2u,
  draw_count: u32,
  tile_capacity: u32,
  line_capacity: u32,
  long_line_capacity: u32,
  piece_capacity: u32,
  command_capacity: u32,
  /// The most blocks that one partition of draws may make.
  block_quota: u32,
  /// Always 0. See exact.wgsl.
  zero: u32,
}

/// The bump allocators. Each goes on counting past its capacity, so that the host learns how much to grow by.
struct Demand {
  tiles: atomic<u32>,
  blocks: atomic<u32>,
  lines: atomic<u32>,
  long_lines: atomic<u32>,
  /// Pieces beyond the one that each line has.
  extra_pieces: atomic<u32>,
  commands: atomic<u32>,
  edges: atomic<u32>,
  /// Not 0 if `tiles` ran past the largest u32.
  wrapped: atomic<u32>,
}

/// `Demand`, for passes that only read it.
struct Used {
  tiles: u32,
  blocks: u32,
  lines: u32,
  long_lines: u32,
  extra_pieces: u32,
  commands: u32,
  edges: u32,
  wrapped: u32,
}

/// A draw's place in this frame.
struct PlacedDraw {
  /// Fixed point. The geometry is clamped to this, which applies the clip box exactly.
  bounds: vec4i,
  /// The pixels touched, through `pixels_of`.
  pixels: vec2u,
  brush: vec2u,
  /// The draw has a record for each tile of its box, row by row from here. NONE if it has none.
  first_tile: u32,
  tag: u32,
  view: u32,
  /// The visible segments of a partition of draws are numbered in one run of slots. This draw's end here.
  end_slot: u32,
}

/// The slots that a workgroup flattens at a time, and the first and last of the draws that they belong to.
struct Block {
  first_slot: u32,
  end_slot: u32,
  first_draw: u32,
  last_draw: u32,
}

fn pack_pixels(pixels: vec4u) -> vec2u {
  return pixels.xy | (pixels.zw << vec2u(16u));
}

fn pixels_of(packed: vec2u) -> vec4u {
  return vec4u(packed & vec2u(0xffffu), packed >> vec2u(16u));
}

/// One draw in one tile.
struct TileRecord {
  /// The sum of `tally_of` its edges.
  tally: u32,
  /// How the winding at the tile's top left differs from that of the tile before it in its bin.
  winding_step: i32,
  /// The union of `reach_of` its edges, or 0 if that was not worth keeping.
  reach: u32,
  /// One more than the index of its first edge, or 0 while the draw is not known to show in this tile.
  edges_after: u32,
}

struct Line {
  start: vec2i,
  /// The end less the start, as two i16.
  delta: u32,
  /// NONE for a line that was reserved and not used.
  draw: u32,
}

fn short_line(start: vec2i, end: vec2i, draw: u32) -> Line {
  let delta = end - start;
  return Line(start, u32((delta.x & 0xffff) | (delta.y << 16u)), draw);
}

/// How far apart two points are on each axis. Not `abs(a - b)`: where `max` takes both of its results, NVIDIA's
/// driver 580 drops the `abs` on an H100.
fn span_between(a: vec2i, b: vec2i) -> vec2i {
  return max(a, b) - min(a, b);
}

fn line_end(line: Line) -> vec2i {
  return line.start + (vec2i(i32(line.delta << 16u), i32(line.delta)) >> vec2u(16u));
}

/// The part of a line within one tile. Each of the two words is one end: x and y, from 0 to TILE.
alias Edge = vec2u;

/// Marks the end at which an edge crosses its tile's left side.
const ON_LEFT_SIDE = 0x80000000u;

fn edge_end(x: i32, y: i32, on_left_side: bool) -> u32 {
  return u32(x | (y << 16u)) | select(0u, ON_LEFT_SIDE, on_left_side);
}

fn end_x(end: u32) -> i32 {
  return i32(end & 0xffffu);
}

fn end_y(end: u32) -> i32 {
  return i32((end >> 16u) & 0x7fffu);
}

/// Whether the edge changes any winding: its ends differ in height, or one of them is on the left side.
fn matters(edge: Edge) -> bool {
  return (edge.x ^ edge.y) > 0xffffu;
}

/// Whether a level edge runs through pixels and not between them. It adds no area, but it counts as traffic.
fn parts_pixels(edge: Edge) -> bool {
  return ((end_y(edge.x) & (PIXEL - 1)) != 0) & (edge.x != edge.y);
}

fn crosses_left_side(edge: Edge) -> bool {
  return (edge.x | edge.y) >= ON_LEFT_SIDE;
}

/// Where an edge crosses its tile's left side, and how that changes the winding below. `step` is 0 if it does not.
struct SideCrossing {
  y: i32,
  step: i32,
}

fn side_crossing(edge: Edge) -> SideCrossing {
  let enters = edge.x >= ON_LEFT_SIDE;
  return SideCrossing(end_y(select(edge.y, edge.x, enters)), i32(edge.y >= ON_LEFT_SIDE) - i32(enters));
}

const TALLY_COUNT_BITS = 25u;

/// Counts an edge in the low bits, and its step on the left side in the rest.
fn tally_of(edge: Edge) -> u32 {
  return 1u + (((edge.y >> 31u) - (edge.x >> 31u)) << TALLY_COUNT_BITS);
}

fn tally_count(tally: u32) -> u32 {
  return tally & ((1u << TALLY_COUNT_BITS) - 1u);
}

/// Whether the steps on the left side surely cancel. The sum is kept modulo 128, so only a small count can tell.
fn tally_cancels(tally: u32) -> bool {
  return tally < 128u;
}

/// A reach has a bit for each row, and from this bit on, one for each pair of columns.
const REACH_PAIRS_SHIFT = 20u;

fn reach_of_end(end: u32) -> u32 {
  let row = u32(end_y(end)) >> PIXEL_SHIFT;
  let pair = (u32(end_x(end)) >> PIXEL_SHIFT) / 2u;
  return (1u << row) | (1u << (REACH_PAIRS_SHIFT + pair));
}

fn reach_of(edge: Edge) -> u32 {
  return reach_of_end(edge.x) | reach_of_end(edge.y);
}

/// The quads and rows in which edges of this reach write, as `pack_extent` takes them. The ends may be past the tile.
fn part_reached(reach: u32) -> vec4u {
  let rows = reach & ((1u << REACH_PAIRS_SHIFT) - 1u);
  let pairs = reach >> REACH_PAIRS_SHIFT;
  return vec4u(
    firstTrailingBit(pairs) / 2u,
    firstTrailingBit(rows),
    (firstLeadingBit(pairs) + 3u) / 2u,
    firstLeadingBit(rows) + 1u,
  );
}

/// An edge on its way to its tile's list.
struct Piece {
  edge: Edge,
  /// Its tile record, or NONE.
  record: u32,
  rank: u32,
}

/// One draw in one tile, for the fine pass.
struct Command {
  brush: vec2u,
  first_edge: u32,
  /// Its edges, and the rows that it needs to sum them in, packed so that sizes can be added.
  size: u32,
  tag: u32,
  /// The winding at the tile's top left and the part of the tile that the draw's box touches, packed.
  extent: u32,
}

fn pack_size(edges: u32, rows: u32) -> u32 {
  return (edges << 7u) | select(rows, 0u, edges == 0u);
}

fn edges_in(size: u32) -> u32 {
  return size >> 7u;
}

fn rows_in(size: u32) -> u32 {
  return size & 127u;
}

/// `part` is the first quad (four pixels of a row), the first row, and the ends of those two ranges.
fn pack_extent(part: vec4u, winding: i32) -> u32 {
  return part.x | (part.y << 2u) | (part.z << 6u) | (part.w << 9u) | u32(winding << 14u);
}

fn first_quad(extent: u32) -> u32 {
  return extent & 3u;
}

fn first_row(extent: u32) -> u32 {
  return (extent >> 2u) & 15u;
}

fn end_quad(extent: u32) -> u32 {
  return (extent >> 6u) & 7u;
}

fn end_row(extent: u32) -> u32 {
  return (extent >> 9u) & 31u;
}

fn corner_winding(extent: u32) -> i32 {
  return i32(extent) >> 14u;
}

/// A tile's commands are a chain of blocks, back to front. A link is stored as a command: the first link of
/// tile t at index t, and each later one after the block before it. The first also holds the colour to start from.
struct Link {
  color: vec2u,
  first: u32,
  count: u32,
}

fn link_as_command(link: Link) -> Command {
  return Command(link.color, link.first, link.count, 0u, 0u);
}

fn command_as_link(command: Command) -> Link {
  return Link(command.brush, command.first_edge, command.size);
}
