// Gradients, evaluated from their stops with no ramp table, so that hard stops are exact.

import package::raster::curve::angles_of;
import package::raster::paint_table::{
  BANDS_STRAIGHT, Band, PAINT_CONIC, PAINT_RADIAL, Paint, SPREAD_NONE, SPREAD_REFLECT, SPREAD_REPEAT,
};
import package::raster::quad::{Quad, add_quads, pick_lanes, quad_of, scale_quad};

@group(0) @binding(0) var<storage> bands: array<Band>;

const TURN = 6.28318531;
/// Circles touch if the `a` of their quadratic is nearer to 0 than this.
const TOUCHING = 1e-6;

/// Offsets are clamped to from -1 to 2. This one stands for a point that the gradient does not paint.
const UNPAINTED = 2.5;

// The common forms of gradient are each given a loop of their own.
const FORM_LINEAR = 0u;
const FORM_NESTED = 1u;
const FORM_OTHER = 2u;

/// The gradient's parameter at four points, and which of them it paints at all.
struct Offsets {
  t: vec4f,
  painted: vec4<bool>,
}

/// The a, b and c of a t² - 2 b t + c, whose roots are the offsets of the circles through each point.
struct Quadratic {
  a: f32,
  b: vec4f,
  c: vec4f,
}

fn quadratic_of(shape: vec4f, x: vec4f, y: vec4f) -> Quadratic {
  let radius = shape.z;
  let growth = shape.w;
  let a = dot(shape.xy, shape.xy) - growth * growth;
  return Quadratic(a, x * shape.x + y * shape.y + radius * growth, x * x + y * y - radius * radius);
}

/// Whether one circle lies within the other, as in nearly all radial gradients.
fn is_nested(paint: Paint) -> bool {
  return paint.kind == PAINT_RADIAL && quadratic_of(paint.shape, vec4f(), vec4f()).a <= -TOUCHING;
}

/// The cone of nested circles covers the plane, and its radius is positive at one root.
fn nested_offsets(shape: vec4f, x: vec4f, y: vec4f) -> Offsets {
  let q = quadratic_of(shape, x, y);
  let half_gap = sqrt(max(q.b * q.b - q.a * q.c, vec4f()));
  return Offsets(q.b * (1.0 / q.a) + half_gap * (select(1.0, -1.0, shape.w > 0.0) / q.a), vec4(true));
}

/// For circles that are not nested: the largest t whose circle, of radius 0 or more, passes through each point.
fn cone_offsets(shape: vec4f, x: vec4f, y: vec4f) -> Offsets {
  let radius = shape.z;
  let growth = shape.w;
  let q = quadratic_of(shape, x, y);
  if q.a < TOUCHING {
    let t = 0.5 * q.c / select(q.b, vec4f(1.0), q.b == vec4f());
    return Offsets(t, (q.b != vec4f()) & (radius + t * growth >= vec4f()));
  }
  let discriminant = q.b * q.b - q.a * q.c;
  let middle = q.b * (1.0 / q.a);
  let half_gap = sqrt(max(discriminant, vec4f())) * (1.0 / q.a);
  let larger = middle + half_gap;
  let t = select(middle - half_gap, larger, radius + larger * growth >= vec4f());
  return Offsets(t, (discriminant >= vec4f()) & (radius + t * growth >= vec4f()));
}

fn offsets_of(paint: Paint, form: u32, x: vec4f, y: vec4f) -> Offsets {
  if form == FORM_LINEAR {
    return Offsets(x, vec4(true));
  }
  if form == FORM_NESTED {
    return nested_offsets(paint.shape, x, y);
  }
  if paint.kind == PAINT_CONIC {
    return Offsets(fract(angles_of(x, y) / TURN - paint.shape.x) / paint.shape.y, vec4(true));
  }
  return cone_offsets(paint.shape, x, y);
}

fn spread_offsets(t: vec4f, spread: u32) -> vec4f {
  if spread == SPREAD_REPEAT {
    return fract(t);
  }
  if spread == SPREAD_REFLECT {
    return abs(t - 2.0 * round(0.5 * t));
  }
  return clamp(t, vec4f(-1.0), vec4f(2.0));
}

fn find_band(paint: Paint, t: f32) -> Band {
  var low = paint.first;
  var high = paint.first + paint.count - 1u;
  while low < high {
    let middle = (low + high) / 2u;
    let is_later = t >= bands[middle].end;
    low = select(low, middle + 1u, is_later);
    high = select(middle, high, is_later);
  }
  return bands[low];
}

/// Where four points of the gradient's own space lie among its bands.
fn stations_at(paint: Paint, form: u32, x: vec4f, y: vec4f) -> vec4f {
  let offsets = offsets_of(paint, form, x, y);
  let painted = offsets.painted;
  if paint.spread_x == SPREAD_NONE {
    return select(vec4f(UNPAINTED), offsets.t, painted & (offsets.t >= vec4f()) & (offsets.t <= vec4f(1.0)));
  }
  let stations = spread_offsets(offsets.t, paint.spread_x);
  if form == FORM_OTHER {
    return select(vec4f(UNPAINTED), stations, painted);
  }
  return stations;
}

fn least_of(values: vec4f) -> f32 {
  let pairs = min(values.xy, values.zw);
  return min(pairs.x, pairs.y);
}

/// Whether stations up to `greatest` are all painted, and end within the band.
fn holds_all(band: Band, greatest: vec4f) -> bool {
  return all(greatest < vec4f(min(band.end, UNPAINTED)));
}

fn band_colors(band: Band, t: vec4f) -> Quad {
  return add_quads(quad_of(band.color), scale_quad(quad_of(band.slope), t - band.start));
}

/// The colours at four stations. `band` is the one that was used last: neighbouring pixels nearly always share one.
fn colors_at(paint: Paint, band: ptr<function, Band>, t: vec4f) -> Quad {
  var colors = band_colors(*band, t);
  var missing = (t < vec4f((*band).start)) | (t >= vec4f((*band).end));
  for (var turn = 0u; turn < 4u && any(missing); turn++) {
    *band = find_band(paint, least_of(select(vec4f(UNPAINTED), t, missing)));
    colors = pick_lanes(colors, band_colors(*band, t), missing);
    missing &= t >= vec4f((*band).end);
  }
  return colors;
}

/// A band's colours as they are painted: premultiplied, and times `opacity`.
fn finished(paint: Paint, colors: Quad, opacity: vec4f) -> Quad {
  let alpha = colors.a * opacity;
  let factor = select(opacity, alpha, paint.mode == BANDS_STRAIGHT);
  return Quad(colors.r * factor, colors.g * factor, colors.b * factor, alpha);
}
