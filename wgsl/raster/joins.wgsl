// The ends of a stroked segment: caps, and joins to the segment after it.

import package::raster::curve::{TOLERANCE, cross2};
import package::raster::exact::{apply, product, settled};
import package::raster::frame::PIXEL;
import package::raster::lines::{emit_directed, emit_line};
import package::raster::stroke::{Rib, angle_between, emit_arc, forward_of, pen, pen_offset};
import package::scene::draw::{
  CAP_ROUND, CAP_SQUARE, JOIN_BEVEL, JOIN_MITER_CLIP, JOIN_ROUND, SEGMENT_LINE, Segment, cap_of, has, join_of,
};

const PI = 3.14159265;
/// A round join is drawn as a miter where that stands out by no more than this, in fixed-point units: 0.05 px.
const ROUND_SLACK = 12.8;

/// `Pen.miter_limit` for the current pen, given the path's own.
fn miter_limit_for(limit: f32) -> f32 {
  let join = join_of(pen.tag);
  return select(select(limit, 1.0, join == JOIN_BEVEL), 1.0 + ROUND_SLACK / pen.radius, join == JOIN_ROUND);
}

/// Three lines through four points. Points that coincide make no line.
fn emit_through(start: vec2i, second: vec2i, third: vec2i, end: vec2i, reversed: bool) {
  var points = array(start, second, third, end);
  for (var line = 0u; line < 3u; line++) {
    emit_directed(points[0], points[1], reversed);
    points = array(points[1], points[2], points[3], points[3]);
  }
}

/// Closes the outline from the left side of `rib` to its right, around the front.
fn emit_cap(rib: Rib) {
  if cap_of(pen.tag) == CAP_ROUND {
    emit_arc(rib.center, rib.left, rib.right, rib.normal, PI, false);
  } else if cap_of(pen.tag) == CAP_SQUARE {
    let ahead = pen_offset(forward_of(rib.normal));
    emit_through(rib.left, rib.left + ahead, rib.right + ahead, rib.right, false);
  } else {
    emit_line(rib.left, rib.right);
  }
}

/// Where the sides of two segments meet. The segments on either side of it each work it out, and agree to the bit.
struct Corner {
  /// From the path to where the left sides meet. The right sides meet opposite.
  miter: vec2i,
  left_is_outer: bool,
  /// Whether the outer sides run on to where they meet.
  is_pointed: bool,
  /// Whether the inner sides stop where they meet. Both segments must be long enough to lose their overlap.
  is_notched: bool,
}

/// The square of how far a join may cut into a segment, in pen radii: half of a line, and at most a pixel of a curve.
fn room_in(s: Segment) -> f32 {
  let chord = apply(pen.from_path, settled(s.p3 - s.p0));
  let squares = product(chord, chord);
  let room = 0.25 * settled(squares + squares.yx).x;
  let pixel = f32(PIXEL) / pen.radius;
  return select(min(room, pixel * pixel), room, has(s.flags, SEGMENT_LINE));
}

/// The corner from a segment with normal `a` to one with normal `b`. `room` is the lesser of their `room_in`.
fn corner_between(a: vec2f, b: vec2f, room: f32) -> Corner {
  let crossed = product(a, b.yx);
  let sine = settled(crossed - crossed.yx);
  let along = product(a, b);
  let one_plus_cosine = max(settled(1.0 + settled(along + along.yx)), vec2f(1e-12));
  let stretch = settled(1.0 / one_plus_cosine);
  let overlap = product(sine, max(stretch, vec2f(1.0)));
  let limit = settled(vec2f(pen.miter_limit));
  return Corner(
    pen_offset(product(settled(a + b), stretch)),
    sine.x >= 0.0,
    product(one_plus_cosine, product(limit, limit)).x >= 2.0,
    (product(overlap, overlap).x <= room) & (one_plus_cosine.x > 1e-3),
  );
}

/// The rib at a line's end, with each side moved to where it meets the next line's. Such a side needs no join.
fn mitered(rib: Rib, corner: Corner) -> Rib {
  let left_meets = select(corner.is_notched, corner.is_pointed, corner.left_is_outer);
  let right_meets = select(corner.is_pointed, corner.is_notched, corner.left_is_outer);
  let left = select(rib.left, rib.center + corner.miter, left_meets);
  return Rib(rib.center, left, select(rib.right, rib.center - corner.miter, right_meets), rib.normal);
}

/// Without a notch the outline goes through the centre, so that the strips are whole where they overlap.
fn emit_inner_join(a: Rib, b: Rib, corner: Corner) {
  let start = select(a.left, a.right, corner.left_is_outer);
  let end = select(b.left, b.right, corner.left_is_outer);
  if all(start == end) {
    return;
  }
  var middle = a.center;
  if corner.is_notched {
    let sine = cross2(a.normal, b.normal);
    let is_slight = sine * sine * pen.radius < TOLERANCE && dot(a.normal, b.normal) > 0.0;
    middle = select(a.center + select(corner.miter, -corner.miter, corner.left_is_outer), end, is_slight);
  }
  emit_directed(start, middle, corner.left_is_outer);
  emit_directed(middle, end, corner.left_is_outer);
}

fn emit_outer_join(a: Rib, b: Rib, corner: Corner) {
  let start = select(a.right, a.left, corner.left_is_outer);
  let end = select(b.right, b.left, corner.left_is_outer);
  if all(start == end) {
    return;
  }
  var second = end;
  var third = end;
  if join_of(pen.tag) == JOIN_ROUND {
    let side = select(-1.0, 1.0, corner.left_is_outer);
    let angle = abs(angle_between(a.normal, b.normal));
    emit_arc(a.center, start, end, side * a.normal, side * angle, !corner.left_is_outer);
    return;
  } else if corner.is_pointed {
    second = a.center + select(-corner.miter, corner.miter, corner.left_is_outer);
  } else if join_of(pen.tag) == JOIN_MITER_CLIP {
    let half_cosine = 0.5 * dot(a.normal, b.normal);
    let reach = (pen.miter_limit - sqrt(max(0.5 + half_cosine, 0.0))) * inverseSqrt(max(0.5 - half_cosine, 1e-12));
    second = start + pen_offset(reach * forward_of(a.normal));
    third = end - pen_offset(reach * forward_of(b.normal));
  }
  emit_through(start, second, third, end, !corner.left_is_outer);
}

/// Joins the end of one segment (`a`) to the start of the next (`b`).
fn emit_join(a: Rib, b: Rib, corner: Corner) {
  emit_inner_join(a, b, corner);
  emit_outer_join(a, b, corner);
}
