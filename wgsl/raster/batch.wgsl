// Draws a tile's commands in batches that share rows of workgroup memory.
//
// A batch takes three steps: all invocations add edges into the rows; each sums some rows into coverage; each
// composites its own pixels.

import constants::WG;
import package::raster::commands::run_command;
import package::raster::conflict::{edges, mend_row};
import package::raster::coverage::{ROW_CELLS, Rows, WHOLE, add_area, add_samples, coverage_of, coverages, take_quad};
import package::raster::frame::{
  Command, Link, command_as_link, corner_winding, edges_in, end_quad, end_row, first_quad, first_row, rows_in,
};
import package::raster::sharing::sharing_for;
import package::raster::tile::own_part;
import package::raster::traffic::{BATCH_ROWS, take_doubtful};
import package::scene::draw::{TAG_ALIASED, TAG_EVEN_ODD, TAG_SIMPLE, has};

@group(0) @binding(0) var<storage> commands: array<Command>;

const BATCH_COMMANDS = select(16u, 1u, WG == 1u);
/// With few edges, up to 2 to this power invocations share the rows of each.
const MOST_SHARING = 3u;

/// Bits that are added to every command's tag: TAG_ALIASED, or none.
var<private> forced_tag: u32;
/// Where a pixel is sampled when it is not measured by area.
var<private> point: vec2i;

struct Batch {
  first: u32,
  count: u32,
  /// The sum of its commands' sizes.
  size: u32,
}

/// As many of the link's commands as fit in a batch.
fn next_batch(link: Link) -> Batch {
  var batch = Batch(link.first, 1u, commands[link.first].size);
  while BATCH_COMMANDS > 1u && batch.count < min(link.count, BATCH_COMMANDS) {
    let size = batch.size + commands[link.first + batch.count].size;
    if rows_in(size) > BATCH_ROWS {
      break;
    }
    batch = Batch(link.first, batch.count + 1u, size);
  }
  return batch;
}

/// A command of a batch, with the sum of the sizes before it and through it.
struct Cursor {
  index: u32,
  before: u32,
  through: u32,
}

fn first_in(batch: Batch) -> Cursor {
  return Cursor(0u, 0u, commands[batch.first].size);
}

fn next_in(batch: Batch, cursor: Cursor) -> Cursor {
  return Cursor(cursor.index + 1u, cursor.through, cursor.through + commands[batch.first + cursor.index + 1u].size);
}

fn add_edges(batch: Batch, lane: u32) {
  let sharing = sharing_for(edges_in(batch.size), MOST_SHARING);
  let phase = i32(lane & ((1u << sharing) - 1u));
  var cursor = first_in(batch);
  var command = commands[batch.first];
  for (var index = lane >> sharing; index < edges_in(batch.size); index += WG >> sharing) {
    if BATCH_COMMANDS > 1u {
      while index >= edges_in(cursor.through) {
        cursor = next_in(batch, cursor);
      }
      command = commands[batch.first + cursor.index];
    }
    let edge = edges[command.first_edge + index - edges_in(cursor.before)];
    let top = i32(rows_in(cursor.before)) - i32(first_row(command.extent));
    let rows = Rows(top, i32(end_row(command.extent)), phase, 1 << sharing);
    if has(command.tag | forced_tag, TAG_ALIASED) {
      add_samples(edge, rows, point);
    } else if WG == 1u && !has(command.tag, TAG_SIMPLE) {
      // A loop of its own lets the CPU work out an edge's course once. On a GPU it would only split the lanes.
      add_area(edge, rows, command.tag, true);
    } else {
      add_area(edge, rows, command.tag, WG > 1u && !has(command.tag, TAG_SIMPLE));
    }
  }
}

fn sum_rows(batch: Batch, lane: u32) {
  var cursor = first_in(batch);
  var command = commands[batch.first];
  for (var row = lane; row < rows_in(batch.size); row += WG) {
    if BATCH_COMMANDS > 1u {
      while row >= rows_in(cursor.through) {
        cursor = next_in(batch, cursor);
      }
      command = commands[batch.first + cursor.index];
    }
    let doubtful = take_doubtful(row);
    if doubtful != 0u {
      mend_row(command, i32(first_row(command.extent) + row - rows_in(cursor.before)), row, doubtful);
    }
    let corner = vec4i(corner_winding(command.extent) * WHOLE);
    var winding = vec4i();
    for (var quad = first_quad(command.extent); quad < end_quad(command.extent); quad++) {
      winding = take_quad(row * u32(ROW_CELLS) + quad * 4u) + winding.wwww;
      coverages[row * 4u + quad] = coverage_of(corner + winding, has(command.tag, TAG_EVEN_ODD));
    }
  }
}

fn draw_batch(batch: Batch, lane: u32) {
  if batch.size > 0u {
    add_edges(batch, lane);
    workgroupBarrier();
    sum_rows(batch, lane);
    workgroupBarrier();
  }
  var rows = 0u;
  for (var index = 0u; index < batch.count; index++) {
    let command = commands[batch.first + index];
    let part = own_part(command.extent, lane);
    let offset = (rows - first_row(command.extent)) * 4u;
    run_command(command, part, offset);
    rows += rows_in(command.size);
  }
}

/// Draws a whole chain of commands.
fn draw_commands(head: Link, lane: u32) {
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
