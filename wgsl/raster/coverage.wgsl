// Adds edges into rows of winding steps. Summing a row from the left then gives each pixel's mean winding.
//
// The steps are integers, so they do not depend on the order in which invocations add them.

import constants::WG;
import package::binning::bins::TILE_PIXELS;
import package::raster::cursor::BATCH_ROWS;
import package::raster::frame::{Edge, PIXEL, PIXEL_SHIFT, crosses_left_side, end_x, end_y, side_crossing};
import package::raster::traffic::{course_of, note_passage};

/// A winding of 1 over a whole pixel: twice its area in fixed-point units, so that trapezoids need no halving.
const WHOLE = 131072;
const WHOLE_SHIFT = 17u;
/// A row has a cell for each pixel, and some that take what falls off its end. An odd number spreads rows over banks.
const ROW_CELLS = 21;
/// Within a row, x is in units of 2⁻²⁴ px.
const FINE_SHIFT = 24u;
const FINE_PIXEL = 1u << FINE_SHIFT;

/// Once the rows are summed, points.wgsl borrows the cells. A CPU has room to give it more.
const CELL_COUNT = select(BATCH_ROWS * u32(ROW_CELLS), 1024u, WG == 1u);

/// Zero between batches, but for those past the end of a row.
var<workgroup> cells: array<atomic<i32>, CELL_COUNT>;
/// The same rows once they are summed into mean windings, four quads each.
var<workgroup> means: array<vec4i, BATCH_ROWS * 4u>;

/// The rows of one draw, and which of them an invocation is to add: `phase`, then every `stride`-th.
struct Rows {
  /// The row of the batch that row 0 of the tile would be.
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

/// The part of an edge within one row.
struct Stretch {
  /// In fine units.
  left: i32,
  right: i32,
  /// In fixed point.
  height: f32,
  /// The height that the edge gains across one pixel.
  steepness: f32,
}

fn in_pixels(fine: i32) -> f32 {
  return f32(fine) * (1.0 / f32(FINE_PIXEL));
}

/// How much of a stretch's height has each of four pixels on its right, on average across the pixel.
fn heights_covered(stretch: Stretch, first_column: i32) -> vec4f {
  // The pixels' left sides, from the stretch's left end.
  let walls = in_pixels((first_column << FINE_SHIFT) - stretch.left) + vec4f(0.0, 1.0, 2.0, 3.0);
  let entries = max(walls, vec4f());
  let before = min(entries * stretch.steepness, vec4f(stretch.height));
  let through = min((walls + 1.0) * stretch.steepness, vec4f(stretch.height));
  // What passes through a pixel leaves a trapezoid to its right.
  let middles = 0.5 * (entries - walls + saturate(in_pixels(stretch.right - stretch.left) - walls));
  return through - (through - before) * middles;
}

fn add_to_cells(cell: u32, steps: vec4i) {
  atomicAdd(&cells[cell], steps.x);
  atomicAdd(&cells[cell + 1u], steps.y);
  atomicAdd(&cells[cell + 2u], steps.z);
  atomicAdd(&cells[cell + 3u], steps.w);
}

/// Adds a stretch to its row, four cells at a time. `weight` is the area that a unit of height adds to a pixel.
/// Only differences of rounded areas are added, so they sum to exactly the stretch's height times that.
fn add_to_row(row_start: i32, stretch: Stretch, weight: f32) {
  var column = stretch.left >> FINE_SHIFT;
  var areas = vec4i();
  loop {
    let earlier = areas;
    areas = nearest_integers(heights_covered(stretch, column) * weight);
    add_to_cells(u32(row_start + column), areas - vec4i(earlier.w, areas.xyz));
    if ((column + 3) << FINE_SHIFT) >= stretch.right {
      break;
    }
    column += 4;
  }
}

/// Adding 1.5 × 2²³ to a value under 2²² leaves it, rounded, in the low bits of the sum.
fn nearest_integers(values: vec4f) -> vec4i {
  return bitcast<vec4i>(values + 12582912.0) - 0x4b400000;
}

/// Adds what an edge does to the rows below the point where it crosses its tile's left side.
fn add_side(edge: Edge, rows: Rows) {
  let side = side_crossing(edge);
  for (var row = (side.y >> PIXEL_SHIFT) + rows.phase; row < rows.end; row += rows.stride) {
    let below = min((row + 1) * PIXEL - side.y, PIXEL);
    atomicAdd(&cells[(rows.origin + row) * ROW_CELLS], below * 2 * PIXEL * side.step);
  }
}

/// Adds the exact area to the right of an edge, going through its rows from its left end. If it `is_watched`, it
/// counts as traffic.
fn add_area(edge: Edge, rows: Rows, is_watched: bool) {
  if crosses_left_side(edge) {
    add_side(edge, rows);
  }
  let course = course_of(edge);
  let rightward = end_x(edge.x) < end_x(edge.y);
  let start = select(edge.y, edge.x, rightward);
  let end = select(edge.x, edge.y, rightward);
  // Mirroring a rising edge's y makes it fall. Inverting the bits of its rows then mirrors them back.
  let rises = end_y(end) < end_y(start);
  let mirror = -i32(rises);
  let top = select(end_y(start), -end_y(start), rises);
  let bottom = select(end_y(end), -end_y(end), rises);
  // A level edge is given a height of 1, and adds no area.
  let height = max(bottom - top, 1);
  let weight = f32(select(-2 * PIXEL, 2 * PIXEL, rightward != rises) * min(bottom - top, 1));
  let left = end_x(start) << (FINE_SHIFT - PIXEL_SHIFT);
  let lean = i32(u32((end_x(end) << (FINE_SHIFT - PIXEL_SHIFT)) - left) / u32(height));
  let steepness = f32(FINE_PIXEL) / (f32(lean) + 1e-9);
  for (var row = (top >> PIXEL_SHIFT) + rows.phase; row * PIXEL < bottom; row += rows.stride) {
    let before = max(row * PIXEL - top, 0);
    let through = min((row + 1) * PIXEL - top, height);
    let stretch = Stretch(left + lean * before, left + lean * through, f32(through - before), steepness);
    let slot = rows.origin + (row ^ mirror);
    add_to_row(slot * ROW_CELLS, stretch, weight);
    if is_watched {
      let end_column = (u32(stretch.right) + FINE_PIXEL - 1u) >> FINE_SHIFT;
      note_passage(course, row ^ mirror, slot, u32(stretch.left) >> FINE_SHIFT, end_column);
    }
  }
}

/// Adds the winding at one point of each pixel. A point on a top or left edge is inside, so that of two shapes
/// that share an edge exactly one has it.
fn add_samples(edge: Edge, rows: Rows, point: vec2i) {
  let round_up = PIXEL - 1 - point.y;
  let side = side_crossing(edge);
  if side.step != 0 {
    for (var row = ((side.y + round_up) >> PIXEL_SHIFT) + rows.phase; row < rows.end; row += rows.stride) {
      atomicAdd(&cells[(rows.origin + row) * ROW_CELLS], WHOLE * side.step);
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
    atomicAdd(&cells[(rows.origin + row) * ROW_CELLS + column], WHOLE * slope.direction);
  }
}

/// Reads four cells and leaves them zero.
fn take_cells(cell: u32) -> vec4i {
  let taken = vec4i(
    atomicLoad(&cells[cell]),
    atomicLoad(&cells[cell + 1u]),
    atomicLoad(&cells[cell + 2u]),
    atomicLoad(&cells[cell + 3u]),
  );
  atomicStore(&cells[cell], 0);
  atomicStore(&cells[cell + 1u], 0);
  atomicStore(&cells[cell + 2u], 0);
  atomicStore(&cells[cell + 3u], 0);
  return taken;
}

/// Zeroes the cells past the end of each row, which summing never reads.
fn clear_row_ends(lane: u32) {
  for (var slot = lane; slot < BATCH_ROWS; slot += WG) {
    for (var cell = TILE_PIXELS; cell < u32(ROW_CELLS); cell++) {
      atomicStore(&cells[slot * u32(ROW_CELLS) + cell], 0);
    }
  }
}

fn running_sums(steps: vec4i) -> vec4i {
  let sums = steps + vec4i(0, steps.xyz);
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
