// Clamps long and stray lines to their draw's bounds, and splits them into short ones.
//
// Clamping lays what is outside the bounds onto their edge. That leaves the winding inside as it was, and makes it
// zero outside, so a clip box costs the later passes nothing.
//
// Few invocations have a line to trim, so this pass also zeroes the tile records for the next, which saves a dispatch.

import constants::WG;
import package::raster::frame::{MAX_LINE, PIXEL, PlacedDraw, pixels_of, short_line, span_between};
import package::raster::lines::{
  demand, expect_lines, finish_lines, frame, line_bounds, line_draw, lines, long_line_index, store_line,
};

@group(0) @binding(3) var<storage> placed: array<PlacedDraw>;
/// Each tile record as four plain words.
@group(0) @binding(4) var<storage, read_write> records: array<vec4u>;

const TRIM_BLOCK = 256u;
const CLEAR_BLOCK = 2048u;

/// The part of the draw's box that is in this window, in fixed point.
var<private> visible: vec4i;

fn point_along(start: vec2i, end: vec2i, fraction: f32) -> vec2i {
  return select(start + vec2i(round(vec2f(end - start) * fraction)), end, fraction >= 1.0);
}

fn split(start: vec2i, end: vec2i, reversed: bool) {
  let span = span_between(start, end);
  // Rounding may lengthen a part, hence the pixel of slack.
  let parts = (max(span.x, span.y) + MAX_LINE - PIXEL - 1) / (MAX_LINE - PIXEL);
  var previous = start;
  for (var part = 1; part <= parts; part++) {
    let point = point_along(start, end, select(f32(part) / f32(parts), 1.0, part == parts));
    let low = min(previous, point);
    // What lies to the left of the window still sets the winding within it.
    if all(low <= visible.zw) && max(previous.y, point.y) >= visible.y {
      expect_lines(min(u32(parts - part) + 1u, 32u));
      store_line(short_line(select(previous, point, reversed), select(point, previous, reversed), line_draw));
    }
    previous = point;
  }
}

/// Where the line meets each side of the bounds, as fractions of its length in rising order.
fn crossings(start: vec2i, end: vec2i) -> vec4f {
  let delta = vec2f(end - start).xyxy;
  let moves = delta != vec4f();
  let at = select(vec4f(), saturate(vec4f(line_bounds - start.xyxy) / select(vec4f(1.0), delta, moves)), moves);
  let enter = min(at.xy, at.zw);
  let leave = max(at.xy, at.zw);
  let middle = vec2f(max(enter.x, enter.y), min(leave.x, leave.y));
  return vec4f(min(enter.x, enter.y), min(middle.x, middle.y), max(middle.x, middle.y), max(leave.x, leave.y));
}

fn trim(a: vec2i, b: vec2i) {
  // Always work downward, so that an edge that two shapes share is split at the same points for both.
  let reversed = a.y > b.y || (a.y == b.y && a.x > b.x);
  let start = select(a, b, reversed);
  let end = select(b, a, reversed);
  var fractions = crossings(start, end);
  var previous = clamp(start, line_bounds.xy, line_bounds.zw);
  for (var stretch = 0; stretch < 5; stretch++) {
    let point = clamp(point_along(start, end, fractions.x), line_bounds.xy, line_bounds.zw);
    split(previous, point, reversed);
    previous = point;
    fractions = vec4f(fractions.yzw, 1.0);
  }
}

/// Zeroes this workgroup's share of the records in use. Only the device knows how many those are.
fn clear_records(group: u32, groups: u32, lane: u32) {
  let count = min(atomicLoad(&demand.tiles), frame.tile_capacity);
  for (var block = group * CLEAR_BLOCK; block < count; block += groups * CLEAR_BLOCK) {
    let end = min(block + CLEAR_BLOCK, count);
    for (var index = block + lane; index < end; index += WG) {
      records[index] = vec4u();
    }
  }
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  clear_records(id.x, groups.x, lane);
  let count = min(atomicLoad(&demand.long_lines), frame.long_line_capacity);
  for (var block = id.x * TRIM_BLOCK; block < count; block += groups.x * TRIM_BLOCK) {
    for (var line = block + lane; line < min(block + TRIM_BLOCK, count); line += WG) {
      let first = lines[long_line_index(line)];
      line_draw = first.draw;
      line_bounds = placed[line_draw].bounds;
      visible = vec4i(pixels_of(placed[line_draw].pixels)) * PIXEL;
      trim(first.start, lines[long_line_index(line) + 1u].start);
    }
  }
  finish_lines();
}
