// Adds edges into rows of winding steps. Summing a row from the left then gives each pixel's mean winding.
//
// The steps are integers, so they do not depend on the order in which invocations add them.

import constants::WG;
import package::raster::frame::{Edge, ON_LEFT_SIDE, PIXEL, PIXEL_SHIFT, end_x, end_y, side_crossing, span_between};

/// A winding of 1 over a whole pixel: twice its area in fixed-point units, so that trapezoids need no halving.
const WHOLE = 131072;
/// The rows that the draws of one batch share. A draw takes only those that its box touches.
const BATCH_ROWS = select(32u, 16u, WG == 1u);
/// A row has a cell for each pixel, and one that takes what falls off its end.
const ROW_CELLS = 17;

/// With room after the last row for the zeros that an edge on a tile's bottom adds.
var<workgroup> cells: array<atomic<i32>, (BATCH_ROWS + 1u) * u32(ROW_CELLS) + 1u>;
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

/// Adds a stretch of an edge that lies within one pixel. `direction` is -1 if the edge runs from `b` to `a`.
fn add_in_pixel(origin: i32, a: vec2i, b: vec2i, direction: i32) {
  let pixel = min(a, b) >> vec2u(PIXEL_SHIFT);
  let cell = origin + pixel.y * ROW_CELLS + pixel.x;
  let height = (b.y - a.y) * direction;
  let to_the_left = height * (a.x + b.x - 2 * PIXEL * pixel.x);
  atomicAdd(&cells[cell], height * 2 * PIXEL - to_the_left);
  atomicAdd(&cells[cell + 1], to_the_left);
}

/// Adds the exact area to the right of an edge.
///
/// It steps along the edge's longer axis, u, a pixel at a time. Each step then meets at most two pixels on the other
/// axis, v, so all steps cost the same, and invocations can share them out evenly.
fn add_area(edge: Edge, rows: Rows) {
  if (edge.x | edge.y) >= ON_LEFT_SIDE {
    let side = side_crossing(edge);
    for (var row = (side.y >> PIXEL_SHIFT) + rows.phase; row < rows.end; row += rows.stride) {
      let below = min((row + 1) * PIXEL - side.y, PIXEL);
      atomicAdd(&cells[rows.origin + row * ROW_CELLS], below * 2 * PIXEL * side.step);
    }
  }
  let a = vec2i(end_x(edge.x), end_y(edge.x));
  let b = vec2i(end_x(edge.y), end_y(edge.y));
  let span = span_between(a, b);
  let is_steep = span.y >= span.x;
  let is_forward = select(a.x < b.x, a.y < b.y, is_steep);
  let direction = select(-1, 1, is_forward);
  let start = swapped(select(b, a, is_forward), is_steep);
  let end = swapped(select(a, b, is_forward), is_steep);
  // How far v goes for a unit of u, and u for a unit of v, in 16.16 fixed point.
  let lengths = max(swapped(span, is_steep), vec2i(1));
  let slopes = vec2i(vec2f(vec2i(end.y - start.y, lengths.x)) * 65536.0 / vec2f(lengths));
  let limit = select(end.x, 0, span.y == 0);

  for (var wall = (start.x & -PIXEL) + rows.phase * PIXEL; wall < limit; wall += rows.stride * PIXEL) {
    let first_u = max(wall, start.x);
    let last_u = min(wall + PIXEL, end.x);
    let first_v = start.y + (((first_u - start.x) * slopes.x) >> 16u);
    let last_v = select(start.y + (((last_u - start.x) * slopes.x) >> 16u), end.y, last_u == end.x);
    let middle_v = max(max(first_v, last_v) & -PIXEL, min(first_v, last_v));
    let middle_u = min(first_u + (((max(first_v, middle_v) - min(first_v, middle_v)) * slopes.y) >> 16u), last_u);
    let middle = swapped(vec2i(middle_u, middle_v), is_steep);
    add_in_pixel(rows.origin, swapped(vec2i(first_u, first_v), is_steep), middle, direction);
    add_in_pixel(rows.origin, middle, swapped(vec2i(last_u, last_v), is_steep), direction);
  }
}

fn swapped(point: vec2i, swap: bool) -> vec2i {
  return select(point, point.yx, swap);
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
