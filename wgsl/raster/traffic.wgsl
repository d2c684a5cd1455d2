// Finds the pixels in which a stroke runs over itself.
//
// Where a stroke is thin, no mean winding shows that. But such a pixel is passed twice in much the same direction. So
// each row keeps a bit for each pixel and heading, and notes the pixels whose bit is set a second time.

import constants::WG;
import package::raster::cursor::BATCH_ROWS;
import package::raster::frame::{Edge, PIXEL, PIXEL_SHIFT, end_x, end_y};
import package::scene::draw::{TAG_SIMPLE, TAG_STROKE};

/// The pixels of a row that the outline has entered. Each word has two sets of 16 bits, for opposite headings.
struct Traffic {
  across: atomic<u32>,
  down: atomic<u32>,
  repeated: atomic<u32>,
}

var<workgroup> traffic: array<Traffic, BATCH_ROWS>;

const ROW_PIXELS = 0xffffu;
/// Multiplying by one of these moves a row's pixels into its set.
const FORWARD = 1u;
const BACKWARD = 0x10000u;

/// How an edge counts as traffic.
struct Course {
  /// FORWARD, BACKWARD, or 0 if it hardly moves on that axis.
  across: u32,
  down: u32,
  /// The pixel that it starts within, which the edge before it has already entered.
  start_row: i32,
  start_pixel: u32,
}

/// Whether a draw's edges count as traffic.
fn is_watched(tag: u32) -> bool {
  return (tag & (TAG_STROKE | TAG_SIMPLE)) == TAG_STROKE;
}

/// Headings overlap, so two edges within 36° of each other always share one.
fn heading(along: i32, aside: i32) -> u32 {
  return select(0u, select(FORWARD, BACKWARD, along < 0), 2 * max(along, -along) >= max(aside, -aside));
}

fn course_of(edge: Edge) -> Course {
  let x = end_x(edge.x);
  let y = end_y(edge.x);
  let across = end_x(edge.y) - x;
  let down = end_y(edge.y) - y;
  let starts_within = ((x & (PIXEL - 1)) != 0) & ((y & (PIXEL - 1)) != 0);
  let start_pixel = u32(starts_within) << u32(x >> PIXEL_SHIFT);
  return Course(heading(across, down), heading(down, across), y >> PIXEL_SHIFT, start_pixel);
}

/// Notes that an edge passes the columns from `first` up to `end` of a row of its tile, which is `slot` of the batch.
fn note_passage(course: Course, row: i32, slot: i32, first: u32, end: u32) {
  let passed = (1u << end) - (1u << first);
  let entered = passed & ~select(0u, course.start_pixel, row == course.start_row);
  let across = entered * course.across;
  let down = entered * course.down;
  let repeated = (atomicOr(&traffic[slot].across, across) & across) | (atomicOr(&traffic[slot].down, down) & down);
  if WG == 1u || repeated != 0u {
    atomicOr(&traffic[slot].repeated, repeated);
  }
}

/// A bit for each pixel of a row that was entered twice with one heading. It leaves the row clear for the next batch.
fn take_doubtful(slot: u32) -> u32 {
  let repeated = atomicLoad(&traffic[slot].repeated);
  atomicStore(&traffic[slot].across, 0u);
  atomicStore(&traffic[slot].down, 0u);
  atomicStore(&traffic[slot].repeated, 0u);
  return (repeated | (repeated / BACKWARD)) & ROW_PIXELS;
}
