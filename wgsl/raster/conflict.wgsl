// Finds the tiles in which summed area may be wrong for a fill.
//
// Summed area applies the fill rule to a pixel's mean winding. That is exact while the pixel holds no more than two
// neighbouring windings. Where contours overlap, or opposite windings share an edge, a third winding nearly always
// shows in the mean of some pixel of the tile, or at one of its corners.

import package::raster::coverage::{WHOLE, WHOLE_SHIFT};
import package::raster::frame::{Command, Edge, TILE, corner_winding, end_y, side_crossing};
import package::scene::draw::{TAG_EVEN_ODD, has};

/// Mean windings this close to a whole number count as it: rounding leaves slivers.
const SLIVER = WHOLE / 64;
/// A step of 1 at each corner of a tile. A word of corner steps has a signed byte for each.
const TOP_LEFT = 0x1;
const TOP_RIGHT = 0x100;
const BOTTOM_LEFT = 0x10000;
const BOTTOM_RIGHT = 0x1000000;
/// A set of levels has a bit for each winding, relative to that at the tile's top left, which has this bit.
const CORNER_LEVEL = 15;

/// How an edge changes the winding at each corner of its tile, a byte for each. A shared edge that only clips a
/// corner changes no pixel's sign, but it always parts two corners.
fn corner_steps(edge: Edge) -> i32 {
  let side = side_crossing(edge);
  let through_top = i32(end_y(edge.x) == 0) - i32(end_y(edge.y) == 0);
  let through_bottom = i32(end_y(edge.y) == TILE) - i32(end_y(edge.x) == TILE);
  let below = select(0, TOP_LEFT + TOP_RIGHT, side.y == 0) + select(BOTTOM_LEFT + BOTTOM_RIGHT, 0, side.y == TILE);
  return side.step * below + through_top * TOP_RIGHT + through_bottom * BOTTOM_RIGHT;
}

/// Adding 128 to each byte first undoes what negative bytes borrowed from their neighbours.
fn unpack_corner_steps(steps: i32) -> vec4i {
  let biased = vec4u(u32(steps) + 0x80808080u);
  return vec4i((biased >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu)) - 128;
}

/// The levels that some pixels' least and greatest mean windings and a tile's corner steps show.
fn levels_seen(least: vec4i, greatest: vec4i, steps: i32) -> u32 {
  var low = (least + SLIVER) >> vec4u(WHOLE_SHIFT);
  var high = (greatest + (WHOLE - SLIVER - 1)) >> vec4u(WHOLE_SHIFT);
  if steps != 0 {
    let corners = unpack_corner_steps(steps);
    low = min(low, corners);
    high = max(high, corners);
  }
  let lowest = max(min(min(low.x, low.y), min(low.z, low.w)), -CORNER_LEVEL);
  let highest = min(max(max(high.x, high.y), max(high.z, high.w)), CORNER_LEVEL);
  return (2u << u32(CORNER_LEVEL + highest)) - (1u << u32(CORNER_LEVEL + lowest));
}

/// Whether a fill with these levels needs mending. Under the non-zero rule it does not where it is all inside.
fn is_conflicted(command: Command, levels: u32) -> bool {
  let outside = u32(CORNER_LEVEL - corner_winding(command.extent));
  let has_outside = outside < 32u && has(levels, 1u << outside);
  return countOneBits(levels) > 2u && (has_outside || has(command.tag, TAG_EVEN_ODD));
}
