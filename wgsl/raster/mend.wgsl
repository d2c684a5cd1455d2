// Gathers the rows of a batch whose summed area is in doubt, and has the whole workgroup mend them.

import constants::WG;
import package::raster::conflict::{corner_steps, is_conflicted, levels_seen};
import package::raster::coverage::clear_row_ends;
import package::raster::cursor::{
  BATCH_COMMANDS, BATCH_ROWS, Batch, Cursor, advanced, edge_at, first_in, origin_of, slots_of,
};
import package::raster::frame::{Edge, PIXEL, edges_in, end_quad, first_quad, first_row, rows_in};
import package::raster::points::{
  MOST_READINGS, READING_CELLS, Reading, add_to_reading, finish_reading, rows_changed, shallow_in,
};
import package::raster::traffic::take_doubtful;
import package::scene::draw::{TAG_STROKE, has};

/// What shows whether a fill needs mending.
struct Evidence {
  corner_steps: atomic<i32>,
  levels: atomic<u32>,
}

var<workgroup> evidence: array<Evidence, BATCH_COMMANDS>;
/// A bit for each row of the batch that is in doubt, and a copy on which the whole workgroup may branch.
var<workgroup> doubted_rows: atomic<u32>;
var<workgroup> agreed_rows: u32;
/// For each row of a stroke that is in doubt, a bit for each pixel that is.
var<workgroup> doubted_pixels: array<u32, BATCH_ROWS>;

fn note_fill_edge(cursor: Cursor, edge: Edge) {
  let steps = corner_steps(edge);
  if WG == 1u || steps != 0 {
    atomicAdd(&evidence[cursor.index].corner_steps, steps);
  }
}

/// Hands in the range of some of a fill's mean windings. Whoever is last to do so sees the whole range.
fn check_fill(cursor: Cursor, least: vec4i, greatest: vec4i) {
  let levels = levels_seen(least, greatest, atomicLoad(&evidence[cursor.index].corner_steps));
  if is_conflicted(cursor.command, levels | atomicOr(&evidence[cursor.index].levels, levels)) {
    atomicOr(&doubted_rows, slots_of(cursor));
  }
}

fn check_stroke(slot: u32) {
  let doubtful = take_doubtful(slot);
  if doubtful != 0u {
    doubted_pixels[slot] = doubtful & shallow_in(slot);
    atomicOr(&doubted_rows, u32(doubted_pixels[slot] != 0u) << slot);
  }
}

/// The rows that are in doubt, once all have been summed. It clears the evidence for the next batch.
fn agree_on_doubts(lane: u32) -> u32 {
  for (var index = lane; index < BATCH_COMMANDS; index += WG) {
    atomicStore(&evidence[index].corner_steps, 0);
    atomicStore(&evidence[index].levels, 0u);
  }
  if lane == 0u {
    agreed_rows = atomicExchange(&doubted_rows, 0u);
  }
  return workgroupUniformLoad(&agreed_rows);
}

/// The reading of row `slot`, which is one of the `slots` that are being read.
fn reading_of(cursor: Cursor, slot: u32, slots: u32) -> Reading {
  let extent = cursor.command.extent;
  let all_pixels = (1u << (4u * end_quad(extent))) - (1u << (4u * first_quad(extent)));
  let wanted = select(all_pixels, doubted_pixels[slot], has(cursor.command.tag, TAG_STROKE));
  let rank = countOneBits(slots & ((1u << slot) - 1u));
  return Reading((i32(slot) - origin_of(cursor)) * PIXEL, wanted, rank * READING_CELLS);
}

fn mend_rows(batch: Batch, slots: u32, lane: u32) {
  var cursor = first_in(batch);
  for (var index = lane; index < edges_in(batch.size); index += WG) {
    cursor = advanced(batch, cursor, index, 0u);
    let edge = edge_at(cursor, index);
    let changed = (rows_changed(edge) >> first_row(cursor.command.extent)) << rows_in(cursor.before);
    for (var rest = changed & slots & slots_of(cursor); rest != 0u; rest &= rest - 1u) {
      add_to_reading(edge, reading_of(cursor, countTrailingZeros(rest), slots));
    }
  }
  workgroupBarrier();
  cursor = first_in(batch);
  for (var slot = lane; slot < rows_in(batch.size); slot += WG) {
    if has(slots, 1u << slot) {
      cursor = advanced(batch, cursor, 0u, slot);
      finish_reading(cursor.command, reading_of(cursor, slot, slots), slot);
    }
  }
  workgroupBarrier();
}

/// Mends as many rows at a time as there are cells for.
fn mend(batch: Batch, doubted: u32, lane: u32) {
  clear_row_ends(lane);
  workgroupBarrier();
  var rest = doubted;
  while rest != 0u {
    let remaining = rest;
    for (var taken = 0u; taken < MOST_READINGS && rest != 0u; taken++) {
      rest &= rest - 1u;
    }
    mend_rows(batch, remaining ^ rest, lane);
  }
}
