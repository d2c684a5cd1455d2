// Samples images by hand, in premultiplied colour, so that transparent texels leave no fringe.

import package::raster::paint_table::{
  PAINT_IMAGE, Paint, SAMPLING_BICUBIC, SAMPLING_NEAREST, SPREAD_NONE, SPREAD_REFLECT, SPREAD_REPEAT,
};
import package::raster::quad::{QUAD_LANES, Quad, add_quads, pixel_of, quad_of, scale_quad, unpack_rgba16};

/// The scene's images and their reductions.
@group(0) @binding(0) var<storage> images: array<u32>;
/// The surfaces of the level below.
@group(0) @binding(1) var<storage> surfaces: array<vec2u>;

/// Beyond this, f32 cannot tell texels apart anyway.
const MAX_TEXEL = 16777216.0;
const BICUBIC_REACH = 1.5;

/// Four texel indices along one axis, brought into the image, and their weights.
struct Taps {
  index: vec4i,
  weight: vec4f,
}

fn wrapped(index: vec4i, period: i32) -> vec4i {
  let rest = index - vec4i(floor(vec4f(index) * (1.0 / f32(period)))) * period;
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

fn byte_of(words: vec4u, index: u32) -> vec4f {
  return vec4f(vec4i((words >> vec4u(8u * index)) & vec4u(0xffu)));
}

/// Four texels, premultiplied and times their weights.
fn fetch(paint: Paint, column: Taps, row: Taps) -> Quad {
  let at = paint.first + vec4u(row.index) * paint.count + vec4u(column.index);
  let weight = column.weight * row.weight;
  if paint.kind != PAINT_IMAGE {
    return scale_quad(surface_texels(at), weight);
  }
  let words = vec4u(images[at.x], images[at.y], images[at.z], images[at.w]);
  let alpha = byte_of(words, 3u) * (weight * (1.0 / 255.0));
  let factor = alpha * (1.0 / 255.0);
  return Quad(byte_of(words, 0u) * factor, byte_of(words, 1u) * factor, byte_of(words, 2u) * factor, alpha);
}

/// The weight of the texel whose centre is `distance` away.
fn weight_at(distance: vec4f, footprint: f32, sampling: u32) -> vec4f {
  let d = abs(distance);
  if sampling == SAMPLING_BICUBIC {
    // Mitchell and Netravali's filter with B = C = 1/3.
    let near = (7.0 / 6.0 * d - 2.0) * d * d + 8.0 / 9.0;
    let far = ((2.0 - 7.0 / 18.0 * d) * d - 10.0 / 3.0) * d + 16.0 / 9.0;
    return select(select(vec4f(), far, d < vec4f(2.0)), near, d < vec4f(1.0));
  }
  return saturate(0.5 * footprint + 0.5 - d) * (1.0 / footprint);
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

/// The box filter for a footprint of one texel, which is what an image that is not reduced has.
fn bilinear_at(paint: Paint, x: vec4f, y: vec4f) -> Quad {
  let left = texel_floor(x - 0.5);
  let top = texel_floor(y - 0.5);
  let rightward = saturate(x - 0.5 - left);
  let downward = saturate(y - 0.5 - top) * paint.opacity;
  let first = columns_at(paint, left, 1.0 - rightward);
  let second = columns_at(paint, left + 1.0, rightward);
  let upper = rows_at(paint, top, paint.opacity - downward);
  let lower = rows_at(paint, top + 1.0, downward);
  let above = add_quads(fetch(paint, first, upper), fetch(paint, second, upper));
  return add_quads(add_quads(above, fetch(paint, first, lower)), fetch(paint, second, lower));
}

/// Any filter, tap by tap. `reach` is how far its taps lie from a point, less half a texel.
fn filtered_at(paint: Paint, x: vec4f, y: vec4f, reach: vec2f) -> Quad {
  let footprint = paint.shape.xy;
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
  return sum;
}

/// The bicubic filter at four points of one height, which share most of their texels. It filters four columns at a
/// time downward, and then gives each point its share of each column.
fn level_bicubic_at(paint: Paint, x: vec4f, y: f32) -> Quad {
  let lefts = texel_floor(x - BICUBIC_REACH);
  let left = min(lefts.x, lefts.w);
  let rows = texel_floor(vec4f(y - BICUBIC_REACH)) + vec4f(QUAD_LANES);
  var taps = rows_at(paint, rows, weight_at(rows + 0.5 - y, 1.0, SAMPLING_BICUBIC));
  var sum = Quad();
  // The points are at most a texel apart, so they reach no more than eight columns.
  for (var skip = 0u; skip < select(8u, 4u, lefts.x == lefts.w); skip += 4u) {
    let first = left + f32(skip);
    let columns = columns_at(paint, first + vec4f(QUAD_LANES), vec4f(1.0));
    var filtered = Quad();
    for (var row = 0u; row < 4u; row++) {
      filtered = add_quads(filtered, fetch(paint, columns, Taps(taps.index.xxxx, taps.weight.xxxx)));
      taps = Taps(taps.index.yzwx, taps.weight.yzwx);
    }
    for (var lane = 0u; lane < 4u; lane++) {
      let weight = weight_at(first + f32(lane) + 0.5 - x, 1.0, SAMPLING_BICUBIC);
      sum = add_quads(sum, scale_quad(quad_of(pixel_of(filtered, lane)), weight));
    }
  }
  return sum;
}

/// The image at four points of a row of pixels, in texels.
fn image_at(paint: Paint, x: vec4f, y: vec4f) -> Quad {
  if paint.mode == SAMPLING_NEAREST {
    return fetch(
      paint,
      columns_at(paint, texel_floor(x), vec4f(paint.opacity)),
      rows_at(paint, texel_floor(y), vec4f(1.0)),
    );
  }
  let footprint = paint.shape.xy;
  let is_bicubic = paint.mode == SAMPLING_BICUBIC;
  if !is_bicubic && footprint.x == 1.0 && footprint.y == 1.0 {
    return bilinear_at(paint, x, y);
  }
  var sum: Quad;
  if is_bicubic && paint.linear.y == 0.0 {
    sum = level_bicubic_at(paint, x, y.x);
  } else {
    sum = filtered_at(paint, x, y, select(0.5 * footprint, vec2f(BICUBIC_REACH), is_bicubic));
  }
  // The bicubic filter overshoots.
  let alpha = saturate(sum.a);
  let held = Quad(clamp(sum.r, vec4f(), alpha), clamp(sum.g, vec4f(), alpha), clamp(sum.b, vec4f(), alpha), alpha);
  return scale_quad(held, vec4f(paint.opacity));
}
