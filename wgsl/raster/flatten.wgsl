// Turns the segments of the visible draws into lines: a fill's own outline, or the outline of a stroke.
//
// Each segment of each visible draw has a slot, so an instance costs what a path does. A workgroup takes a block of
// slots. Each invocation sizes up one; then they share out the chords in spans, so that one long curve does not hold
// up the rest.

import constants::WG;
import package::binning::bins::View;
import package::compute::collectives::workgroup_prefix_sum;
import package::raster::curve::{
  Cubic, MAX_COORDINATE, TOLERANCE, chord_count, is_beyond, to_fixed, transform_point, vertex, vertices_of,
};
import package::raster::exact::{apply, opaque_zero, scale_matrix};
import package::raster::frame::{Block, PIXEL, PlacedDraw, pixels_of};
import package::raster::joins::{corner_between, emit_cap, emit_join, miter_limit_for, mitered, room_in};
import package::raster::lines::{
  demand, emit_directed, emit_line, finish_lines, frame, line_bounds, line_draw, lines_left, next_line,
};
import package::raster::stroke::{Rib, emit_body, emit_sides, normal_of, pen, rib_at, start_direction};
import package::scene::draw::{
  NONE, SEGMENT_END_CAP, SEGMENT_FILL_ONLY, SEGMENT_LINE, SEGMENT_START_CAP, Segment, Shape, TAG_NON_SCALING,
  TAG_STROKE, has,
};

@group(0) @binding(4) var<storage> blocks: array<Block>;
@group(0) @binding(5) var<storage> placed: array<PlacedDraw>;
@group(0) @binding(6) var<storage> shapes: array<Shape>;
@group(0) @binding(7) var<storage> segments: array<Segment>;
@group(0) @binding(8) var<storage> views: array<View>;

/// The slots that are sized up before any is flattened. A CPU overlaps their long chains of arithmetic.
const ROUND_SLOTS = select(WG, 64u, WG == 1u);
const SPAN_CHORDS = 3u;
/// A stroked segment has two lines a chord, and about this many more for its join or caps.
const JOIN_LINES = 2u;

/// One segment of one draw.
struct Job {
  draw: u32,
  segment: u32,
  chords: u32,
}

var<workgroup> block_count: u32;
var<workgroup> jobs: array<Job, ROUND_SLOTS>;
var<workgroup> first_spans: array<u32, WG>;
/// Where each job's lines start, from the workgroup's first.
var<workgroup> first_lines: array<u32, WG>;
var<workgroup> group_first_line: u32;

/// The map from the current draw's segments to the camera's pixels, in fixed-point units.
var<private> linear: vec4f;
var<private> translation: vec2f;
/// In the same units: curves beyond this need no detail.
var<private> sight: vec4f;

/// The larger singular value of a matrix.
fn max_scale(m: vec4f) -> f32 {
  return 0.5 * (length(vec2f(m.x + m.w, m.y - m.z)) + length(vec2f(m.x - m.w, m.y + m.z)));
}

fn take_pen(shape: Shape) {
  if has(pen.tag, TAG_NON_SCALING) {
    let radius = shape.half_width * f32(PIXEL);
    pen.from_path = scale_matrix(linear, 1.0 / radius);
    pen.to_target = vec4f(radius, 0.0, 0.0, radius);
  } else {
    pen.from_path = scale_matrix(vec4f(1.0, 0.0, 0.0, 1.0), 1.0 / shape.half_width);
    pen.to_target = scale_matrix(linear, shape.half_width);
  }
  // A pen too large for fixed point shrinks as a whole, which keeps the directions of its edges.
  let sizes = max(abs(pen.to_target.xy), abs(pen.to_target.zw));
  pen.to_target = scale_matrix(pen.to_target, min(1.0, 0.5 * MAX_COORDINATE / max(sizes.x, sizes.y)));
  pen.radius = max_scale(pen.to_target);
  pen.chord_angle = min(sqrt(8.0 * TOLERANCE / pen.radius), 1.2);
  pen.miter_limit = miter_limit_for(shape.miter_limit);
}

fn take_draw(draw: u32) {
  if draw == line_draw {
    return;
  }
  let place = placed[draw];
  let shape = shapes[draw];
  let view = views[place.view];
  line_draw = draw;
  line_bounds = place.bounds;
  linear = scale_matrix(vec4f(apply(view.linear, shape.linear.xy), apply(view.linear, shape.linear.zw)), f32(PIXEL));
  translation = transform_point(view.linear, view.translation, shape.translation) * f32(PIXEL);
  pen.tag = place.tag;
  pen.shift = view.shift * PIXEL;
  pen.radius = 0.0;
  sight = vec4f(vec4i(pixels_of(place.pixels)) * PIXEL - pen.shift.xyxy);
  if has(place.tag, TAG_STROKE) {
    take_pen(shape);
  }
}

fn to_camera(point: vec2f) -> vec2f {
  return transform_point(linear, translation, point);
}

fn to_target(point: vec2f) -> vec2i {
  return to_fixed(to_camera(point)) + pen.shift;
}

fn curve_of(segment: Segment) -> Cubic {
  return Cubic(
    vec4f(to_camera(segment.p0), to_camera(segment.p1)),
    vec4f(to_camera(segment.p2), to_camera(segment.p3)),
  );
}

/// The draw that has `slot`, which is one from `first` to `last`.
fn owner_of(slot: u32, first: u32, last: u32) -> u32 {
  if first == last || slot < placed[first].end_slot {
    return first;
  }
  var low = first + 1u;
  // Going slot by slot, it is nearly always the next.
  var high = select(last, low, slot < placed[low].end_slot);
  while low < high {
    let middle = (low + high) / 2u;
    if slot < placed[middle].end_slot {
      high = middle;
    } else {
      low = middle + 1u;
    }
  }
  return low;
}

fn job_at(slot: u32, draw: u32) -> Job {
  take_draw(draw);
  let index = shapes[draw].first_segment + shapes[draw].segment_count - (placed[draw].end_slot - slot);
  let segment = segments[index];
  if has(segment.flags, SEGMENT_LINE) {
    return Job(draw, index, 1u);
  }
  let curve = curve_of(segment);
  return Job(draw, index, select(chord_count(curve), 1u, is_beyond(curve, pen.radius, sight)));
}

fn fill_span(segment: Segment, chords: u32, first: u32, end: u32) {
  if chords == 1u {
    emit_line(to_target(segment.p0), to_target(segment.p3));
    return;
  }
  var curve = curve_of(segment);
  // Always work downward, so that a curve that two shapes share gets the same vertices in both.
  let reversed = curve.head.y > curve.tail.w || (curve.head.y == curve.tail.w && curve.head.x > curve.tail.z);
  curve = Cubic(select(curve.head, curve.tail.zwxy, reversed), select(curve.tail, curve.head.zwxy, reversed));
  let vertices = vertices_of(curve, chords);
  var previous = to_fixed(vertex(curve, vertices, first, chords)) + pen.shift;
  for (var index = first + 1u; index <= end; index++) {
    let point = to_fixed(vertex(curve, vertices, index, chords)) + pen.shift;
    emit_directed(previous, point, reversed);
    previous = point;
  }
}

/// Whether a segment and the one stored after it are lines that join. Their sides then run straight to the corner.
fn is_mitered(before: Segment, after: Segment) -> bool {
  let joins_on = (before.next == 1) & !has(before.flags, SEGMENT_END_CAP | SEGMENT_FILL_ONLY);
  return joins_on & has(before.flags & after.flags, SEGMENT_LINE);
}

/// The ribs at the two ends of the line at `index`. The first is already fitted to the line before it.
fn ribs_of_line(index: u32) -> array<Rib, 2> {
  let line = segments[index];
  let normal = normal_of(line.p1);
  var start = rib_at(to_target(line.p0), normal);
  let before = segments[max(index, 1u) - 1u];
  if index > 0u && is_mitered(before, line) {
    start = mitered(start, corner_between(normal_of(before.p1), normal, min(room_in(before), room_in(line))));
  }
  return array(start, rib_at(to_target(line.p3), normal));
}

/// Joins the segment at `index` to the next. Returns the rib at which its sides are to end.
fn join_on(index: u32, last: Rib) -> Rib {
  let segment = segments[index];
  let next = segments[u32(i32(index) + segment.next)];
  var end = last;
  var start = rib_at(end.center, normal_of(start_direction(next)));
  let corner = corner_between(end.normal, start.normal, min(room_in(segment), room_in(next)));
  if is_mitered(segment, next) {
    end = mitered(end, corner);
    start = mitered(start, corner);
  }
  emit_join(end, start, corner);
  return end;
}

fn stroke_span(job: Job, first: u32, end: u32) {
  let segment = segments[job.segment];
  if has(segment.flags, SEGMENT_FILL_ONLY) {
    return;
  }
  var ribs: array<Rib, 2>;
  if has(segment.flags, SEGMENT_LINE) {
    ribs = ribs_of_line(job.segment);
  } else {
    ribs = emit_body(segment, curve_of(segment), job.chords, first, end);
  }
  if first == 0u && has(segment.flags, SEGMENT_START_CAP) {
    emit_cap(Rib(ribs[0].center, ribs[0].right, ribs[0].left, -ribs[0].normal));
  }
  if end < job.chords {
    return;
  }
  if has(segment.flags, SEGMENT_END_CAP) {
    emit_cap(ribs[1]);
  } else {
    ribs[1] = join_on(job.segment, ribs[1]);
  }
  if has(segment.flags, SEGMENT_LINE) {
    emit_sides(ribs[0], ribs[1]);
  }
}

/// Makes the lines for chords `first` up to `end` of a job whose draw has been taken.
fn flatten_span(job: Job, first: u32, end: u32) {
  if has(pen.tag, TAG_STROKE) {
    stroke_span(job, first, end);
  } else {
    fill_span(segments[job.segment], job.chords, first, end);
  }
}

fn flatten_in_turn(job_count: u32) {
  for (var job = 0u; job < job_count; job++) {
    take_draw(jobs[job].draw);
    flatten_span(jobs[job], 0u, jobs[job].chords);
  }
}

/// The lines that the current draw is expected to need for chords `first` up to `end`, of `chords`.
fn expected_lines(first: u32, end: u32, chords: u32) -> u32 {
  let for_join = select(0u, JOIN_LINES, end == chords && end > first);
  return select(end - first, 2u * (end - first) + for_join, has(pen.tag, TAG_STROKE));
}

/// Does the workgroup's jobs in spans. It reserves for all their lines at once: each atomic is a long wait.
fn share_out(job_count: u32, lane: u32) {
  let chords = select(0u, jobs[lane].chords, lane < job_count);
  let spans = workgroup_prefix_sum((chords + SPAN_CHORDS - 1u) / SPAN_CHORDS, lane);
  let expected = workgroup_prefix_sum(expected_lines(0u, chords, chords), lane);
  first_spans[lane] = spans.before;
  first_lines[lane] = expected.before;
  if lane == 0u {
    group_first_line = atomicAdd(&demand.lines, expected.total);
  }
  workgroupBarrier();
  for (var span = lane; span < spans.total; span += WG) {
    var owner = 0u;
    for (var stride = WG / 2u; stride > 0u; stride /= 2u) {
      owner += select(0u, stride, first_spans[owner + stride] <= span);
    }
    let taken = jobs[owner];
    let first = (span - first_spans[owner]) * SPAN_CHORDS;
    let end = min(first + SPAN_CHORDS, taken.chords);
    take_draw(taken.draw);
    next_line = group_first_line + first_lines[owner] + expected_lines(0u, first, taken.chords);
    lines_left = expected_lines(first, end, taken.chords);
    flatten_span(taken, first, end);
    finish_lines();
  }
  workgroupBarrier();
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  line_draw = NONE;
  opaque_zero = frame.zero;
  if lane == 0u {
    block_count = atomicLoad(&demand.blocks);
  }
  let count = workgroupUniformLoad(&block_count);
  for (var index = id.x; index < count; index += groups.x) {
    let block = blocks[index];
    var draw = block.first_draw;
    for (var first = block.first_slot; first < block.end_slot; first += ROUND_SLOTS) {
      let job_count = min(block.end_slot - first, ROUND_SLOTS);
      for (var job = lane; job < job_count; job += WG) {
        draw = owner_of(first + job, draw, block.last_draw);
        jobs[job] = job_at(first + job, draw);
      }
      if WG == 1u {
        flatten_in_turn(job_count);
      } else {
        share_out(job_count, lane);
      }
    }
  }
  finish_lines();
}
