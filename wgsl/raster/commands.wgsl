// What each kind of command does to the tile, once its coverage is known.

import constants::{BLENDS, GROUPS, IMAGES};
import package::raster::blend::{BLEND_NORMAL, blended, operator_shares};
import package::raster::coverage::{coverage_of, means};
import package::raster::frame::{Command, corner_winding};
import package::raster::gradient::{
  FORM_LINEAR, FORM_NESTED, FORM_OTHER, UNPAINTED, band_colors, colors_at, find_band, finished, holds_all, is_nested,
  least_of, stations_at,
};
import package::raster::image::{copied_quad, image_at};
import package::raster::paint_table::{PAINT_COPY, PAINT_IMAGE, PAINT_LINEAR, Paint};
import package::raster::quad::{
  QUAD_LANES, Quad, add_quads, mix_quads, pick_lanes, pixel_of, quad_of, quad_over, saturate_quad, scale_quad,
  unpack_color,
};
import package::raster::tile::{OWN_QUADS, Part, depth, first_pixel, next_quad, origin, own, pixels, save, saved};
import package::scene::draw::{
  KIND_COLOR, KIND_PAINT, KIND_POP_CLIP, KIND_POP_LAYER, KIND_PUSH_LAYER, TAG_EVEN_ODD, TAG_LUMINANCE, blend_of, has,
  is_inside, is_plain_over, kind_of, operator_of,
};

@group(0) @binding(0) var<storage> paints: array<Paint>;

const LUMINANCE = vec3f(0.2125, 0.7154, 0.0721);

/// For each quad, where its pixels lie in the gradient being drawn.
var<private> stations: array<vec4f, select(1u, OWN_QUADS, GROUPS)>;

/// The coverage of one quad. That of a command with edges comes from `means[offset + quad]`. Without edges it
/// is `even`, which is 1 for a shape and 0 for a clip, since they would otherwise have no command in this tile.
fn coverage_at(command: Command, offset: u32, quad: u32, even: f32) -> vec4f {
  if command.size > 0u {
    return coverage_of(means[offset + quad], has(command.tag, TAG_EVEN_ODD));
  }
  return vec4f(even);
}

/// Composites `source` by the tag's blend mode and operator. Where `coverage` falls, the backdrop stays.
fn put_down(backdrop: Quad, source: Quad, coverage: vec4f, tag: u32) -> Quad {
  if !BLENDS || is_plain_over(tag) {
    return quad_over(backdrop, source, coverage);
  }
  var mixed = source;
  for (var lane = 0u; lane < 4u && blend_of(tag) != BLEND_NORMAL; lane++) {
    let pixel = blended(pixel_of(backdrop, lane), pixel_of(source, lane), blend_of(tag));
    mixed = pick_lanes(mixed, quad_of(pixel), QUAD_LANES == vec4u(lane));
  }
  let shares = operator_shares(operator_of(tag));
  let of_source = scale_quad(mixed, shares.x + shares.y * backdrop.a);
  let of_backdrop = scale_quad(backdrop, shares.z + shares.w * source.a);
  return mix_quads(backdrop, saturate_quad(add_quads(of_source, of_backdrop)), coverage);
}

fn draw_color(command: Command, part: Part, offset: u32) {
  let color = quad_of(unpack_color(command.brush));
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    pixels[own(quad)] = put_down(pixels[own(quad)], color, coverage_at(command, offset, quad, 1.0), command.tag);
  }
}

/// The x and y, in the paint's space, of a quad's pixels.
fn paint_points(paint: Paint, quad: u32) -> array<vec4f, 2> {
  let corner = vec2f(origin - paint.shift) + 0.5;
  let across = corner.x + vec4f(QUAD_LANES) + vec4f(vec4u(quad % 4u * 4u));
  let down = corner.y + vec4f(vec4u(quad / 4u));
  return array(
    paint.linear.x * across + (paint.linear.z * down + paint.translation.x),
    paint.linear.y * across + (paint.linear.w * down + paint.translation.y),
  );
}

fn find_stations(paint: Paint, form: u32, part: Part) {
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    let points = paint_points(paint, quad);
    stations[own(quad)] = stations_at(paint, form, points[0], points[1]);
  }
}

/// The least and the greatest station of each lane.
fn station_range(part: Part) -> array<vec4f, 2> {
  var range = array(vec4f(UNPAINTED), vec4f(-UNPAINTED));
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    range = array(min(range[0], stations[own(quad)]), max(range[1], stations[own(quad)]));
  }
  return range;
}

fn draw_gradient(command: Command, paint: Paint, part: Part, offset: u32) {
  // The geometry has a loop of its own: with the colours too, a CPU would run out of registers.
  if paint.kind == PAINT_LINEAR {
    find_stations(paint, FORM_LINEAR, part);
  } else if is_nested(paint) {
    find_stations(paint, FORM_NESTED, part);
  } else {
    find_stations(paint, FORM_OTHER, part);
  }
  let range = station_range(part);
  var band = find_band(paint, least_of(range[0]));

  // Most tiles lie within one band. The loop for them is worth its code only where an invocation has many quads.
  if OWN_QUADS > 1u && holds_all(band, range[1]) && is_plain_over(command.tag) {
    for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
      let opacity = paint.opacity * coverage_at(command, offset, quad, 1.0);
      let source = finished(paint, band_colors(band, stations[own(quad)]), opacity);
      pixels[own(quad)] = add_quads(scale_quad(pixels[own(quad)], 1.0 - source.a), source);
    }
    return;
  }
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    let coverage = coverage_at(command, offset, quad, 1.0);
    if any(coverage != vec4f()) {
      let t = stations[own(quad)];
      let opacity = select(vec4f(), vec4f(paint.opacity), t < vec4f(UNPAINTED));
      let source = finished(paint, colors_at(paint, &band, t), opacity);
      pixels[own(quad)] = put_down(pixels[own(quad)], source, coverage, command.tag);
    }
  }
}

fn texels_at(paint: Paint, quad: u32) -> Quad {
  if paint.kind == PAINT_COPY {
    return copied_quad(paint, origin + first_pixel(quad) - paint.shift);
  }
  let points = paint_points(paint, quad);
  return image_at(paint, points[0], points[1]);
}

fn draw_paint(command: Command, part: Part, offset: u32) {
  let paint = paints[command.brush.x];
  if !IMAGES || paint.kind < PAINT_IMAGE {
    draw_gradient(command, paint, part, offset);
    return;
  }
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    let coverage = coverage_at(command, offset, quad, 1.0);
    if any(coverage != vec4f()) {
      pixels[own(quad)] = put_down(pixels[own(quad)], texels_at(paint, quad), coverage, command.tag);
    }
  }
}

fn push(command: Command, part: Part) {
  let kept = vec4f(f32(kind_of(command.tag) != KIND_PUSH_LAYER));
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    save(quad, pixels[own(quad)]);
    pixels[own(quad)] = scale_quad(pixels[own(quad)], kept);
  }
  depth++;
}

fn pop_clip(command: Command, part: Part, offset: u32) {
  depth--;
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    pixels[own(quad)] = mix_quads(saved(quad), pixels[own(quad)], coverage_at(command, offset, quad, 0.0));
  }
}

fn pop_layer(command: Command, part: Part, offset: u32) {
  let opacity = vec4f(bitcast<f32>(command.brush.x));
  let even = f32(is_inside(command.tag, corner_winding(command.extent)));
  depth--;
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    var layer = scale_quad(pixels[own(quad)], opacity);
    if BLENDS && has(command.tag, TAG_LUMINANCE) {
      layer.a = LUMINANCE.x * layer.r + LUMINANCE.y * layer.g + LUMINANCE.z * layer.b;
    }
    pixels[own(quad)] = put_down(saved(quad), layer, coverage_at(command, offset, quad, even), command.tag);
  }
}

/// Carries out a command on an invocation's part of the tile.
fn run_command(command: Command, part: Part, offset: u32) {
  let kind = kind_of(command.tag);
  if !GROUPS || kind == KIND_COLOR {
    draw_color(command, part, offset);
  } else if kind == KIND_PAINT {
    draw_paint(command, part, offset);
  } else if kind == KIND_POP_LAYER {
    pop_layer(command, part, offset);
  } else if kind == KIND_POP_CLIP {
    pop_clip(command, part, offset);
  } else {
    push(command, part);
  }
}
