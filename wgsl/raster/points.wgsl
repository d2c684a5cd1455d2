// Mends the pixels where summed area is wrong, by taking the winding at 16 points of each.
//
// It works as summing area does: edges add steps into a row of cells, and the row is summed from the left. A mended
// pixel is given the mean winding for which the fill rule yields its true coverage.

import package::binning::bins::TILE_PIXELS;
import package::raster::coverage::{CELL_COUNT, Slope, WHOLE, add_to_cells, means, slope_of, take_cells};
import package::raster::frame::{
  Command, Edge, PIXEL, PIXEL_SHIFT, TILE, corner_winding, crosses_left_side, end_y, side_crossing,
};
import package::raster::quad::QUAD_LANES;
import package::scene::draw::{TAG_EVEN_ODD, has};

const POINT_COUNT = 16u;
/// A pixel that is covered this many times on average is left as it is. Dense charts are mostly such pixels.
const DEEP = 6 * WHOLE;
/// More than an estimate of an edge's x can be off by, in fixed-point units.
const ROUNDING = 2;

/// A pixel's sixteen points in fours: no two are in one row or column of a 16×16 grid. Last come its corners, which
/// any straight edge through it must part.
const POINTS_X = array(
  vec4i(8, 24, 40, 56),
  vec4i(72, 88, 104, 120),
  vec4i(136, 152, 168, 184),
  vec4i(200, 216, 232, 248),
  vec4i(0, 255, 0, 255),
);
const POINTS_Y = array(
  vec4i(40, 120, 200, 24),
  vec4i(104, 184, 8, 88),
  vec4i(168, 248, 72, 152),
  vec4i(232, 56, 136, 216),
  vec4i(0, 0, 255, 255),
);
const CORNERS = POINT_COUNT / 4u;

fn sample_point(index: u32) -> vec2i {
  return vec2i(POINTS_X[index / 4u][index % 4u], POINTS_Y[index / 4u][index % 4u]);
}

/// The winding at each of those points, as a signed field for each four. Fields borrow from their neighbours, so
/// sums may run out of range on the way; only the windings that are read must lie within ±31.
alias Windings = vec4i;
const FIELD_BITS = 6u;
const EVERY_FIELD = 0x1041041;
const FIELD_BIAS = 32;

fn field_of(windings: Windings, four: u32) -> vec4i {
  return (((windings + FIELD_BIAS * EVERY_FIELD) >> vec4u(FIELD_BITS * four)) & vec4i(2 * FIELD_BIAS - 1)) - FIELD_BIAS;
}

/// A row of points has four cells for each pixel. This many are read at a time.
const READING_CELLS = 4u * TILE_PIXELS;
const MOST_READINGS = CELL_COUNT / READING_CELLS;

/// A row of a tile while its points are being read.
struct Reading {
  /// In fixed point.
  top: i32,
  /// A bit for each pixel that is to be mended.
  wanted: u32,
  first_cell: u32,
}

fn first_column(reading: Reading) -> i32 {
  return i32(countTrailingZeros(reading.wanted));
}

fn last_column(reading: Reading) -> i32 {
  return 31 - i32(countLeadingZeros(reading.wanted));
}

fn cell_of(reading: Reading, column: i32) -> u32 {
  return reading.first_cell + 4u * u32(column);
}

/// What an edge that crosses its tile's left side does to every pixel of the row at `top`.
fn side_steps(edge: Edge, top: i32) -> Windings {
  let side = side_crossing(edge);
  var steps = Windings();
  for (var four = 0u; four <= CORNERS; four++) {
    steps += select(vec4i(), vec4i(side.step << (FIELD_BITS * four)), POINTS_Y[four] >= vec4i(side.y - top));
  }
  return steps;
}

/// Adds an edge to the points on its right, going through the pixels that it parts.
fn add_slope(slope: Slope, reading: Reading) {
  let top_y = slope.top_y - reading.top;
  let width = slope.bottom_x - slope.top_x;
  let height = slope.bottom_y - slope.top_y;
  let leftmost_y = clamp(select(0, PIXEL, width < 0) - top_y, 0, height);
  let leftmost = slope.top_x + i32(f32(leftmost_y * width) / f32(height));
  var column = max((leftmost - ROUNDING) >> PIXEL_SHIFT, first_column(reading));
  if column > last_column(reading) {
    return;
  }

  // For each point: what the edge adds there, and how far it is to the right of the edge's line, times the height.
  var gains: array<vec4i, CORNERS + 1u>;
  var distances: array<vec4i, CORNERS + 1u>;
  var whole = Windings();
  for (var four = 0u; four <= CORNERS; four++) {
    let y = POINTS_Y[four] - top_y;
    gains[four] = select(vec4i(), vec4i(slope.direction << (FIELD_BITS * four)), (y >= vec4i()) & (y < vec4i(height)));
    distances[four] = POINTS_X[four] * height - y * width;
    whole += gains[four];
  }
  var before = Windings();
  for (; column <= last_column(reading) && any(before != whole); column++) {
    let least = vec4i((slope.top_x - column * PIXEL) * height);
    var gained = Windings();
    for (var four = 0u; four <= CORNERS; four++) {
      gained += select(gains[four], vec4i(), distances[four] < least);
    }
    add_to_cells(cell_of(reading, column), gained - before);
    before = gained;
  }
}

/// A bit for each row of its tile in which an edge changes any winding.
fn rows_changed(edge: Edge) -> u32 {
  let top = min(end_y(edge.x), end_y(edge.y));
  let bottom = select(max(end_y(edge.x), end_y(edge.y)), TILE, crosses_left_side(edge));
  return (1u << u32((bottom + PIXEL - 1) >> PIXEL_SHIFT)) - (1u << u32(top >> PIXEL_SHIFT));
}

fn add_to_reading(edge: Edge, reading: Reading) {
  if crosses_left_side(edge) {
    add_to_cells(cell_of(reading, first_column(reading)), side_steps(edge, reading.top));
  }
  let slope = slope_of(edge);
  if slope.bottom_y > max(slope.top_y, reading.top) {
    add_slope(slope, reading);
  }
}

fn sum_lanes(values: vec4i) -> i32 {
  let pairs = values.xy + values.zw;
  return pairs.x + pairs.y;
}

/// What should stand for the `mean` winding of a pixel with these windings.
fn mended(mean: i32, windings: Windings, even_odd: bool) -> i32 {
  var low = field_of(windings, CORNERS);
  var high = low;
  var inside = vec4i();
  var layers = vec4i();
  for (var four = 0u; four < CORNERS; four++) {
    let field = field_of(windings, four);
    low = min(low, field);
    high = max(high, field);
    inside += vec4i((field & vec4i(select(-1, 1, even_odd))) != vec4i());
    layers += field;
  }
  let least = min(min(low.x, low.y), min(low.z, low.w));
  let greatest = max(max(high.x, high.y), max(high.z, high.w));
  if greatest - least <= 1 {
    return mean;
  }
  // Layers of one sign have an exact area between them, so the points need only tell how deep they lie.
  if !even_odd && least * greatest == 0 {
    return select(mean, mean * sum_lanes(inside) / sum_lanes(layers), any(inside != vec4i()));
  }
  return sum_lanes(inside) * (WHOLE / i32(POINT_COUNT));
}

/// A bit for each pixel of row `slot` of the batch that is not deep.
fn shallow_in(slot: u32) -> u32 {
  var shallow = vec4i();
  for (var quad = 0u; quad < 4u; quad++) {
    let bits = vec4i(1, 2, 4, 8) << vec4u(4u * quad);
    shallow |= select(vec4i(), bits, abs(means[4u * slot + quad]) < vec4i(DEEP));
  }
  return u32(sum_lanes(shallow));
}

/// Sums a reading, and mends the means of its row, which is `slot` of the batch.
fn finish_reading(command: Command, reading: Reading, slot: u32) {
  var windings = Windings(corner_winding(command.extent) * EVERY_FIELD);
  for (var column = first_column(reading); column <= last_column(reading); column++) {
    windings += take_cells(cell_of(reading, column));
    let is_even = all(windings == field_of(windings, 0u).xxxx * EVERY_FIELD);
    if is_even || !has(reading.wanted, 1u << u32(column)) {
      continue;
    }
    let quad = 4u * slot + u32(column) / 4u;
    let own = QUAD_LANES == vec4u(u32(column) % 4u);
    let mean = sum_lanes(select(vec4i(), means[quad], own));
    if abs(mean) < DEEP {
      means[quad] = select(means[quad], vec4i(mended(mean, windings, has(command.tag, TAG_EVEN_ODD))), own);
    }
  }
}
