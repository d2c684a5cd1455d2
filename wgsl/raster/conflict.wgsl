// Mends the pixels where summed area is wrong.
//
// Summed area applies the fill rule to a pixel's mean winding. That is exact while the pixel holds no more than two
// neighbouring windings. Where parts of a path that wind opposite ways share an edge, the mean is near zero and a
// seam shows. A draw whose windings in a tile could do that has its doubtful pixels sampled point by point.

import package::raster::coverage::{WHOLE, side_crossing, slope_of};
import package::raster::frame::{Command, Edge, PIXEL, TILE, corner_winding, end_x, end_y};
import package::raster::quad::QUAD_LANES;
import package::scene::draw::{TAG_EVEN_ODD, has};

@group(0) @binding(0) var<storage> edges: array<Edge>;

/// Sixteen points of a pixel, no two in one row or column of a 16×16 grid, and then its corners.
const POINT_X = array(
  vec4i(8, 24, 40, 56), vec4i(72, 88, 104, 120), vec4i(136, 152, 168, 184), vec4i(200, 216, 232, 248),
  vec4i(0, 255, 0, 255),
);
const POINT_Y = array(
  vec4i(40, 120, 200, 24), vec4i(104, 184, 8, 88), vec4i(168, 248, 72, 152), vec4i(232, 56, 136, 216),
  vec4i(0, 0, 255, 255),
);
const POINT_COUNT = 16u;
/// Mean windings this close to a whole number count as it: rounding leaves slivers.
const SLIVER = WHOLE / 64;

fn sample_point(index: u32) -> vec2i {
  return vec2i(POINT_X[index / 4u][index % 4u], POINT_Y[index / 4u][index % 4u]);
}

/// How an edge changes the winding at each corner of its tile, a byte for each. A shared edge that only clips a
/// corner changes no pixel's sign, but it always parts two corners.
fn corner_steps(edge: Edge) -> i32 {
  let side = side_crossing(edge);
  let through_top = i32(end_y(edge.x) == 0) - i32(end_y(edge.y) == 0);
  let through_bottom = i32(end_y(edge.y) == TILE) - i32(end_y(edge.x) == TILE);
  let beside = select(select(0x01010000, 0, side.y == TILE), 0x01010101, side.y == 0);
  return side.step * beside + through_top * 0x100 + through_bottom * 0x1000000;
}

/// Whether a tile needs mending, from the least and greatest mean winding of its pixels and its corner steps.
fn is_conflicted(command: Command, least: i32, greatest: i32, steps: i32) -> bool {
  let biased = (vec4u(u32(steps) + 0x80808080u) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
  let corners = (vec4i(biased) - 128 + corner_winding(command.extent)) * WHOLE;
  let low = min(min(corners.xy, corners.zw), vec2i(least));
  let high = max(max(corners.xy, corners.zw), vec2i(greatest));
  let lowest = (min(low.x, low.y) + SLIVER) >> 17u;
  let highest = (max(high.x, high.y) - SLIVER + WHOLE - 1) >> 17u;
  return select((lowest < 0) & (highest > 0), highest - lowest > 1, has(command.tag, TAG_EVEN_ODD));
}

/// How many edges come near each pixel of the quad at `corner`.
fn edges_near(command: Command, corner: vec2i) -> vec4i {
  let lefts = corner.x + vec4i(QUAD_LANES) * PIXEL;
  var count = vec4i();
  for (var index = command.first_edge; index < command.first_edge + command.edge_count; index++) {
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

/// The coverage of the pixel at `corner`: `summed` if that can be trusted, or else by points.
fn mend_pixel(command: Command, corner: vec2i, summed: f32) -> f32 {
  var windings: array<vec4i, 5>;
  var above = corner_winding(command.extent);
  for (var index = command.first_edge; index < command.first_edge + command.edge_count; index++) {
    let edge = edges[index];
    if max(end_y(edge.x), end_y(edge.y)) <= corner.y {
      above += side_crossing(edge).step;
    } else if min(end_y(edge.x), end_y(edge.y)) < corner.y + PIXEL {
      for (var group = 0u; group < 5u; group++) {
        windings[group] += winding_steps(edge, corner.x + POINT_X[group], corner.y + POINT_Y[group]);
      }
    }
  }
  let rule = vec4i(select(-1, 1, has(command.tag, TAG_EVEN_ODD)));
  var low = windings[4];
  var high = windings[4];
  var inside = vec4i();
  for (var group = 0u; group < 4u; group++) {
    low = min(low, windings[group]);
    high = max(high, windings[group]);
    inside += vec4i(((windings[group] + above) & rule) != vec4i());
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
