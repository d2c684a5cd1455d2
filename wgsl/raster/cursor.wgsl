// A batch of commands, and how to find the command that one of its edges or rows belongs to.

import constants::WG;
import package::raster::frame::{Command, Edge, Link, edges_in, first_row, rows_in};

@group(0) @binding(0) var<storage> commands: array<Command>;
@group(0) @binding(1) var<storage> edges: array<Edge>;

const BATCH_COMMANDS = select(16u, 1u, WG == 1u);
/// The rows that the draws of one batch share. A draw takes only those that its box touches.
const BATCH_ROWS = select(32u, 16u, WG == 1u);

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
  command: Command,
  index: u32,
  before: u32,
  through: u32,
}

fn first_in(batch: Batch) -> Cursor {
  return Cursor(commands[batch.first], 0u, 0u, commands[batch.first].size);
}

/// Moves on to the command that has the batch's edge `edge` and its row `slot`, whichever is later.
fn advanced(batch: Batch, from_cursor: Cursor, edge: u32, slot: u32) -> Cursor {
  var cursor = from_cursor;
  if BATCH_COMMANDS > 1u {
    while edge >= edges_in(cursor.through) || slot >= rows_in(cursor.through) {
      cursor.index++;
      cursor.before = cursor.through;
      cursor.through += commands[batch.first + cursor.index].size;
    }
    cursor.command = commands[batch.first + cursor.index];
  }
  return cursor;
}

fn edge_at(cursor: Cursor, index: u32) -> Edge {
  return edges[cursor.command.first_edge + index - edges_in(cursor.before)];
}

/// The row of the batch that row 0 of the command's tile would be.
fn origin_of(cursor: Cursor) -> i32 {
  return i32(rows_in(cursor.before)) - i32(first_row(cursor.command.extent));
}

/// A bit for each of the command's rows in the batch.
fn slots_of(cursor: Cursor) -> u32 {
  return ((1u << rows_in(cursor.command.size)) - 1u) << rows_in(cursor.before);
}
