// The pixels of the tile being drawn, the stack of saved tiles, and what each kind of command does to them.

import constants::{LAYERS, PAINTS, WG};
import package::raster::blend::composite;
import package::raster::frame::Command;
import package::raster::gradient::gradient_at;
import package::raster::image::image_at;
import package::raster::paint_table::{PAINT_IMAGE, Paint};
import package::raster::quad::{
  QUAD_LANES, Quad, mix_quads, pick_lanes, pixel_of, quad_of, quad_over, scale_quad, unpack_color,
};
import package::scene::draw::{
  KIND_COLOR, KIND_PAINT, KIND_POP_CLIP, KIND_POP_LAYER, KIND_PUSH_LAYER, TAG_LUMINANCE, blend_of, has, is_plain_over,
  is_push, kind_of, operator_of,
};

@group(0) @binding(0) var<storage> paints: array<Paint>;
/// Saved tiles beyond those that fit in `stack`: `spill_depth` of them for each workgroup.
@group(0) @binding(1) var<storage, read_write> spill: array<Quad>;

const TILE_QUADS = 64u;
/// Invocation `lane` owns quads `lane`, `lane + WG` and so on, numbered row by row.
const OWN_QUADS = max(TILE_QUADS / WG, 1u);
const STACK_DEPTH = 4u;
const LUMINANCE = vec3f(0.2125, 0.7154, 0.0721);

var<private> pixels: array<Quad, OWN_QUADS>;
var<private> stack: array<Quad, select(1u, STACK_DEPTH * OWN_QUADS, LAYERS)>;
/// The number of saved tiles, not counting one that the current command pushes or pops.
var<private> depth: u32;
/// The workgroup's first tile in `spill`.
var<private> first_spill: u32;
/// The current command's colour or paint.
var<private> color: Quad;
var<private> paint: Paint;

/// Where an invocation keeps one of its quads. With one quad each this is a constant, and `pixels` is registers.
fn own(quad: u32) -> u32 {
  return (quad / WG) % OWN_QUADS;
}

fn spill_index(quad: u32) -> u32 {
  return (first_spill + depth - STACK_DEPTH) * TILE_QUADS + quad;
}

fn save(quad: u32, value: Quad) {
  if depth < STACK_DEPTH {
    stack[depth * OWN_QUADS + own(quad)] = value;
  } else {
    spill[spill_index(quad)] = value;
  }
}

fn saved(quad: u32) -> Quad {
  if depth < STACK_DEPTH {
    return stack[depth * OWN_QUADS + own(quad)];
  }
  return spill[spill_index(quad)];
}

/// The current paint at the quad whose first pixel is `pixel` of the target.
fn paint_at(pixel: vec2i) -> Quad {
  let center = vec2f(pixel - paint.shift) + 0.5;
  let across = center.x + vec4f(QUAD_LANES);
  let down = paint.linear.zw * center.y + paint.translation;
  let x = paint.linear.x * across + down.x;
  let y = paint.linear.y * across + down.y;
  if paint.kind >= PAINT_IMAGE {
    return image_at(paint, x, y);
  }
  return gradient_at(paint, x, y);
}

/// Composites `source` by the tag's blend mode and operator. Where `coverage` falls, the backdrop stays.
fn put_down(backdrop: Quad, source: Quad, coverage: vec4f, tag: u32) -> Quad {
  if !LAYERS || is_plain_over(tag) {
    return quad_over(backdrop, source, coverage);
  }
  var result = backdrop;
  for (var lane = 0u; lane < 4u; lane++) {
    let pixel = composite(pixel_of(backdrop, lane), pixel_of(source, lane), blend_of(tag), operator_of(tag));
    result = pick_lanes(result, quad_of(saturate(pixel)), QUAD_LANES == vec4u(lane));
  }
  return mix_quads(backdrop, result, coverage);
}

fn begin_command(command: Command) {
  let kind = kind_of(command.tag);
  if !PAINTS || kind == KIND_COLOR {
    color = quad_of(unpack_color(command.brush));
  } else if kind == KIND_PAINT {
    paint = paints[command.brush.x];
  } else if LAYERS && !is_push(command.tag) {
    depth--;
  }
}

fn end_command(command: Command) {
  if LAYERS && is_push(command.tag) {
    depth++;
  }
}

/// Whether the command is a colour drawn source-over, which has a loop of its own.
fn is_plain_color(tag: u32) -> bool {
  return !PAINTS || (kind_of(tag) == KIND_COLOR && is_plain_over(tag));
}

fn draw_color(quad: u32, coverage: vec4f) {
  pixels[own(quad)] = quad_over(pixels[own(quad)], color, coverage);
}

/// Carries out any command on one quad, whose first pixel is `pixel` of the target.
fn run_command(command: Command, quad: u32, pixel: vec2i, coverage: vec4f) {
  let kind = kind_of(command.tag);
  var backdrop = pixels[own(quad)];
  var source = color;
  if LAYERS && is_push(command.tag) {
    save(quad, backdrop);
    if kind == KIND_PUSH_LAYER {
      pixels[own(quad)] = Quad();
    }
    return;
  } else if LAYERS && kind == KIND_POP_CLIP {
    pixels[own(quad)] = mix_quads(saved(quad), backdrop, coverage);
    return;
  } else if LAYERS && kind == KIND_POP_LAYER {
    source = scale_quad(backdrop, vec4f(bitcast<f32>(command.brush.x)));
    if has(command.tag, TAG_LUMINANCE) {
      source.a = LUMINANCE.x * source.r + LUMINANCE.y * source.g + LUMINANCE.z * source.b;
    }
    backdrop = saved(quad);
  } else if all(coverage == vec4f()) {
    return;
  } else if kind == KIND_PAINT {
    source = paint_at(pixel);
  }
  pixels[own(quad)] = put_down(backdrop, source, coverage, command.tag);
}
