// Mends the pixels where summed area is wrong, by taking the winding at 16 points of each.
//
// traffic.wgsl says which pixels are in doubt. They are mended in the rows of steps, before those are summed: a pixel
// is given the mean winding for which the fill rule yields its true coverage.

import package::binning::bins::TILE_PIXELS;
import package::raster::coverage::{ROW_CELLS, Slope, WHOLE, cells, slope_of};
import package::raster::frame::{
  Command, Edge, PIXEL, PIXEL_SHIFT, corner_winding, crosses_left_side, edges_in, end_quad, end_y, first_quad,
  side_crossing,
};
import package::scene::draw::{TAG_EVEN_ODD, has};

@group(0) @binding(0) var<storage> edges: array<Edge>;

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

/// For each pixel of a row, how its windings differ from those of the pixel before it.
alias RowSteps = array<Windings, TILE_PIXELS>;

/// The part of a row that is sampled.
struct Reading {
  /// In fixed point.
  top: i32,
  first_column: i32,
  last_column: i32,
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
fn add_slope(steps: ptr<function, RowSteps>, slope: Slope, reading: Reading) {
  let top_y = slope.top_y - reading.top;
  let width = slope.bottom_x - slope.top_x;
  let height = slope.bottom_y - slope.top_y;
  let leftmost_y = clamp(select(0, PIXEL, width < 0) - top_y, 0, height);
  let leftmost = slope.top_x + i32(f32(leftmost_y * width) / f32(height));
  var column = max((leftmost - ROUNDING) >> PIXEL_SHIFT, reading.first_column);
  if column > reading.last_column {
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
  for (; column <= reading.last_column && any(before != whole); column++) {
    let least = vec4i((slope.top_x - column * PIXEL) * height);
    var gained = Windings();
    for (var four = 0u; four <= CORNERS; four++) {
      gained += select(gains[four], vec4i(), distances[four] < least);
    }
    (*steps)[column] += gained - before;
    before = gained;
  }
}

fn add_row_steps(steps: ptr<function, RowSteps>, command: Command, reading: Reading) {
  var winding = corner_winding(command.extent);
  for (var index = command.first_edge; index < command.first_edge + edges_in(command.size); index++) {
    let edge = edges[index];
    let upper = min(end_y(edge.x), end_y(edge.y));
    let lower = max(end_y(edge.x), end_y(edge.y));
    winding += select(0, side_crossing(edge).step, lower <= reading.top);
    if (lower > reading.top) & (upper < reading.top + PIXEL) {
      if crosses_left_side(edge) {
        (*steps)[reading.first_column] += side_steps(edge, reading.top);
      }
      if upper < lower {
        add_slope(steps, slope_of(edge), reading);
      }
    }
  }
  (*steps)[reading.first_column] += winding * EVERY_FIELD;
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

/// Those of the `doubtful` pixels of a row that are not deep. The row's steps start at `first_cell`.
fn shallow_among(doubtful: u32, command: Command, first_cell: u32) -> u32 {
  var mean = corner_winding(command.extent) * WHOLE;
  var shallow = 0u;
  for (var column = 0u; column < TILE_PIXELS; column++) {
    mean += atomicLoad(&cells[first_cell + column]);
    shallow |= u32((mean < DEEP) & (mean > -DEEP)) << column;
  }
  return doubtful & shallow;
}

/// Mends the `doubtful` pixels in a row of a tile, which is `slot` of the batch.
fn mend_row(command: Command, row: i32, slot: u32, doubtful: u32) {
  let first_cell = slot * u32(ROW_CELLS);
  let end = 4u * end_quad(command.extent);
  let wanted = shallow_among(doubtful, command, first_cell) & ((1u << end) - 1u);
  if wanted == 0u {
    return;
  }
  var steps: RowSteps;
  add_row_steps(&steps, command, Reading(row * PIXEL, i32(firstTrailingBit(wanted)), i32(firstLeadingBit(wanted))));

  var mean = corner_winding(command.extent) * WHOLE;
  var windings = Windings();
  for (var column = 4u * first_quad(command.extent); (wanted >> column) != 0u; column++) {
    mean += atomicLoad(&cells[first_cell + column]);
    windings += steps[column];
    if has(wanted, 1u << column) {
      let change = mended(mean, windings, has(command.tag, TAG_EVEN_ODD)) - mean;
      atomicAdd(&cells[first_cell + column], change);
      atomicSub(&cells[first_cell + column + 1u], select(0, change, column + 1u < end));
      mean += change;
    }
  }
}
