// Draws each tile from its commands. A workgroup takes one tile at a time.
//
// Commands go in batches that share rows of workgroup memory, in three steps: all invocations add edges into the
// rows; each sums some rows into coverage; each composites its own pixels.

import constants::{LAYERS, WG};
import package::binning::bins::TILE_PIXELS;
import package::raster::conflict::{POINT_COUNT, corner_steps, edges, is_conflicted, mend_quad, sample_point};
import package::raster::coverage::{BATCH_ROWS, ROW_CELLS, Rows, WHOLE, add_area, add_samples, coverage_of, take_quad};
import package::raster::frame::{
  Command, Link, PIXEL, command_as_link, corner_winding, end_quad, end_row, first_quad, first_row,
};
import package::raster::quad::{
  Quad, add_quads, pack_pair16, pack_rgba8, quad_of, scale_quad, unpack_color, unpremultiplied,
};
import package::raster::tile::{
  OWN_QUADS, TILE_QUADS, begin_command, depth, draw_color, end_command, first_spill, is_plain_color, own, pixels,
  run_command,
};
import package::scene::draw::{TAG_ALIASED, TAG_BOX, TAG_EVEN_ODD, TAG_SIMPLE, has, is_inside};

const FORMAT_STRAIGHT_8 = 0u;
const FORMAT_PREMULTIPLIED_8 = 1u;
const FORMAT_PREMULTIPLIED_16 = 2u;

const ANTIALIAS_AREA = 0u;
const ANTIALIAS_NONE = 1u;
/// Draws the tile once for each of 16 points of a pixel, and takes the mean. Only the variant with layers has it.
const ANTIALIAS_SUPERSAMPLE = 2u;

struct FineParams {
  /// Tiles across and down.
  tiles: vec2u,
  format: u32,
  antialias: u32,
  spill_depth: u32,
  /// The tiles that a workgroup takes in a row.
  run_length: u32,
}

@group(0) @binding(0) var<uniform> params: FineParams;
@group(0) @binding(1) var<storage> commands: array<Command>;
/// Rows of `tiles.x * 16` pixels.
@group(0) @binding(2) var<storage, read_write> output: array<vec4u>;

const BATCH_COMMANDS = select(16u, 1u, WG == 1u);
/// With few edges, up to 2 to this power invocations share the rows of each.
const MOST_SHARING = select(3u, 0u, WG == 1u);
/// Invocations tile the 4×16 quads in blocks of this size.
const LANES_ACROSS = min(WG, 4u);
const LANES_DOWN = min(WG, TILE_QUADS) / LANES_ACROSS;

/// What shows whether a draw needs mending.
struct Evidence {
  least: atomic<i32>,
  greatest: atomic<i32>,
  corner_steps: atomic<i32>,
}

var<workgroup> coverages: array<vec4f, BATCH_ROWS * 4u>;
/// Two sets, so that one can be cleared while the other is still being read.
var<workgroup> evidence: array<Evidence, 2u * BATCH_COMMANDS>;

/// The tile's first pixel in the target.
var<private> origin: vec2i;
/// Where a pixel is sampled when it is not measured by area.
var<private> point: vec2i;
/// The set of `evidence` for this batch.
var<private> first_evidence: u32;

struct Batch {
  first: u32,
  count: u32,
  rows: u32,
  edges: u32,
}

/// A place in a batch: a command, and the rows and edges of those before it.
struct Cursor {
  command: u32,
  rows: u32,
  edges: u32,
}

fn rows_of(command: Command) -> u32 {
  return select(end_row(command.extent) - first_row(command.extent), 0u, command.edge_count == 0u);
}

fn advance(cursor: Cursor) -> Cursor {
  let command = commands[cursor.command];
  return Cursor(cursor.command + 1u, cursor.rows + rows_of(command), cursor.edges + command.edge_count);
}

fn is_sampled(tag: u32) -> bool {
  return has(tag, TAG_ALIASED) | (params.antialias != ANTIALIAS_AREA);
}

fn may_conflict(tag: u32) -> bool {
  return !has(tag, TAG_SIMPLE) & !is_sampled(tag);
}

/// As many of the link's commands as fit in a batch.
fn next_batch(link: Link) -> Batch {
  let end = link.first + min(link.count, BATCH_COMMANDS);
  var cursor = advance(Cursor(link.first, 0u, 0u));
  while BATCH_COMMANDS > 1u && cursor.command < end && cursor.rows + rows_of(commands[cursor.command]) <= BATCH_ROWS {
    cursor = advance(cursor);
  }
  return Batch(link.first, select(cursor.command - link.first, 1u, BATCH_COMMANDS == 1u), cursor.rows, cursor.edges);
}

fn add_edges(batch: Batch, lane: u32) {
  let spare = i32(countLeadingZeros(batch.edges - 1u)) - i32(countLeadingZeros(WG - 1u));
  let sharing = select(u32(clamp(spare, 0, i32(MOST_SHARING))), 0u, MOST_SHARING == 0u);
  let phase = i32(lane & ((1u << sharing) - 1u));
  var cursor = Cursor(batch.first, 0u, 0u);
  var command = commands[cursor.command];
  for (var index = lane >> sharing; index < batch.edges; index += WG >> sharing) {
    while BATCH_COMMANDS > 1u && index - cursor.edges >= command.edge_count {
      cursor = advance(cursor);
      command = commands[cursor.command];
    }
    let edge = edges[command.first_edge + index - cursor.edges];
    let top = i32(cursor.rows) - i32(first_row(command.extent));
    let rows = Rows(top * ROW_CELLS, i32(end_row(command.extent)), phase, 1 << sharing);
    if is_sampled(command.tag) {
      add_samples(edge, rows, point);
      continue;
    }
    add_area(edge, rows);
    if phase == 0 && !has(command.tag, TAG_SIMPLE) {
      atomicAdd(&evidence[first_evidence + cursor.command - batch.first].corner_steps, corner_steps(edge));
    }
  }
}

fn sum_rows(batch: Batch, lane: u32) {
  var cursor = Cursor(batch.first, 0u, 0u);
  var command = commands[cursor.command];
  for (var row = lane; row < batch.rows; row += WG) {
    while BATCH_COMMANDS > 1u && row - cursor.rows >= rows_of(command) {
      cursor = advance(cursor);
      command = commands[cursor.command];
    }
    let corner = vec4i(corner_winding(command.extent) * WHOLE);
    var winding = corner;
    var least = corner;
    var greatest = corner;
    for (var quad = first_quad(command.extent); quad < end_quad(command.extent); quad++) {
      winding = take_quad(row * u32(ROW_CELLS) + quad * 4u) + winding.wwww;
      coverages[row * 4u + quad] = coverage_of(winding, has(command.tag, TAG_EVEN_ODD));
      least = min(least, winding);
      greatest = max(greatest, winding);
    }
    if may_conflict(command.tag) {
      // Relative to the corner, so that the evidence can start from zero.
      let slot = first_evidence + cursor.command - batch.first;
      least = min(least, least.zwxy) - corner;
      greatest = max(greatest, greatest.zwxy) - corner;
      atomicMin(&evidence[slot].least, min(least.x, least.y));
      atomicMax(&evidence[slot].greatest, max(greatest.x, greatest.y));
    }
  }
}

fn needs_mending(command: Command, slot: u32) -> bool {
  if command.edge_count < 2u || !may_conflict(command.tag) {
    return false;
  }
  let corner = corner_winding(command.extent) * WHOLE;
  let least = corner + atomicLoad(&evidence[slot].least);
  let greatest = corner + atomicLoad(&evidence[slot].greatest);
  return is_conflicted(command, least, greatest, atomicLoad(&evidence[slot].corner_steps));
}

/// The quads of a command's extent that an invocation owns: the first column and row, and the ends of both ranges.
fn own_part(extent: u32, lane: u32) -> vec4u {
  let column = first_quad(extent) + ((lane - first_quad(extent)) % LANES_ACROSS);
  let row = first_row(extent) + ((lane / LANES_ACROSS - first_row(extent)) % LANES_DOWN);
  return vec4u(column, row, end_quad(extent), select(end_row(extent), 0u, lane >= TILE_QUADS));
}

/// Composites one command, whose coverage for quad q of the tile is `coverages[offset + q]`.
fn composite_command(command: Command, offset: u32, mend: bool, lane: u32) {
  let part = own_part(command.extent, lane);
  let flat = vec4f(f32(is_inside(command.tag, corner_winding(command.extent))));
  let is_plain = is_plain_color(command.tag);
  begin_command(command);
  for (var row = part.y; row < part.w; row += LANES_DOWN) {
    for (var column = part.x; column < part.z; column += LANES_ACROSS) {
      let quad = row * 4u + column;
      var coverage = flat;
      if command.edge_count > 0u {
        coverage = coverages[offset + quad];
      }
      if mend {
        coverage = mend_quad(command, vec2i(vec2u(column * 4u, row)), coverage);
      }
      if is_plain {
        draw_color(quad, coverage);
      } else {
        run_command(command, quad, origin + vec2i(vec2u(column * 4u, row)), coverage);
      }
    }
  }
  end_command(command);
}

fn draw_batch(batch: Batch, lane: u32) {
  if batch.edges > 0u {
    first_evidence ^= BATCH_COMMANDS;
    add_edges(batch, lane);
    workgroupBarrier();
    sum_rows(batch, lane);
    for (var slot = lane; slot < BATCH_COMMANDS; slot += WG) {
      let other = slot + (first_evidence ^ BATCH_COMMANDS);
      atomicStore(&evidence[other].least, 0);
      atomicStore(&evidence[other].greatest, 0);
      atomicStore(&evidence[other].corner_steps, 0);
    }
    workgroupBarrier();
  }
  var rows = 0u;
  for (var index = 0u; index < batch.count; index++) {
    let command = commands[batch.first + index];
    let mend = needs_mending(command, first_evidence + index);
    composite_command(command, (rows - first_row(command.extent)) * 4u, mend, lane);
    rows += rows_of(command);
  }
}

fn draw_tile(head: Link, lane: u32) {
  let start = quad_of(unpack_color(head.color));
  for (var index = 0u; index < OWN_QUADS; index++) {
    pixels[index] = start;
  }
  depth = 0u;
  var link = head;
  while link.count > 0u {
    let batch = next_batch(link);
    draw_batch(batch, lane);
    link.first += batch.count;
    link.count -= batch.count;
    if link.count == 0u {
      link = command_as_link(commands[link.first]);
    }
  }
}

/// A quad in the output's format. The second word is used only for 16-bit pixels.
fn pack_quad(quad: Quad) -> array<vec4u, 2> {
  if params.format == FORMAT_PREMULTIPLIED_16 {
    let rg = pack_pair16(quad.r, quad.g);
    let ba = pack_pair16(quad.b, quad.a);
    return array(vec4u(rg.x, ba.x, rg.y, ba.y), vec4u(rg.z, ba.z, rg.w, ba.w));
  }
  if params.format == FORMAT_STRAIGHT_8 && any(quad.a < vec4f(0.9999)) {
    return array(pack_rgba8(unpremultiplied(quad)), vec4u());
  }
  return array(pack_rgba8(quad), vec4u());
}

fn store_quad(quad: u32, words: array<vec4u, 2>) {
  let index = (u32(origin.y) + quad / 4u) * params.tiles.x * 4u + u32(origin.x) / 4u + quad % 4u;
  if params.format == FORMAT_PREMULTIPLIED_16 {
    output[2u * index] = words[0];
    output[2u * index + 1u] = words[1];
  } else {
    output[index] = words[0];
  }
}

fn finish_tile(head: Link, lane: u32) {
  let passes = select(1u, POINT_COUNT, LAYERS && params.antialias == ANTIALIAS_SUPERSAMPLE);
  for (var index = 0u; index < passes; index++) {
    // Just short of the centre, since browsers round a hard edge that lies on it towards the bottom right.
    point = select(vec2i(PIXEL / 2 - 1), sample_point(index), passes > 1u);
    draw_tile(head, lane);
    if passes > 1u {
      add_to_mean(index, passes);
    }
  }
  for (var quad = lane; quad < TILE_QUADS; quad += WG) {
    store_quad(quad, pack_quad(pixels[own(quad)]));
  }
}

/// The sum of the samples so far. After the last of `count`, `pixels` holds their mean.
var<private> sums: array<Quad, select(1u, OWN_QUADS, LAYERS)>;

fn add_to_mean(index: u32, count: u32) {
  for (var quad = 0u; quad < OWN_QUADS; quad++) {
    sums[quad] = add_quads(scale_quad(sums[quad], vec4f(f32(index > 0u))), pixels[quad]);
    pixels[quad] = scale_quad(sums[quad], vec4f(1.0 / f32(count)));
  }
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile_count = params.tiles.x * params.tiles.y;
  first_spill = id.x * params.spill_depth;
  for (var run = id.x * params.run_length; run < tile_count; run += groups.x * params.run_length) {
    for (var tile = run; tile < min(run + params.run_length, tile_count); tile++) {
      origin = vec2i(vec2u(tile % params.tiles.x, tile / params.tiles.x) * TILE_PIXELS);
      let head = command_as_link(commands[tile]);
      if head.count > 0u {
        finish_tile(head, lane);
        continue;
      }
      let words = pack_quad(quad_of(unpack_color(head.color)));
      for (var quad = lane; quad < TILE_QUADS; quad += WG) {
        store_quad(quad, words);
      }
    }
  }
}
