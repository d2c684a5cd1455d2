// What each kind of command does to the tile, once its coverage is known.

import constants::{BLENDS, GROUPS, IMAGES};
import package::raster::blend::composite;
import package::raster::coverage::coverages;
import package::raster::frame::{Command, corner_winding};
import package::raster::gradient::{Stations, forget_band, gradient_at, stations_at};
import package::raster::image::{copied_quad, image_at};
import package::raster::paint_table::{PAINT_COPY, PAINT_IMAGE, Paint};
import package::raster::quad::{
  QUAD_LANES, Quad, mix_quads, pick_lanes, pixel_of, quad_of, quad_over, scale_quad, unpack_color,
};
import package::raster::tile::{OWN_QUADS, Part, depth, first_pixel, next_quad, origin, own, pixels, save, saved};
import package::scene::draw::{
  KIND_COLOR, KIND_PAINT, KIND_POP_CLIP, KIND_POP_LAYER, KIND_PUSH_LAYER, TAG_LUMINANCE, blend_of, has, is_inside,
  is_plain_over, kind_of, operator_of,
};

@group(0) @binding(0) var<storage> paints: array<Paint>;

const LUMINANCE = vec3f(0.2125, 0.7154, 0.0721);

var<private> stations: array<Stations, select(1u, OWN_QUADS, GROUPS)>;

/// The coverage of one quad. That of a command with edges is at `coverages[offset + quad]`. Without edges it is
/// `even`, which is 1 for a shape and 0 for a clip, since they would otherwise have no command in this tile.
fn coverage_at(command: Command, offset: u32, quad: u32, even: f32) -> vec4f {
  if command.size > 0u {
    return coverages[offset + quad];
  }
  return vec4f(even);
}

/// Composites `source` by the tag's blend mode and operator. Where `coverage` falls, the backdrop stays.
fn put_down(backdrop: Quad, source: Quad, coverage: vec4f, tag: u32) -> Quad {
  if !BLENDS || is_plain_over(tag) {
    return quad_over(backdrop, source, coverage);
  }
  var result = backdrop;
  for (var lane = 0u; lane < 4u; lane++) {
    let pixel = composite(pixel_of(backdrop, lane), pixel_of(source, lane), blend_of(tag), operator_of(tag));
    result = pick_lanes(result, quad_of(saturate(pixel)), QUAD_LANES == vec4u(lane));
  }
  return mix_quads(backdrop, result, coverage);
}

fn draw_color(command: Command, part: Part, offset: u32) {
  let color = quad_of(unpack_color(command.brush));
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    pixels[own(quad)] = put_down(pixels[own(quad)], color, coverage_at(command, offset, quad, 1.0), command.tag);
  }
}

/// The x and y, in the paint's space, of a quad's pixels.
fn paint_points(paint: Paint, quad: u32) -> array<vec4f, 2> {
  let center = vec2f(origin + first_pixel(quad) - paint.shift) + 0.5;
  let across = center.x + vec4f(QUAD_LANES);
  let down = paint.linear.zw * center.y + paint.translation;
  return array(paint.linear.x * across + down.x, paint.linear.y * across + down.y);
}

fn paint_at(paint: Paint, quad: u32) -> Quad {
  if !IMAGES || paint.kind < PAINT_IMAGE {
    return gradient_at(paint, stations[own(quad)]);
  }
  if paint.kind == PAINT_COPY {
    return copied_quad(paint, origin + first_pixel(quad) - paint.shift);
  }
  let points = paint_points(paint, quad);
  return image_at(paint, points[0], points[1]);
}

fn draw_paint(command: Command, part: Part, offset: u32) {
  let paint = paints[command.brush.x];
  // A gradient's geometry has a loop of its own: with the colours too, a CPU would run out of registers.
  if !IMAGES || paint.kind < PAINT_IMAGE {
    forget_band();
    for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
      let points = paint_points(paint, quad);
      stations[own(quad)] = stations_at(paint, points[0], points[1]);
    }
  }
  for (var quad = part.first; quad < part.end; quad = next_quad(part, quad)) {
    let coverage = coverage_at(command, offset, quad, 1.0);
    if any(coverage != vec4f()) {
      pixels[own(quad)] = put_down(pixels[own(quad)], paint_at(paint, quad), coverage, command.tag);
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
