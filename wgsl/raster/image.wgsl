// Samples images by hand, in premultiplied colour, so that transparent texels leave no fringe.

import package::raster::paint_table::{
  PAINT_IMAGE, Paint, SAMPLING_BICUBIC, SAMPLING_NEAREST, SPREAD_NONE, SPREAD_REFLECT, SPREAD_REPEAT,
};
import package::raster::quad::{QUAD_LANES, Quad, add_quads, premultiplied, scale_quad, unpack_rgba16, unpack_rgba8};

/// The scene's images and their reductions.
@group(0) @binding(0) var<storage> images: array<u32>;
/// The surfaces of the level below.
@group(0) @binding(1) var<storage> surfaces: array<vec2u>;

/// Beyond this, f32 cannot tell texels apart anyway.
const MAX_TEXEL = 16777216.0;

/// Four texel indices along one axis, brought into the image, and their weights.
struct Taps {
  index: vec4i,
  weight: vec4f,
}

fn wrapped(index: vec4i, period: i32) -> vec4i {
  let rest = index - vec4i(floor(vec4f(index) / f32(period))) * period;
  return rest + select(vec4i(), vec4i(period), rest < vec4i()) - select(vec4i(), vec4i(period), rest >= vec4i(period));
}

fn spread_taps(index: vec4i, weight: vec4f, size: i32, spread: u32) -> Taps {
  if spread == SPREAD_REPEAT {
    return Taps(wrapped(index, size), weight);
  }
  if spread == SPREAD_REFLECT {
    let folded = wrapped(index, 2 * size);
    return Taps(min(folded, 2 * size - 1 - folded), weight);
  }
  let clamped = clamp(index, vec4i(), vec4i(size - 1));
  return Taps(clamped, select(weight, vec4f(), (clamped != index) & vec4(spread == SPREAD_NONE)));
}

fn surface_texels(at: vec4u) -> Quad {
  let head = vec4u(surfaces[at.x], surfaces[at.y]);
  let tail = vec4u(surfaces[at.z], surfaces[at.w]);
  return unpack_rgba16(vec4u(head.xz, tail.xz), vec4u(head.yw, tail.yw));
}

/// Four texels of a row of a PAINT_COPY, from `pixel` on.
fn copied_quad(paint: Paint, pixel: vec2i) -> Quad {
  let texel = vec2u(pixel - paint.texels.xy);
  let size = vec2u(paint.texels.zw);
  let first = paint.first + texel.y * paint.count + texel.x;
  let exists = (texel.x + QUAD_LANES < size.xxxx) & vec4(texel.y < size.y);
  if all(exists) {
    return surface_texels(vec4u(first, first + 1u, first + 2u, first + 3u));
  }
  return scale_quad(surface_texels(select(vec4u(), first + QUAD_LANES, exists)), vec4f(exists));
}

fn fetch(paint: Paint, column: Taps, row: Taps) -> Quad {
  let at = paint.first + vec4u(row.index) * paint.count + vec4u(column.index);
  let weight = column.weight * row.weight;
  if paint.kind != PAINT_IMAGE {
    return scale_quad(surface_texels(at), weight);
  }
  return scale_quad(premultiplied(unpack_rgba8(vec4u(images[at.x], images[at.y], images[at.z], images[at.w]))), weight);
}

/// The weight of the texel whose centre is `distance` away.
fn weight_at(distance: vec4f, footprint: f32, sampling: u32) -> vec4f {
  let d = abs(distance);
  if sampling == SAMPLING_BICUBIC {
    // Mitchell and Netravali's filter with B = C = 1/3.
    let near = (7.0 / 6.0 * d - 2.0) * d * d + 8.0 / 9.0;
    let far = ((2.0 - 7.0 / 18.0 * d) * d - 10.0 / 3.0) * d + 16.0 / 9.0;
    return select(far, near, d < vec4f(1.0));
  }
  return saturate(0.5 * footprint + 0.5 - d) / footprint;
}

fn texel_floor(coordinate: vec4f) -> vec4f {
  return floor(clamp(coordinate, vec4f(-MAX_TEXEL), vec4f(MAX_TEXEL)));
}

fn columns_at(paint: Paint, column: vec4f, weight: vec4f) -> Taps {
  return spread_taps(vec4i(column) - paint.texels.x, weight, paint.texels.z, paint.spread_x);
}

fn rows_at(paint: Paint, row: vec4f, weight: vec4f) -> Taps {
  return spread_taps(vec4i(row) - paint.texels.y, weight, paint.texels.w, paint.spread_y);
}

/// The image at four points, in texels.
fn image_at(paint: Paint, x: vec4f, y: vec4f) -> Quad {
  if paint.mode == SAMPLING_NEAREST {
    return fetch(
      paint,
      columns_at(paint, texel_floor(x), vec4f(paint.opacity)),
      rows_at(paint, texel_floor(y), vec4f(1.0)),
    );
  }
  let footprint = paint.shape.xy;
  let reach = select(0.5 * footprint, vec2f(1.5), paint.mode == SAMPLING_BICUBIC);
  let taps = vec2u(ceil(2.0 * reach)) + 1u;
  let left = texel_floor(x - reach.x);
  let top = texel_floor(y - reach.y);
  var sum = Quad();
  for (var down = 0u; down < taps.y; down++) {
    let row = top + f32(down);
    let rows = rows_at(paint, row, weight_at(row + 0.5 - y, footprint.y, paint.mode));
    for (var across = 0u; across < taps.x; across++) {
      let column = left + f32(across);
      let columns = columns_at(paint, column, weight_at(column + 0.5 - x, footprint.x, paint.mode));
      sum = add_quads(sum, fetch(paint, columns, rows));
    }
  }
  // The bicubic filter overshoots.
  let alpha = saturate(sum.a);
  let held = Quad(clamp(sum.r, vec4f(), alpha), clamp(sum.g, vec4f(), alpha), clamp(sum.b, vec4f(), alpha), alpha);
  return scale_quad(held, vec4f(paint.opacity));
}
