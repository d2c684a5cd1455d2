// Adds edges into rows of winding steps. Summing a row from the left then gives each pixel's mean winding.
//
// The steps are integers, so they do not depend on the order in which invocations add them.

import constants::WG;
import package::raster::frame::{Edge, ON_LEFT_SIDE, PIXEL, PIXEL_SHIFT, end_x, end_y, side_crossing};

/// A winding of 1 over a whole pixel: twice its area in fixed-point units, so that trapezoids need no halving.
const WHOLE = 131072;
const WHOLE_SHIFT = 17u;
/// The rows that the draws of one batch share. A draw takes only those that its box touches.
const BATCH_ROWS = select(32u, 16u, WG == 1u);
/// A row has a cell for each pixel, and some that take what falls off its end. An odd number spreads rows over banks.
const ROW_CELLS = 21;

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

/// How much of each of four pixels lies to the right of an edge that is `width` wide, as a share of the edge's height.
/// `walls` are the pixels' left sides, measured from the edge's left end.
fn share_covered(walls: vec4f, width: f32) -> vec4f {
  let per_pixel = 1.0 / (width + 1e-9);
  let before = saturate(walls * per_pixel);
  let through = min((walls + 1.0) * per_pixel, vec4f(1.0));
  // What passes through a pixel leaves a trapezoid to its right.
  return through - (through - before) * 0.5 * (max(-walls, vec4f()) + saturate(width - walls));
}

/// Adds the part of an edge within one row, four cells at a time. `left` and `width` are in pixels, and `whole` is
/// what it adds to a pixel that lies wholly to its right. Only differences of rounded areas are added, so they sum to
/// exactly that.
fn add_to_row(row_start: i32, left: f32, width: f32, whole: f32) {
  var column = i32(left);
  var areas = vec4i();
  loop {
    let first_wall = f32(column) - left;
    let earlier = areas;
    areas = nearest_integers(share_covered(first_wall + vec4f(0.0, 1.0, 2.0, 3.0), width) * whole);
    let steps = areas - vec4i(earlier.w, areas.xyz);
    let cell = u32(row_start + column);
    atomicAdd(&cells[cell], steps.x);
    atomicAdd(&cells[cell + 1u], steps.y);
    atomicAdd(&cells[cell + 2u], steps.z);
    atomicAdd(&cells[cell + 3u], steps.w);
    column += 4;
    if first_wall + 3.0 >= width {
      break;
    }
  }
}

/// Adding 1.5 × 2²³ to a value under 2²² leaves it, rounded, in the low bits of the sum.
fn nearest_integers(values: vec4f) -> vec4i {
  return bitcast<vec4i>(values + 12582912.0) - 0x4b400000;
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
  let top_x = f32(slope.top_x) / f32(PIXEL);
  // Pixels across for each fixed-point unit down.
  let lean = f32(slope.bottom_x - slope.top_x) / f32(PIXEL * max(slope.bottom_y - slope.top_y, 1));
  let leans_left = slope.bottom_x < slope.top_x;
  for (var row = (slope.top_y >> PIXEL_SHIFT) + rows.phase; row * PIXEL < slope.bottom_y; row += rows.stride) {
    let top = max(row * PIXEL, slope.top_y);
    let bottom = min((row + 1) * PIXEL, slope.bottom_y);
    let height = f32(bottom - top);
    let left = top_x + lean * f32(select(top, bottom, leans_left) - slope.top_y);
    add_to_row(rows.origin + row * ROW_CELLS, left, abs(lean) * height, height * f32(2 * PIXEL * slope.direction));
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
    let past =
      (slope.top_x - point.x) * height + (row * PIXEL + point.y - slope.top_y) * (slope.bottom_x - slope.top_x);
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
