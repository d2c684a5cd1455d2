// Writes each tile's list of commands. A workgroup takes one row of one bin: a strip of 16 tiles.
//
// It goes through the strip's draws front to back, a chunk at a time, so that it can stop a tile at the first draw
// that covers it with an opaque colour. As in binning, a bitmap gives each command its rank.

import constants::WG;
import package::binning::bins::{
  BIN_TILES, BinHeader, PARTITION_DRAWS, TILE_PIXELS, entry_draw, entry_touches_row, tiles_touched,
};
import package::compute::collectives::workgroup_prefix_sum;
import package::raster::frame::{
  Command, Demand, Frame, Link, PlacedDraw, TileRecord, link_as_command, pack_extent, pack_size, part_reached,
  pixels_of, tally_cancels, tally_count,
};
import package::raster::sharing::sharing_for;
import package::scene::draw::{
  KIND_PAINT, KIND_POP_LAYER, KIND_PUSH_CLIP, NONE, TAG_BOX, TAG_OPAQUE, has, is_inside, is_push, kind_of,
};

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> headers: array<BinHeader>;
@group(0) @binding(2) var<storage> entries: array<u32>;
@group(0) @binding(3) var<storage> placed: array<PlacedDraw>;
@group(0) @binding(4) var<storage, read_write> demand: Demand;
@group(0) @binding(5) var<storage, read_write> records: array<TileRecord>;
@group(0) @binding(6) var<storage, read_write> commands: array<Command>;

const CHUNK_DRAWS = 256u;
const CHUNK_WORDS = CHUNK_DRAWS / 32u;
/// With few draws in a chunk, up to 2 to this power invocations share the tiles of each.
const MOST_SHARING = 4u;

/// Listing takes as long for one chunk as for several, since each invocation goes through its own entries in turn.
const LISTED_DRAWS = select(8u, 1u, WG == 1u) * CHUNK_DRAWS;

/// The draw at each depth, modulo the length. A draw's depth is its place in the strip, counted from the front.
var<workgroup> listed: array<u32, LISTED_DRAWS>;
/// For each tile, a bit for each draw of the chunk that has a command there.
var<workgroup> bitmap: array<atomic<u32>, BIN_TILES * CHUNK_WORDS>;
/// For each word of the bitmap, the slot after its commands; 0 if they did not fit.
var<workgroup> slots_after: array<u32, BIN_TILES * CHUNK_WORDS>;
/// For each tile, the depth of the first draw that hides all behind it.
var<workgroup> covers: array<atomic<u32>, BIN_TILES>;
/// For each tile, the link to the commands so far.
var<workgroup> links: array<Link, BIN_TILES>;
/// For each tile: first how many edges it has in this chunk, then the end of the room that is left for them.
var<workgroup> tile_edges: array<atomic<u32>, BIN_TILES>;
/// The number of draws to go through, which drops to 0 once every tile is covered.
var<workgroup> depth_limit: u32;

/// The strip's first tile.
var<private> strip: vec2u;

fn draw_at(depth: u32) -> PlacedDraw {
  return placed[listed[depth % LISTED_DRAWS]];
}

/// The edges of a draw in one tile, and the winding at that tile's top left.
struct Crossing {
  edges: u32,
  winding: i32,
}

/// One draw's run of tiles within the strip, or the share of it that one invocation takes.
struct Run {
  first_column: u32,
  end_column: u32,
  /// The record of column c is `records[record_base + c]`. A draw with no records has TAG_BOX.
  record_base: u32,
  tag: u32,
  brush: vec2u,
  pixels: vec2u,
  /// The winding at the top left of the first tile.
  winding: i32,
  /// A bit for each tile of the strip in which it has a command.
  marked: u32,
}

/// The columns of the strip that a box touches.
fn columns_of(pixels: vec2u) -> vec2u {
  let tiles = tiles_touched(pixels_of(pixels));
  return vec2u(max(tiles.x, strip.x), min(tiles.z, strip.x + BIN_TILES));
}

fn edges_at(run: Run, column: u32) -> u32 {
  if has(run.tag, TAG_BOX) {
    return 0u;
  }
  return tally_count(records[run.record_base + column].tally);
}

/// How the winding changes from a tile of the run to the next. After the last it means nothing.
fn step_after(run: Run, column: u32) -> i32 {
  if has(run.tag, TAG_BOX) {
    return 0;
  }
  return records[run.record_base + min(column + 1u, run.end_column - 1u)].winding_step;
}

/// How much the winding changes over the columns from `first` up to `end`.
fn winding_steps(run: Run, first: u32, end: u32) -> i32 {
  var sum = 0;
  for (var column = first; column < end && !has(run.tag, TAG_BOX); column++) {
    sum += records[run.record_base + column].winding_step;
  }
  return sum;
}

/// Share `share` of a draw's run, when it is cut into 2 to the power `sharing`. Its winding is still to be found.
fn run_of(draw: PlacedDraw, share: u32, sharing: u32) -> Run {
  var first_tile = draw.first_tile;
  if kind_of(draw.tag) == KIND_PUSH_CLIP {
    first_tile = placed[draw.brush.x].first_tile;
  }
  let tiles = tiles_touched(pixels_of(draw.pixels));
  let record_base = first_tile + (strip.y - tiles.y) * (tiles.z - tiles.x) - tiles.x;
  let tag = draw.tag | select(0u, TAG_BOX, first_tile == NONE);
  let whole = columns_of(draw.pixels);
  let first = whole.x + (((whole.y - whole.x) * share) >> sharing);
  let end = whole.x + (((whole.y - whole.x) * (share + 1u)) >> sharing);
  return Run(first, end, record_base, tag, draw.brush, draw.pixels, 0, 0u);
}

fn first_winding(run: Run) -> i32 {
  if has(run.tag, TAG_BOX) {
    return 1;
  }
  var winding = records[run.record_base + run.first_column].winding_step;
  if WG > 1u {
    winding += winding_steps(run, columns_of(run.pixels).x, run.first_column);
  }
  return winding;
}

/// A shape does nothing where it is absent, and a clip does nothing where it is whole. A layer always counts.
fn needs_command(tag: u32, tile: Crossing) -> bool {
  let inside = is_inside(tag, tile.winding);
  return (tile.edges > 0u) | select(inside | (kind_of(tag) == KIND_POP_LAYER), !inside, kind_of(tag) >= KIND_PUSH_CLIP);
}

/// Marks the tiles where a draw has a command or hides all behind it, and counts its edges there. Returns `marked`.
/// A CPU cannot guess these branches, so there every update is made, if only with nothing.
fn mark(run: Run, index: u32, depth: u32) -> u32 {
  var marked = 0u;
  var winding = run.winding;
  for (var column = run.first_column; column < run.end_column; column++) {
    let tile = column % BIN_TILES;
    let crossing = Crossing(edges_at(run, column), winding);
    let is_needed = needs_command(run.tag, crossing);
    let hides = is_needed & (crossing.edges == 0u) & has(run.tag, TAG_OPAQUE);
    let shows = u32(is_needed & !hides);
    if WG == 1u || hides {
      atomicMin(&covers[tile], select(NONE, depth, hides));
    }
    if WG == 1u || shows != 0u {
      atomicOr(&bitmap[tile * CHUNK_WORDS + index / 32u], shows << (index % 32u));
      atomicAdd(&tile_edges[tile], select(crossing.edges, 0u, is_push(run.tag)));
    }
    marked |= shows << tile;
    winding += step_after(run, column);
  }
  return marked;
}

/// The bits of a bitmap word that stand for the first `count` draws of the chunk.
fn bits_before(word: u32, count: u32) -> u32 {
  return NONE >> (32u - min(count - word * 32u, 32u));
}

/// Reserves room for one tile's commands and edges from this chunk, and chains the commands in before those in front.
fn reserve_block(tile: u32, chunk_depth: u32, chunk_count: u32) {
  let cover = atomicLoad(&covers[tile]);
  let shown = min(max(cover, chunk_depth) - chunk_depth, chunk_count);
  if cover >= chunk_depth && shown < chunk_count {
    links[tile].color = draw_at(chunk_depth + shown).brush;
  }
  var count = 0u;
  for (var word = 0u; word * 32u < shown; word++) {
    count += countOneBits(atomicLoad(&bitmap[tile * CHUNK_WORDS + word]) & bits_before(word, shown));
  }
  if count == 0u {
    return;
  }
  let first = frame.tiles.x * frame.tiles.y + atomicAdd(&demand.commands, count + 1u);
  let edges = atomicLoad(&tile_edges[tile]);
  atomicStore(&tile_edges[tile], atomicAdd(&demand.edges, edges) + edges);
  let fits = first + count < frame.tiles.x * frame.tiles.y + frame.command_capacity;
  if fits {
    commands[first + count] = link_as_command(links[tile]);
    links[tile].first = first;
    links[tile].count = count;
  }
  var after = first + count;
  for (var word = 0u; word * 32u < shown; word++) {
    slots_after[tile * CHUNK_WORDS + word] = select(0u, after, fits);
    after -= countOneBits(atomicLoad(&bitmap[tile * CHUNK_WORDS + word]));
  }
}

/// The quads and rows of a tile that a box touches. An edge on the box's right side spills into the next pixel.
fn part_of_tile(pixels: vec4u, column: u32) -> vec4u {
  let corner = vec2u(column, strip.y).xyxy * TILE_PIXELS;
  let within = min(max(pixels + vec4u(0u, 0u, 4u, 0u), corner) - corner, vec4u(TILE_PIXELS));
  return vec4u(within.x / 4u, within.y, within.z / 4u, within.w);
}

/// Cuts off each side of a part that no edge reaches, if the shape is absent there.
fn shrunk(part: vec4u, run: Run, column: u32, winding: i32) -> vec4u {
  let record = records[run.record_base + column];
  if record.reach == 0u {
    return part;
  }
  let is_clear_above = winding == 0;
  let is_clear_below = is_clear_above & tally_cancels(record.tally);
  let is_clear_right =
    column + 1u < columns_of(run.pixels).y && winding + records[run.record_base + column + 1u].winding_step == 0;
  let reached = clamp(part_reached(record.reach), vec4u(part.xy, part.xy + 1u), vec4u(part.zw - 1u, part.zw));
  return select(part, reached, vec4(is_clear_above, is_clear_above, is_clear_right, is_clear_below));
}

fn write_command(run: Run, index: u32, column: u32, crossing: Crossing) {
  let tile = column % BIN_TILES;
  let edges = select(crossing.edges, 0u, is_push(run.tag));
  var part = part_of_tile(pixels_of(run.pixels), column);
  var first_edge = 0u;
  if edges > 0u {
    // Room is taken from the end, since the draws come front first and fine reads them back first.
    first_edge = atomicSub(&tile_edges[tile], edges) - edges;
    records[run.record_base + column].edges_after = first_edge + 1u;
    if kind_of(run.tag) <= KIND_PAINT {
      part = shrunk(part, run, column, crossing.winding);
    }
  }
  let word = tile * CHUNK_WORDS + index / 32u;
  let in_front = countOneBits(atomicLoad(&bitmap[word]) & ((1u << (index % 32u)) - 1u));
  if slots_after[word] != 0u {
    let size = pack_size(edges, part.w - part.y);
    let command = Command(run.brush, first_edge, size, run.tag, pack_extent(part, crossing.winding));
    commands[slots_after[word] - 1u - in_front] = command;
  }
}

fn write_commands(run: Run, index: u32, depth: u32) {
  var winding = run.winding;
  var reached = run.first_column;
  for (var rest = run.marked; rest != 0u; rest &= rest - 1u) {
    let tile = countTrailingZeros(rest);
    if depth < atomicLoad(&covers[tile]) {
      let column = strip.x + tile;
      winding += winding_steps(run, reached + 1u, column + 1u);
      reached = column;
      write_command(run, index, column, Crossing(edges_at(run, column), winding));
    }
  }
}

/// The runs of the chunk that this invocation has.
var<private> runs: array<Run, CHUNK_DRAWS / WG>;

fn process_chunk(chunk_depth: u32, count: u32, lane: u32) {
  let sharing = sharing_for(count, MOST_SHARING);
  let run_count = count << sharing;
  // Short loops with no branch to mispredict let a CPU wait for many draws, and then many records, at once.
  for (var run = lane; run < run_count; run += WG) {
    runs[own_run(run)] = run_of(draw_at(chunk_depth + (run >> sharing)), run & ((1u << sharing) - 1u), sharing);
  }
  for (var run = lane; run < run_count; run += WG) {
    runs[own_run(run)].winding = first_winding(runs[own_run(run)]);
  }
  for (var run = lane; run < run_count; run += WG) {
    runs[own_run(run)].marked = mark(runs[own_run(run)], run >> sharing, chunk_depth + (run >> sharing));
  }
  workgroupBarrier();
  if lane == WG - 1u {
    var deepest = 0u;
    for (var tile = 0u; tile < BIN_TILES; tile++) {
      deepest = max(deepest, atomicLoad(&covers[tile]));
    }
    depth_limit = min(depth_limit, deepest);
  }
  for (var tile = lane; tile < BIN_TILES; tile += WG) {
    reserve_block(tile, chunk_depth, count);
  }
  workgroupBarrier();
  for (var run = lane; run < run_count; run += WG) {
    write_commands(runs[own_run(run)], run >> sharing, chunk_depth + (run >> sharing));
  }
}

fn own_run(index: u32) -> u32 {
  return (index / WG) % (CHUNK_DRAWS / WG);
}

/// The bin's entries as a row of slices. With fewer partitions than invocations, each partition is several slices.
struct Slices {
  first_header: u32,
  /// A partition has 2 to this power slices.
  shift: u32,
  count: u32,
}

fn slices_of(bin: u32) -> Slices {
  let partitions = (frame.draw_count + PARTITION_DRAWS - 1u) / PARTITION_DRAWS;
  let shift = firstLeadingBit(max(WG / max(partitions, 1u), 1u));
  return Slices(bin * partitions, shift, partitions << shift);
}

fn slice_at(slices: Slices, index: u32) -> BinHeader {
  let whole = headers[slices.first_header + (index >> slices.shift)];
  let part = index & ((1u << slices.shift) - 1u);
  let start = (whole.count * part) >> slices.shift;
  return BinHeader(((whole.count * (part + 1u)) >> slices.shift) - start, whole.offset + start);
}

/// How many draws of the slices from `first` up to `end` touch the strip.
fn count_draws(slices: Slices, first: u32, end: u32) -> u32 {
  var count = 0u;
  for (var slice = first; slice < end; slice++) {
    let list = slice_at(slices, slice);
    for (var entry = list.offset; entry < list.offset + list.count; entry++) {
      count += u32(entry_touches_row(entries[entry], strip.y % BIN_TILES));
    }
  }
  return count;
}

/// `id` is the bin's column and the row of tiles.
@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  strip = vec2u(id.x * BIN_TILES, id.y);
  for (var tile = lane; tile < BIN_TILES; tile += WG) {
    atomicStore(&covers[tile], select(0u, NONE, strip.x + tile < frame.tiles.x));
    links[tile] = Link(frame.background, 0u, 0u);
  }

  // Each invocation lists the draws of a run of slices, the last slices first.
  let slices = slices_of((id.y / BIN_TILES) * groups.x + id.x);
  let share = (slices.count + WG - 1u) / WG;
  var slice = slices.count - min(lane * share, slices.count);
  let own_count = count_draws(slices, max(slice, share) - share, slice);
  let depths = workgroup_prefix_sum(own_count, lane);
  if lane == 0u {
    // A frame whose tile records overflowed will be drawn again, and may have vastly more draws than it has room for.
    let overflowed = atomicLoad(&demand.tiles) > frame.tile_capacity || atomicLoad(&demand.wrapped) != 0u;
    depth_limit = select(depths.total, 0u, overflowed);
  }

  var depth = depths.before;
  var list = BinHeader();
  for (var chunk_depth = 0u;; chunk_depth += CHUNK_DRAWS) {
    let limit = workgroupUniformLoad(&depth_limit);
    if chunk_depth >= limit {
      break;
    }
    let end_depth = min(depths.before + own_count, chunk_depth - chunk_depth % LISTED_DRAWS + LISTED_DRAWS);
    while depth < end_depth {
      while list.count == 0u {
        slice--;
        list = slice_at(slices, slice);
      }
      list.count--;
      let entry = entries[list.offset + list.count];
      listed[depth % LISTED_DRAWS] = entry_draw(entry);
      depth += u32(entry_touches_row(entry, strip.y % BIN_TILES));
    }
    for (var word = lane; word < BIN_TILES * CHUNK_WORDS; word += WG) {
      atomicStore(&bitmap[word], 0u);
    }
    for (var tile = lane; tile < BIN_TILES; tile += WG) {
      atomicStore(&tile_edges[tile], 0u);
    }
    workgroupBarrier();
    process_chunk(chunk_depth, min(CHUNK_DRAWS, limit - chunk_depth), lane);
  }

  for (var tile = lane; tile < BIN_TILES && strip.x + tile < frame.tiles.x; tile += WG) {
    commands[strip.y * frame.tiles.x + strip.x + tile] = link_as_command(links[tile]);
  }
}
