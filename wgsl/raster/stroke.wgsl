// Turns one segment of a stroked path into outline: forward along its left side and back along its right.
//
// The outline is that of a union of parts (strips, joins and caps) which all wind the same way, so the non-zero
// rule blends it once however it overlaps itself. Directions are unit vectors in pen space, where the pen is a
// circle of radius 1; a skewed transform only changes the map from there to the target.

import package::raster::curve::{
  Cubic, MAX_CHORDS, SPARE, angles_of, cross2, parameter_at, to_fixed, vertex, vertices_of,
};
import package::raster::exact::{apply, multiply_add, product, settled};
import package::raster::lines::{emit_directed, emit_line};
import package::scene::draw::{SEGMENT_LINE, Segment, has};

struct Pen {
  /// From the segments' space to pen space, for vectors.
  from_path: vec4f,
  /// From pen space to fixed-point units.
  to_target: vec4f,
  /// The pen's larger radius, in fixed-point units.
  radius: f32,
  /// The angle that one chord of a round part may span.
  chord_angle: f32,
  /// The longest miter, in radii, that a join may end in.
  miter_limit: f32,
  tag: u32,
  /// From the camera's pixels to the target's, in fixed point.
  shift: vec2i,
}

var<private> pen: Pen;

/// The pen at one point of the path: the line across the stroke.
struct Rib {
  center: vec2i,
  left: vec2i,
  right: vec2i,
  /// The unit vector towards the left, in pen space.
  normal: vec2f,
}

fn pen_offset(vector: vec2f) -> vec2i {
  return to_fixed(apply(pen.to_target, vector));
}

fn rib_at(center: vec2i, normal: vec2f) -> Rib {
  let offset = pen_offset(normal);
  return Rib(center, center + offset, center - offset, normal);
}

/// The left normal of a direction in the segments' space.
fn normal_of(direction: vec2f) -> vec2f {
  let mapped = apply(pen.from_path, settled(direction));
  // Scale first: the squares of very short or long vectors leave the range of f32.
  let scaled = product(mapped, settled(vec2f(1.0 / max(max(abs(mapped.x), abs(mapped.y)), 1e-37))));
  let squares = product(scaled, scaled);
  let unit = product(scaled, settled(inverseSqrt(max(squares + squares.yx, vec2f(1e-30)))));
  return vec2f(unit.y, -unit.x);
}

fn forward_of(normal: vec2f) -> vec2f {
  return vec2f(-normal.y, normal.x);
}

/// As a fraction of the chord.
const SHORTEST_HANDLE = 1.0 / 1024.0;

/// The first of three vectors that is not zero.
fn first_moving(a: vec2f, b: vec2f, c: vec2f) -> vec2f {
  return select(select(c, b, any(b != vec2f())), a, any(a != vec2f()));
}

/// A curve's handle, or zero if it is so short that it is an editor's rounding and would only spoil the join.
fn meant(handle: vec2f, s: Segment) -> vec2f {
  let chord = abs(s.p3 - s.p0);
  return select(handle, vec2f(), all(abs(handle) < vec2f(max(chord.x, chord.y) * SHORTEST_HANDLE)));
}

fn start_direction(s: Segment) -> vec2f {
  if has(s.flags, SEGMENT_LINE) {
    return s.p1;
  }
  return first_moving(meant(s.p1 - s.p0, s), s.p2 - s.p0, s.p3 - s.p0);
}

fn end_direction(s: Segment) -> vec2f {
  return first_moving(meant(s.p3 - s.p2, s), s.p3 - s.p1, s.p3 - s.p0);
}

fn direction_at(s: Segment, index: u32, chords: u32, t: vec2f) -> vec2f {
  if index == 0u {
    return start_direction(s);
  }
  if index == chords {
    return end_direction(s);
  }
  let first = settled(s.p1 - s.p0);
  let second = settled(s.p2 - s.p1);
  let early = multiply_add(t, settled(second - first), first);
  let late = multiply_add(t, settled(settled(s.p3 - s.p2) - second), second);
  let bend = settled(late - early);
  // Exactly on a cusp the derivative vanishes, and the curve leaves along the second derivative.
  return first_moving(multiply_add(t, bend, early), bend, start_direction(s));
}

/// The cosine and sine of an angle of at most π/2. It is always a unit vector, which `sin` does not promise.
fn turn_of(angle: f32) -> vec2f {
  let half = 0.5 * angle;
  let square = half * half;
  let tangent = half * (1.0 + square * (0.33333333 + square * (0.13333333 + square * 0.0720)));
  return vec2f(1.0 - tangent * tangent, 2.0 * tangent) / (1.0 + tangent * tangent);
}

fn turned(vector: vec2f, turn: vec2f) -> vec2f {
  return turn.x * vector + turn.y * forward_of(vector);
}

fn chords_for(angle: f32) -> u32 {
  return u32(min(ceil(abs(angle) / pen.chord_angle + SPARE), MAX_CHORDS));
}

/// The signed angle from one unit vector to another, or 0 where one chord would span it anyway.
fn angle_between(a: vec2f, b: vec2f) -> f32 {
  let gap = b - a;
  let small = (1.0 - SPARE) * pen.chord_angle;
  if dot(gap, gap) < small * small {
    return 0.0;
  }
  return angles_of(vec4f(dot(a, b)), vec4f(cross2(a, b))).x;
}

/// An arc about `center`, from `start` (which is at `normal`) to `end`. Its inner vertices move out to keep its area.
fn emit_arc(center: vec2i, start: vec2i, end: vec2i, normal: vec2f, angle: f32, reversed: bool) {
  let chords = chords_for(angle);
  let step = angle / f32(chords);
  let turn = turn_of(step);
  var spoke = normal * (1.0 + step * step * f32(chords) / (12.0 * max(f32(chords) - 1.0, 1.0)));
  var previous = start;
  for (var chord = 1u; chord <= chords; chord++) {
    spoke = turned(spoke, turn);
    let point = select(center + pen_offset(spoke), end, chord == chords);
    emit_directed(previous, point, reversed);
    previous = point;
  }
}

fn emit_sides(a: Rib, b: Rib) {
  emit_line(a.left, b.left);
  emit_line(b.right, a.right);
}

/// The strip between two ribs that are `advance` apart in pen space.
fn emit_strip(a: Rib, b: Rib, advance: vec2f) {
  emit_sides(a, b);

  // Where the pen is wider than the curve's radius the ribs cross, and the triangle beyond the crossing winds the
  // wrong way. Adding it twice the right way turns it over.
  let turn = cross2(a.normal, b.normal);
  let along_a = cross2(advance, b.normal);
  if max(abs(along_a), abs(cross2(advance, a.normal))) < abs(turn) {
    let right_is_inner = turn > 0.0;
    let crossing = a.center + pen_offset(a.normal * (along_a / turn));
    var corners = array(select(a.left, a.right, right_is_inner), crossing, select(b.left, b.right, right_is_inner));
    for (var side = 0u; side < 6u; side++) {
      emit_directed(corners[0], corners[1], right_is_inner);
      corners = array(corners[1], corners[2], corners[0]);
    }
  }
}

/// Sweeps the pen from one rib to the next, in as many strips as its turn needs. At a cusp that makes a disc.
fn emit_sweep(start: Rib, end: Rib, advance: vec2f) {
  let angle = angle_between(start.normal, end.normal);
  let strips = chords_for(angle);
  var previous = start;
  for (var strip = 1u; strip <= strips; strip++) {
    var rib = end;
    if strip < strips {
      let center = start.center + to_fixed(vec2f(end.center - start.center) * (f32(strip) / f32(strips)));
      rib = rib_at(center, turned(previous.normal, turn_of(angle / f32(strips))));
    }
    emit_strip(previous, rib, advance / f32(strips));
    previous = rib;
  }
}

/// Strokes chords `first` up to `end` of a curve, and returns the rib at either end of them.
fn emit_body(segment: Segment, curve: Cubic, chords: u32, first: u32, end: u32) -> array<Rib, 2> {
  let vertices = vertices_of(curve, chords);
  let path = Cubic(vec4f(segment.p0, segment.p1), vec4f(segment.p2, segment.p3));
  let path_vertices = vertices_of(path, chords);
  var ribs: array<Rib, 2>;
  var previous: vec2f;
  for (var index = first; index <= end; index++) {
    let center = to_fixed(vertex(curve, vertices, index, chords)) + pen.shift;
    let rib = rib_at(center, normal_of(direction_at(segment, index, chords, parameter_at(vertices, index))));
    let point = vertex(path, path_vertices, index, chords);
    if index == first {
      ribs[0] = rib;
    } else {
      emit_sweep(ribs[1], rib, apply(pen.from_path, point - previous));
    }
    ribs[1] = rib;
    previous = point;
  }
  return ribs;
}
