// Gradients, evaluated from their stops with no ramp table, so that hard stops are exact.

import package::raster::curve::angles_of;
import package::raster::paint_table::{
  BANDS_STRAIGHT, Band, PAINT_CONIC, PAINT_RADIAL, Paint, SPREAD_NONE, SPREAD_REFLECT, SPREAD_REPEAT,
};
import package::raster::quad::{Quad, pick_lanes, premultiplied, scale_quad};

@group(0) @binding(0) var<storage> bands: array<Band>;

const TURN = 6.28318531;

/// The band that was used last: neighbouring pixels nearly always share one.
var<private> band: Band;

/// Call this on moving to another gradient.
fn forget_band() {
  band.end = band.start;
}

/// The gradient's parameter at four points, and which of them it paints at all.
struct Offsets {
  t: vec4f,
  painted: vec4<bool>,
}

/// The largest t whose circle, of radius 0 or more, passes through each point: a root of a t² - 2 b t + c.
fn cone_offsets(shape: vec4f, x: vec4f, y: vec4f) -> Offsets {
  let radius = shape.z;
  let growth = shape.w;
  let a = dot(shape.xy, shape.xy) - growth * growth;
  let b = x * shape.x + y * shape.y + radius * growth;
  let c = x * x + y * y - radius * radius;
  if abs(a) < 1e-6 {
    let t = 0.5 * c / select(b, vec4f(1.0), b == vec4f());
    return Offsets(t, (b != vec4f()) & (radius + t * growth >= vec4f()));
  }
  let discriminant = b * b - a * c;
  let middle = b * (1.0 / a);
  let half_gap = sqrt(max(discriminant, vec4f())) * abs(1.0 / a);
  // One circle lies within the other, so the cone covers the plane, and its radius is positive on one side.
  if a < 0.0 {
    return Offsets(select(middle - half_gap, middle + half_gap, growth > 0.0), vec4(true));
  }
  let larger = middle + half_gap;
  let t = select(middle - half_gap, larger, radius + larger * growth >= vec4f());
  return Offsets(t, (discriminant >= vec4f()) & (radius + t * growth >= vec4f()));
}

fn offsets_of(paint: Paint, x: vec4f, y: vec4f) -> Offsets {
  if paint.kind == PAINT_RADIAL {
    return cone_offsets(paint.shape, x, y);
  }
  if paint.kind == PAINT_CONIC {
    return Offsets(fract(angles_of(x, y) / TURN - paint.shape.x) / paint.shape.y, vec4(true));
  }
  return Offsets(x, vec4(true));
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

fn band_colors(t: vec4f) -> Quad {
  let along = t - band.start;
  return Quad(
    band.color.x + band.slope.x * along,
    band.color.y + band.slope.y * along,
    band.color.z + band.slope.z * along,
    band.color.w + band.slope.w * along,
  );
}

/// Where four points lie among a gradient's bands, and how much of it each shows.
struct Stations {
  t: vec4f,
  opacity: vec4f,
}

/// For four points of the gradient's own space.
fn stations_at(paint: Paint, x: vec4f, y: vec4f) -> Stations {
  let offsets = offsets_of(paint, x, y);
  var painted = offsets.painted;
  if paint.spread_x == SPREAD_NONE {
    painted &= (offsets.t >= vec4f()) & (offsets.t <= vec4f(1.0));
  }
  return Stations(spread_offsets(offsets.t, paint.spread_x), select(vec4f(), vec4f(paint.opacity), painted));
}

fn gradient_at(paint: Paint, stations: Stations) -> Quad {
  let t = stations.t;
  var colors = band_colors(t);
  var missing = (t < vec4f(band.start)) | (t >= vec4f(band.end));
  for (var turn = 0u; turn < 4u && any(missing); turn++) {
    let rest = select(vec4f(2.0), t, missing);
    band = find_band(paint, min(min(rest.x, rest.y), min(rest.z, rest.w)));
    colors = pick_lanes(colors, band_colors(t), missing);
    missing &= t >= vec4f(band.end);
  }
  if paint.mode == BANDS_STRAIGHT {
    colors = premultiplied(colors);
  }
  return scale_quad(colors, stations.opacity);
}
