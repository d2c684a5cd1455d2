// Walks each line through the tiles, cutting it into one piece for each.
//
// A line that passes from one row of tiles to the next changes the winding at the top left of every tile to its
// right. That step is added to the next tile and to the first tile of each later bin, so that the coarse pass can
// sum the steps within a bin without looking beyond it.

import constants::WG;
import package::binning::bins::{BIN_TILES, tiles_touched};
import package::compute::collectives::workgroup_prefix_sum;
import package::raster::frame::{
  Demand, Edge, Frame, Line, Piece, PlacedDraw, TILE, TILE_SHIFT, edge_end, line_end, matters, parts_pixels,
  pixels_of, reach_of, tally_count, tally_of,
};
import package::raster::traffic::is_watched;
import package::scene::draw::NONE;

/// A `TileRecord` while it is being counted.
struct TileCounters {
  tally: atomic<u32>,
  winding_step: atomic<i32>,
  reach: atomic<u32>,
  edges_after: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> lines: array<Line>;
@group(0) @binding(2) var<storage> placed: array<PlacedDraw>;
@group(0) @binding(3) var<storage, read_write> demand: Demand;
@group(0) @binding(4) var<storage, read_write> records: array<TileCounters>;
/// Piece i is the first of line i. The other pieces follow those.
@group(0) @binding(5) var<storage, read_write> pieces: array<Piece>;

const CUT_BLOCK = select(512u, 1024u, WG == 1u);
/// Up to this many lines, an invocation takes only one: a wide GPU has room for them all at once.
const FEW_LINES = 131072u;
const SMALL_GRID = 4u;

var<workgroup> shared_line_count: u32;
var<workgroup> first_extra: u32;

/// A draw's tile records.
struct Grid {
  left: i32,
  top: i32,
  width: u32,
  /// 0 if the draw has no records.
  height: u32,
  first: u32,
  keeps_level_edges: bool,
}

fn grid_of(draw: u32) -> Grid {
  if draw == NONE {
    return Grid();
  }
  let tiles = tiles_touched(pixels_of(placed[draw].pixels));
  let first = placed[draw].first_tile;
  let height = select(tiles.w - tiles.y, 0u, first == NONE);
  return Grid(i32(tiles.x), i32(tiles.y), tiles.z - tiles.x, height, first, is_watched(placed[draw].tag));
}

/// floor(a × b / c), for lengths along a short line.
fn scaled(a: i32, b: i32, c: i32) -> i32 {
  return i32(u32(a * b) / u32(c));
}

/// Files the edge under its tile, if the draw has a record there.
fn store_piece(slot: u32, grid: Grid, column: i32, row: i32, edge: Edge) {
  if slot >= frame.piece_capacity {
    return;
  }
  let x = u32(column - grid.left);
  let y = u32(row - grid.top);
  let is_in_grid = (x < grid.width) & (y < grid.height);
  let record = grid.first + y * grid.width + x;
  // A small draw's box already says where its edges are.
  if grid.width * grid.height > SMALL_GRID && is_in_grid {
    atomicOr(&records[record].reach, reach_of(edge));
  }
  if is_in_grid & (matters(edge) | (grid.keeps_level_edges & parts_pixels(edge))) {
    pieces[slot] = Piece(edge, record, tally_count(atomicAdd(&records[record].tally, tally_of(edge))));
  } else {
    pieces[slot].record = NONE;
  }
}

/// Notes that a line came down into `row` at `column`.
fn step_winding(grid: Grid, column: i32, row: i32, step: i32) {
  let y = u32(row - grid.top);
  if y >= grid.height {
    return;
  }
  for (var x = max(column + 1, grid.left); x < grid.left + i32(grid.width); x = (x | i32(BIN_TILES - 1u)) + 1) {
    atomicAdd(&records[grid.first + y * grid.width + u32(x - grid.left)].winding_step, step);
  }
}

fn extra_pieces_of(line: Line) -> u32 {
  let steps = abs((line_end(line) >> vec2u(TILE_SHIFT)) - (line.start >> vec2u(TILE_SHIFT)));
  return u32(steps.x + steps.y);
}

/// Cuts a line that leaves its first tile. Its first piece goes to `first_slot`, and the others from `extra` on.
fn walk(line: Line, grid: Grid, first_slot: u32, extra: u32) {
  // Always walk downward, so that an edge that two shapes share is cut at the same points for both.
  let finish = line_end(line);
  let reversed = line.start.y > finish.y;
  let start = select(line.start, finish, reversed);
  let end = select(finish, line.start, reversed);
  let rightward = end.x > start.x;
  let step_x = select(-1, 1, rightward);
  let wall = select(0, TILE, rightward);
  let width = abs(end.x - start.x);
  let height = end.y - start.y;

  var column = start.x >> TILE_SHIFT;
  var row = start.y >> TILE_SHIFT;
  var entry = edge_end(start.x & (TILE - 1), start.y & (TILE - 1), false);
  var slot = first_slot;
  var next_slot = extra;
  loop {
    let left = column << TILE_SHIFT;
    let top = row << TILE_SHIFT;
    var x = end.x - left;
    var y = end.y - top;
    let to_wall = abs(left + wall - start.x);
    let to_floor = top + TILE - start.y;
    let passes_floor = y >= TILE;
    let sideways = (u32(x) >= u32(TILE)) & (!passes_floor | (to_wall * height < to_floor * width));
    let downward = passes_floor & !sideways;
    if sideways {
      x = wall;
      y = max(start.y + scaled(to_wall, height, width) - top, 0);
    } else if downward {
      x = clamp(start.x + step_x * scaled(to_floor, width, height) - left, 0, TILE);
      y = TILE;
    }
    let exit = edge_end(x, y, sideways & !rightward);
    store_piece(slot, grid, column, row, select(Edge(entry, exit), Edge(exit, entry), reversed));
    if downward {
      row++;
      step_winding(grid, column, row, select(1, -1, reversed));
      entry = edge_end(x, 0, false);
    } else if sideways {
      column += step_x;
      entry = edge_end(TILE - wall, y, rightward);
    } else {
      break;
    }
    slot = next_slot;
    next_slot++;
  }
}

/// On a CPU a workgroup takes all its lines in one run: threads on neighbouring lines would fight over their records.
fn block_size_for(line_count: u32, groups: u32) -> u32 {
  if WG == 1u {
    return max(CUT_BLOCK, line_count / groups + 1u);
  }
  return select(CUT_BLOCK, WG, line_count <= FEW_LINES);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  if lane == 0u {
    shared_line_count = min(atomicLoad(&demand.lines), frame.line_capacity);
  }
  let line_count = workgroupUniformLoad(&shared_line_count);
  let block_size = block_size_for(line_count, groups.x);
  for (var block = id.x * block_size; block < line_count; block += groups.x * block_size) {
    let end = min(block + block_size, line_count);
    var wanted = 0u;
    for (var index = block + lane; index < end; index += WG) {
      wanted += extra_pieces_of(lines[index]);
    }
    let extras = workgroup_prefix_sum(wanted, lane);
    if lane == 0u {
      first_extra = line_count + atomicAdd(&demand.extra_pieces, extras.total);
    }
    var extra = workgroupUniformLoad(&first_extra) + extras.before;

    var draw = NONE;
    var grid = Grid();
    for (var index = block + lane; index < end; index += WG) {
      let line = lines[index];
      if line.draw != draw {
        draw = line.draw;
        grid = grid_of(draw);
      }
      let count = extra_pieces_of(line);
      if count == 0u {
        let within = vec4i(line.start, line_end(line)) & vec4i(TILE - 1);
        let edge = Edge(edge_end(within.x, within.y, false), edge_end(within.z, within.w, false));
        store_piece(index, grid, line.start.x >> TILE_SHIFT, line.start.y >> TILE_SHIFT, edge);
      } else {
        walk(line, grid, index, extra);
        extra += count;
      }
    }
  }
}
