// Draws a tile's commands in batches that share rows of workgroup memory.
//
// A batch takes three steps: all invocations add edges into the rows; each sums some rows into mean windings; each
// composites its own pixels. Before the last, the few rows that are in doubt are mended point by point.

import constants::WG;
import package::raster::commands::run_command;
import package::raster::coverage::{ROW_CELLS, Rows, WHOLE, add_area, add_samples, means, running_sums, take_cells};
import package::raster::cursor::{Batch, advanced, commands, edge_at, first_in, next_batch, origin_of};
import package::raster::frame::{
  Link, command_as_link, corner_winding, edges_in, end_quad, end_row, first_quad, first_row, rows_in,
};
import package::raster::mend::{agree_on_doubts, check_fill, check_stroke, mend, note_fill_edge};
import package::raster::sharing::sharing_for;
import package::raster::tile::own_part;
import package::raster::traffic::is_watched;
import package::scene::draw::{TAG_ALIASED, TAG_SIMPLE, TAG_STROKE, has};

/// With few edges, up to 2 to this power invocations share the rows of each.
const MOST_SHARING = 3u;

/// Bits that are added to every command's tag: TAG_ALIASED, or none.
var<private> forced_tag: u32;
/// Where a pixel is sampled when it is not measured by area.
var<private> point: vec2i;

fn may_conflict(tag: u32) -> bool {
  return !has(tag | forced_tag, TAG_SIMPLE | TAG_STROKE | TAG_ALIASED);
}

fn add_edges(batch: Batch, lane: u32) {
  let sharing = sharing_for(edges_in(batch.size), MOST_SHARING);
  let phase = i32(lane & ((1u << sharing) - 1u));
  var cursor = first_in(batch);
  for (var index = lane >> sharing; index < edges_in(batch.size); index += WG >> sharing) {
    cursor = advanced(batch, cursor, index, 0u);
    let tag = cursor.command.tag;
    let edge = edge_at(cursor, index);
    let rows = Rows(origin_of(cursor), i32(end_row(cursor.command.extent)), phase, 1 << sharing);
    if has(tag | forced_tag, TAG_ALIASED) {
      add_samples(edge, rows, point);
    } else if WG == 1u && is_watched(tag) {
      // A loop of its own lets the CPU work out an edge's course once. On a GPU it would only split the lanes.
      add_area(edge, rows, true);
    } else {
      add_area(edge, rows, WG > 1u && is_watched(tag));
    }
    if phase == 0 && may_conflict(tag) {
      note_fill_edge(cursor, edge);
    }
  }
}

fn sum_rows(batch: Batch, lane: u32) {
  var cursor = first_in(batch);
  var least = vec4i();
  var greatest = vec4i();
  for (var slot = lane; slot < rows_in(batch.size); slot += WG) {
    cursor = advanced(batch, cursor, 0u, slot);
    let command = cursor.command;
    let corner = vec4i(corner_winding(command.extent) * WHOLE);
    var winding = vec4i();
    for (var quad = first_quad(command.extent); quad < end_quad(command.extent); quad++) {
      winding = running_sums(take_cells(slot * u32(ROW_CELLS) + quad * 4u)) + winding.wwww;
      means[slot * 4u + quad] = corner + winding;
      least = min(least, winding);
      greatest = max(greatest, winding);
    }
    if is_watched(command.tag) {
      check_stroke(slot);
    }
    // The range is handed in after this invocation's last row of the command.
    if slot + WG >= rows_in(cursor.through) {
      if may_conflict(command.tag) {
        check_fill(cursor, least, greatest);
      }
      least = vec4i();
      greatest = vec4i();
    }
  }
}

fn draw_batch(batch: Batch, lane: u32) {
  if batch.size > 0u {
    add_edges(batch, lane);
    workgroupBarrier();
    sum_rows(batch, lane);
    workgroupBarrier();
    let doubted = agree_on_doubts(lane);
    if doubted != 0u {
      mend(batch, doubted, lane);
    }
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
