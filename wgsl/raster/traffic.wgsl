// Finds the pixels in which summed area may be wrong.
//
// Summed area applies the fill rule to a pixel's mean winding. That is exact while the pixel holds no more than two
// neighbouring windings. To hold windings that are two apart, it must be passed twice in much the same direction:
// by a stroke that runs over itself, by contours that overlap, or along a seam between opposite windings. So each row
// keeps a bit for each pixel and heading, and notes the pixels whose bit is set a second time.

import constants::WG;
import package::raster::frame::{Edge, PIXEL, PIXEL_SHIFT, TILE, end_x, end_y};
import package::scene::draw::{TAG_EVEN_ODD, TAG_STROKE, has};

/// The rows that the draws of one batch share. A draw takes only those that its box touches.
const BATCH_ROWS = select(32u, 16u, WG == 1u);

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

/// An edge has a heading on an axis unless it is more than `steepest` times as long on the other.
fn heading(along: i32, aside: i32, steepest: i32) -> u32 {
  return select(0u, select(FORWARD, BACKWARD, along < 0), steepest * max(along, -along) >= max(aside, -aside));
}

/// The wider the headings, the blunter the crossings that are found, and the more pixels are sampled for nothing.
/// A stroke's two sides are often in one pixel, so its edges are sure to share a heading only within 36°. Those of a
/// fill share one within 90°, and always under the even-odd rule, where a crossing's error is twice as large.
fn course_of(edge: Edge, tag: u32) -> Course {
  let x = end_x(edge.x);
  let y = end_y(edge.x);
  let across = end_x(edge.y) - x;
  let down = end_y(edge.y) - y;
  let starts_within = ((x & (PIXEL - 1)) != 0) & ((y & (PIXEL - 1)) != 0);
  let start_pixel = u32(starts_within) << u32(x >> PIXEL_SHIFT);
  let steepest = select(TILE, 2, has(tag, TAG_STROKE));
  let heading_across = select(heading(across, down, steepest), FORWARD, has(tag, TAG_EVEN_ODD));
  return Course(heading_across, heading(down, across, steepest), y >> PIXEL_SHIFT, start_pixel);
}

/// Notes that an edge passes from column `first` to column `last` of a row of its tile, which is `slot` of the batch.
fn note_passage(course: Course, row: i32, slot: i32, first: u32, last: u32) {
  let passed = ((2u << last) - (1u << first)) & ROW_PIXELS;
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
