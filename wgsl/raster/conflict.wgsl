// Mends the pixels where summed area is wrong.
//
// Summed area applies the fill rule to a pixel's mean winding. That is exact while the pixel holds no more than two
// neighbouring windings. Where parts of a path that wind opposite ways share an edge, the mean is near zero and a
// seam shows. A draw whose windings in a tile could do that has its doubtful pixels sampled point by point.

import package::raster::coverage::{WHOLE, WHOLE_SHIFT, slope_of};
import package::raster::frame::{Command, Edge, PIXEL, TILE, corner_winding, edges_in, end_x, end_y, side_crossing};
import package::raster::quad::QUAD_LANES;
import package::scene::draw::{TAG_EVEN_ODD, has};

@group(0) @binding(0) var<storage> edges: array<Edge>;

const POINT_COUNT = 16u;
/// Mean windings this close to a whole number count as it: rounding leaves slivers.
const SLIVER = WHOLE / 64;
/// A step of 1 at each corner of a tile. A word of corner steps has a signed byte for each.
const TOP_LEFT = 0x1;
const TOP_RIGHT = 0x100;
const BOTTOM_LEFT = 0x10000;
const BOTTOM_RIGHT = 0x1000000;

/// Point `index` of a pixel's sixteen: no two are in one row or column of a 16×16 grid.
fn point_x(index: vec4i) -> vec4i {
  return 16 * index + 8;
}

fn point_y(index: vec4i) -> vec4i {
  return 16 * ((5 * index + 2) & vec4i(15)) + 8;
}

fn sample_point(index: u32) -> vec2i {
  return vec2i(point_x(vec4i(i32(index))).x, point_y(vec4i(i32(index))).x);
}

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

/// Whether a tile needs mending, from its pixels' least and greatest mean winding and its corner steps, all relative
/// to the winding at its top left.
fn is_conflicted(command: Command, least: i32, greatest: i32, steps: i32) -> bool {
  var lowest = (least + SLIVER) >> WHOLE_SHIFT;
  var highest = (greatest - SLIVER + WHOLE - 1) >> WHOLE_SHIFT;
  if steps != 0 {
    let corners = unpack_corner_steps(steps);
    lowest = min(min(lowest, corners.x), min(min(corners.y, corners.z), corners.w));
    highest = max(max(highest, corners.x), max(max(corners.y, corners.z), corners.w));
  }
  let corner = corner_winding(command.extent);
  return select((corner + lowest < 0) & (corner + highest > 0), highest - lowest > 1, has(command.tag, TAG_EVEN_ODD));
}

/// How many edges come near each pixel of the quad at `corner`.
fn edges_near(command: Command, corner: vec2i) -> vec4i {
  let lefts = corner.x + vec4i(QUAD_LANES) * PIXEL;
  var count = vec4i();
  for (var index = command.first_edge; index < command.first_edge + edges_in(command.size); index++) {
    let edge = edges[index];
    if (max(end_y(edge.x), end_y(edge.y)) > corner.y) & (min(end_y(edge.x), end_y(edge.y)) < corner.y + PIXEL) {
      let left = vec4i(min(end_x(edge.x), end_x(edge.y)));
      let right = vec4i(max(end_x(edge.x), end_x(edge.y)));
      count += vec4i((right > lefts) & (left < lefts + PIXEL));
    }
  }
  return count;
}

/// How one edge changes the winding at four points.
fn winding_steps(edge: Edge, x: vec4i, y: vec4i) -> vec4i {
  let side = side_crossing(edge);
  let slope = slope_of(edge);
  let beside = (y >= vec4i(slope.top_y)) & (y < vec4i(slope.bottom_y));
  let past = (x - slope.top_x) * (slope.bottom_y - slope.top_y) >= (y - slope.top_y) * (slope.bottom_x - slope.top_x);
  return select(vec4i(), vec4i(side.step), y >= vec4i(side.y)) + select(vec4i(), vec4i(slope.direction), beside & past);
}

/// The windings at four points of one pixel.
fn windings_at(command: Command, x: vec4i, y: vec4i) -> vec4i {
  var windings = vec4i(corner_winding(command.extent));
  for (var index = command.first_edge; index < command.first_edge + edges_in(command.size); index++) {
    let edge = edges[index];
    let is_below = min(end_y(edge.x), end_y(edge.y)) > (y.x | (PIXEL - 1));
    if max(end_y(edge.x), end_y(edge.y)) <= (y.x & -PIXEL) {
      windings += side_crossing(edge).step;
    } else if !is_below {
      windings += winding_steps(edge, x, y);
    }
  }
  return windings;
}

/// The coverage of the pixel at `corner`: `summed` if it holds no windings that are two apart, or else by points.
fn mend_pixel(command: Command, corner: vec2i, summed: f32) -> f32 {
  let rule = vec4i(select(-1, 1, has(command.tag, TAG_EVEN_ODD)));
  var low = vec4i(0x7fffffff);
  var high = -low;
  var inside = vec4i();
  // After the points come the pixel's corners, which any straight edge must part.
  for (var first = 0u; first <= POINT_COUNT; first += 4u) {
    let index = vec4i(first + QUAD_LANES);
    let x = select(point_x(index), vec4i(0, PIXEL - 1, 0, PIXEL - 1), first == POINT_COUNT);
    let y = select(point_y(index), vec4i(0, 0, PIXEL - 1, PIXEL - 1), first == POINT_COUNT);
    let windings = windings_at(command, corner.x + x, corner.y + y);
    low = min(low, windings);
    high = max(high, windings);
    inside += vec4i(((windings & rule) != vec4i()) & vec4(first < POINT_COUNT));
  }
  let spread = max(max(high.x, high.y), max(high.z, high.w)) - min(min(low.x, low.y), min(low.z, low.w));
  return select(summed, f32(inside.x + inside.y + inside.z + inside.w) / f32(POINT_COUNT), spread > 1);
}

/// Mends the summed coverage of the quad whose first pixel is `pixel` of the tile.
fn mend_quad(command: Command, pixel: vec2i, summed: vec4f) -> vec4f {
  // Under the non-zero rule a mean of a whole winding or more is taken as covered.
  let doubtful = (summed < vec4f(1.0)) | vec4(has(command.tag, TAG_EVEN_ODD));
  if !any(doubtful) {
    return summed;
  }
  let crowded = doubtful & (edges_near(command, pixel * PIXEL) > vec4i(1));
  var coverage = summed;
  for (var lane = 0u; lane < 4u; lane++) {
    if crowded[lane] {
      let mended = mend_pixel(command, (pixel + vec2i(i32(lane), 0)) * PIXEL, summed[lane]);
      coverage = select(coverage, vec4f(mended), QUAD_LANES == vec4u(lane));
    }
  }
  return coverage;
}
