// Adds edges into rows of winding steps. Summing a row from the left then gives each pixel's mean winding.
//
// The steps are integers, so they do not depend on the order in which invocations add them.

import constants::WG;
import package::raster::frame::{Edge, ON_LEFT_SIDE, PIXEL, PIXEL_SHIFT, TILE, end_x, end_y};

/// A winding of 1 over a whole pixel: twice its area in fixed-point units, so that trapezoids need no halving.
const WHOLE = 131072;
/// The rows that the draws of one batch share. A draw takes only those that its box touches.
const BATCH_ROWS = select(48u, 16u, WG == 1u);
/// A row has a cell for each pixel, and one that takes what falls off its end.
const ROW_CELLS = 17;

var<workgroup> cells: array<atomic<i32>, BATCH_ROWS * u32(ROW_CELLS)>;
/// The same rows once they are summed, four quads each.
var<workgroup> coverages: array<vec4f, BATCH_ROWS * 4u>;

/// The rows of one draw, and which of them an invocation is to add: `phase`, then every `stride`-th.
struct Rows {
  /// The cell at which row 0 of the tile would start.
  origin: i32,
  end: i32,
  phase: i32,
  stride: i32,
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

/// An edge from its upper end to its lower. `direction` is 1 if it ran downward and -1 if upward.
struct Slope {
  top_x: i32,
  top_y: i32,
  bottom_x: i32,
  bottom_y: i32,
  direction: i32,
}

fn slope_of(edge: Edge) -> Slope {
  let downward = end_y(edge.x) < end_y(edge.y);
  let top = select(edge.y, edge.x, downward);
  let bottom = select(edge.x, edge.y, downward);
  return Slope(end_x(top), end_y(top), end_x(bottom), end_y(bottom), select(-1, 1, downward));
}

/// Adds the part of an edge within one row. It spans `left` to `right` and is `height` tall.
fn add_to_row(row_start: i32, left: i32, right: i32, height: i32, rise: i32, direction: i32) {
  var cell = row_start + min(left >> PIXEL_SHIFT, 15);
  var wall = min((left | (PIXEL - 1)) + 1, TILE);
  var x = left;
  var used = 0;
  var carry = 0;
  for (; wall < right; wall += PIXEL) {
    let reached = min(((wall - left) * rise) >> 16u, height);
    let part = (reached - used) * direction;
    let area = part * (wall - x);
    atomicAdd(&cells[cell], area + carry);
    carry = part * 2 * PIXEL - area;
    used = reached;
    x = wall;
    cell++;
  }
  let part = (height - used) * direction;
  let area = part * (2 * wall - x - right);
  atomicAdd(&cells[cell], area + carry);
  atomicAdd(&cells[cell + 1], part * 2 * PIXEL - area);
}

/// Adds the exact area to the right of an edge.
fn add_area(edge: Edge, rows: Rows) {
  if (edge.x | edge.y) >= ON_LEFT_SIDE {
    let side = side_crossing(edge);
    for (var row = (side.y >> PIXEL_SHIFT) + rows.phase; row < rows.end; row += rows.stride) {
      let below = min((row + 1) * PIXEL - side.y, PIXEL);
      atomicAdd(&cells[rows.origin + row * ROW_CELLS], below * 2 * PIXEL * side.step);
    }
  }
  let slope = slope_of(edge);
  let width = slope.bottom_x - slope.top_x;
  let height = slope.bottom_y - slope.top_y;
  // Both in 16.16 fixed point.
  let ratios = vec2i(vec2f(vec2i(width, height)) * 65536.0 / vec2f(max(vec2i(height, abs(width)), vec2i(1))));
  let run = ratios.x;
  let rise = ratios.y;
  for (var row = (slope.top_y >> PIXEL_SHIFT) + rows.phase; row * PIXEL < slope.bottom_y; row += rows.stride) {
    let top = max(row * PIXEL, slope.top_y);
    let bottom = min((row + 1) * PIXEL, slope.bottom_y);
    let top_x = slope.top_x + (((top - slope.top_y) * run) >> 16u);
    let along = slope.top_x + (((bottom - slope.top_y) * run) >> 16u);
    let bottom_x = select(along, slope.bottom_x, bottom == slope.bottom_y);
    let row_start = rows.origin + row * ROW_CELLS;
    add_to_row(row_start, min(top_x, bottom_x), max(top_x, bottom_x), bottom - top, rise, slope.direction);
  }
}

/// Adds the winding at one point of each pixel. A point on a top or left edge is inside, so that of two shapes
/// that share an edge exactly one has it.
fn add_samples(edge: Edge, rows: Rows, point: vec2i) {
  let round_up = PIXEL - 1 - point.y;
  let side = side_crossing(edge);
  if side.step != 0 {
    for (var row = ((side.y + round_up) >> PIXEL_SHIFT) + rows.phase; row < rows.end; row += rows.stride) {
      atomicAdd(&cells[rows.origin + row * ROW_CELLS], WHOLE * side.step);
    }
  }
  let slope = slope_of(edge);
  let height = slope.bottom_y - slope.top_y;
  let end = (slope.bottom_y + round_up) >> PIXEL_SHIFT;
  for (var row = ((slope.top_y + round_up) >> PIXEL_SHIFT) + rows.phase; row < end; row += rows.stride) {
    // The edge's distance past the first point of the row, times its height.
    let past = (slope.top_x - point.x) * height + (row * PIXEL + point.y - slope.top_y) * (slope.bottom_x - slope.top_x);
    let column = (past + PIXEL * height - 1) / (PIXEL * height);
    atomicAdd(&cells[rows.origin + row * ROW_CELLS + column], WHOLE * slope.direction);
  }
}

/// Reads four cells and leaves them zero for the next batch. Returns their running sums.
fn take_quad(cell: u32) -> vec4i {
  var sums = vec4i(
    atomicLoad(&cells[cell]),
    atomicLoad(&cells[cell + 1u]),
    atomicLoad(&cells[cell + 2u]),
    atomicLoad(&cells[cell + 3u]),
  );
  atomicStore(&cells[cell], 0);
  atomicStore(&cells[cell + 1u], 0);
  atomicStore(&cells[cell + 2u], 0);
  atomicStore(&cells[cell + 3u], 0);
  sums += vec4i(0, sums.xyz);
  return sums + vec4i(0, 0, sums.xy);
}

/// The fill rule, applied to mean windings.
fn coverage_of(winding: vec4i, even_odd: bool) -> vec4f {
  var covered = min(abs(winding), vec4i(WHOLE));
  if even_odd {
    covered = abs(((winding + WHOLE) & vec4i(2 * WHOLE - 1)) - WHOLE);
  }
  return vec4f(covered) * (1.0 / f32(WHOLE));
}
