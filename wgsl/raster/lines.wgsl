// The output of flattening: short lines within a draw's bounds, and a list of all other lines for the trim pass.

import constants::WG;
import package::raster::frame::{Demand, Frame, Line, MAX_LINE, short_line, span_between};
import package::scene::draw::NONE;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> demand: Demand;
/// Short lines up to the line capacity. After those, each long line as two records that hold one end each.
@group(0) @binding(2) var<storage, read_write> lines: array<Line>;

/// The fewest lines reserved at a time: an atomic is a long wait on a GPU, and CPU threads would contend for it.
const LINE_CHUNK = select(8u, 64u, WG == 1u);
/// On a CPU, chunks grow to this part of all that a workgroup has reserved, so that threads write far apart.
const CHUNK_DIVISOR = 8u;

var<workgroup> lines_reserved: u32;

/// The draw that lines are being made for, and its bounds.
var<private> line_draw: u32;
var<private> line_bounds: vec4i;
/// What is left of this invocation's chunk.
var<private> next_line: u32;
var<private> lines_left: u32;

/// Makes sure of a slot for the next line. If it has to reserve any, it reserves for `expected` lines.
fn expect_lines(expected: u32) {
  if lines_left == 0u {
    lines_left = max(expected, LINE_CHUNK);
    if WG == 1u {
      lines_left = max(lines_left, lines_reserved / CHUNK_DIVISOR);
      lines_reserved += lines_left;
    }
    next_line = atomicAdd(&demand.lines, lines_left);
  }
}

fn store_line(line: Line) {
  expect_lines(1u);
  if next_line < frame.line_capacity {
    lines[next_line] = line;
  }
  next_line++;
  lines_left--;
}

/// Marks the rest of the chunk as unused. Every invocation that makes lines ends with this.
fn finish_lines() {
  while lines_left > 0u {
    store_line(Line(vec2i(), 0u, NONE));
  }
}

fn long_line_index(line: u32) -> u32 {
  return frame.line_capacity + 2u * line;
}

fn store_awkward_line(ends: vec4i) {
  let clamped = clamp(ends, line_bounds.xyxy, line_bounds.zwzw);
  let span = span_between(clamped.xy, clamped.zw);
  // A line that lies wholly beyond one side lands on that side, so clamping its ends is enough.
  if min(span.x, span.y) == 0 && max(span.x, span.y) <= MAX_LINE {
    if span.x + span.y > 0 {
      store_line(short_line(clamped.xy, clamped.zw, line_draw));
    }
    return;
  }
  let line = atomicAdd(&demand.long_lines, 1u);
  if line < frame.long_line_capacity {
    lines[long_line_index(line)] = Line(ends.xy, 0u, line_draw);
    lines[long_line_index(line) + 1u] = Line(ends.zw, 0u, line_draw);
  }
}

fn emit_line(start: vec2i, end: vec2i) {
  let ends = vec4i(start, end);
  let both_ways = ends - ends.zwxy;
  if any((ends < line_bounds.xyxy) | (ends > line_bounds.zwzw) | (both_ways > vec4i(MAX_LINE))) {
    store_awkward_line(ends);
  } else if any(both_ways != vec4i()) {
    store_line(short_line(start, end, line_draw));
  }
}

/// The line from `start` to `end`, or the other way if `reversed`.
fn emit_directed(start: vec2i, end: vec2i, reversed: bool) {
  emit_line(select(start, end, reversed), select(end, start, reversed));
}
