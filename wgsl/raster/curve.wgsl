// Cubic Béziers in fixed-point units, and how to flatten them so that area is kept.

import package::raster::exact::{apply, multiply_add, product, settled};
import package::raster::frame::PIXEL;

/// The most that a chord may sag from its curve before it is moved outward, in fixed-point units: 0.14 px.
const TOLERANCE = 35.8;
/// Counts are rounded up with this much to spare, because one or two chords cannot be moved as far as more can.
/// With it, no point is ever more than 0.1 px off.
const SPARE = 0.55;
/// Long chords cost little beside the tiles that they cross. A curve has up to this many times as many, as long as
/// they still span this far in fixed-point units: 6 px.
const REFINEMENT = 1.5;
const LONG_CHORD = 1536.0;
const MAX_CHORDS = 4096.0;
/// Coordinates are held to ±2²¹ px, so that a stroke's offset can be added and two points subtracted in an i32.
const MAX_COORDINATE = 536870000.0;

/// The control points, two to a vector.
struct Cubic {
  head: vec4f,
  tail: vec4f,
}

fn transform_point(linear: vec4f, translation: vec2f, point: vec2f) -> vec2f {
  return settled(apply(linear, point) + translation);
}

fn to_fixed(point: vec2f) -> vec2i {
  return vec2i(round(clamp(point, vec2f(-MAX_COORDINATE), vec2f(MAX_COORDINATE))));
}

fn cross2(a: vec2f, b: vec2f) -> f32 {
  return a.x * b.y - a.y * b.x;
}

/// The angle of each vector (x, y). WGSL promises nothing of `atan2` where either is zero or subnormal.
fn angles_of(x: vec4f, y: vec4f) -> vec4f {
  let tiny = vec4f(1e-20);
  return atan2(select(max(y, tiny), min(y, -tiny), y < vec4f()), select(max(x, tiny), min(x, -tiny), x < vec4f()));
}

/// A sixth of the second derivative, at the start and at the end.
fn bend_of(curve: Cubic) -> vec4f {
  return curve.head - 2.0 * vec4f(curve.head.zw, curve.tail.xy) + curve.tail;
}

/// How many chords of equal parameter length the curve needs (Wang's bound).
fn chord_count(curve: Cubic) -> u32 {
  let bend = bend_of(curve);
  let squares = bend * bend;
  let sag = 0.75 * sqrt(max(squares.x + squares.y, squares.z + squares.w));
  let needed = sqrt(sag * (1.0 / TOLERANCE));
  let span = abs(curve.tail.zw - curve.head.xy);
  let wanted = clamp(max(span.x, span.y) * (1.0 / LONG_CHORD), needed, REFINEMENT * needed);
  return u32(clamp(ceil(wanted + SPARE), 1.0, MAX_CHORDS));
}

/// The polynomial c0 + c1 t + c2 t² + c3 t³ through the inner vertices of a flattened curve.
struct Vertices {
  c0: vec2f,
  c1: vec2f,
  c2: vec2f,
  c3: vec2f,
  /// From one vertex to the next, in t.
  step: vec2f,
}

/// A chord of parameter length h lies h²/12 times the second derivative inside its curve, on average. Moving the
/// vertices that far out keeps the area; the ends must stay, so the others make up their share.
fn vertices_of(curve: Cubic, chords: u32) -> Vertices {
  let bend = bend_of(curve);
  let count = f32(chords);
  let outward = -0.5 / (count * max(count - 1.0, 1.0));
  let c3 = bend.zw - bend.xy;
  let c1 = 3.0 * (curve.head.zw - curve.head.xy);
  let c0 = curve.head.xy + outward * bend.xy;
  return Vertices(
    settled(c0),
    settled(c1 + outward * c3),
    settled(3.0 * bend.xy),
    settled(c3),
    settled(vec2f(1.0 / count)),
  );
}

fn parameter_at(vertices: Vertices, index: u32) -> vec2f {
  return product(vec2f(f32(i32(index))), vertices.step);
}

/// Vertex `index` of `chords + 1`.
fn vertex(curve: Cubic, vertices: Vertices, index: u32, chords: u32) -> vec2f {
  let t = parameter_at(vertices, index);
  let inner = multiply_add(t, multiply_add(t, multiply_add(t, vertices.c3, vertices.c2), vertices.c1), vertices.c0);
  return select(select(inner, curve.tail.zw, index == chords), curve.head.xy, index == 0u);
}

/// Whether the curve, widened by `reach`, lies wholly beyond one side of `box`.
fn is_beyond(curve: Cubic, reach: f32, box: vec4f) -> bool {
  let low = min(curve.head, curve.tail);
  let high = max(curve.head, curve.tail);
  let slack = reach + f32(PIXEL);
  return any((max(high.xy, high.zw) + slack < box.xy) | (min(low.xy, low.zw) - slack > box.zw));
}
