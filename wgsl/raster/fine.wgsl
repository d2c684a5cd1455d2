// Draws each tile from its commands, and writes its pixels. A workgroup takes one tile at a time.
//
// It is built in variants, each of which adds to the one before, because code that a scene does not use still costs
// registers: solid colours; gradients, clips and layers; images; blend modes, masks and supersampling.

import constants::{BLENDS, WG};
import package::binning::bins::TILE_PIXELS;
import package::raster::batch::{draw_commands, forced_tag, point};
import package::raster::cursor::commands;
import package::raster::frame::{Link, PIXEL, command_as_link};
import package::raster::points::{POINT_COUNT, sample_point};
import package::raster::quad::{
  Quad, add_quads, pack_pair16, pack_rgba8, quad_of, scale_quad, unpack_color, unpremultiplied,
};
import package::raster::tile::{OWN_QUADS, TILE_QUADS, depth, first_spill, origin, own, pixels};
import package::scene::draw::TAG_ALIASED;

const FORMAT_STRAIGHT_8 = 0u;
const FORMAT_PREMULTIPLIED_8 = 1u;
const FORMAT_PREMULTIPLIED_16 = 2u;

const ANTIALIAS_AREA = 0u;
const ANTIALIAS_NONE = 1u;
/// Draws the tile once for each of 16 points of a pixel, and takes the mean. Only the last variant has it.
const ANTIALIAS_SUPERSAMPLE = 2u;

/// From this alpha on, dividing by it changes a colour by far less than a level.
const NEARLY_OPAQUE = 0.9999;

struct FineParams {
  /// Tiles across and down.
  tiles: vec2u,
  format: u32,
  antialias: u32,
  spill_depth: u32,
  /// The tiles that a workgroup takes in a row.
  run_length: u32,
}

@group(0) @binding(0) var<uniform> params: FineParams;
/// Rows of `tiles.x * 16` pixels.
@group(0) @binding(2) var<storage, read_write> output: array<vec4u>;

/// The sum of the samples so far.
var<private> sums: array<Quad, select(1u, OWN_QUADS, BLENDS)>;

fn draw_tile(head: Link, lane: u32) {
  let start = quad_of(unpack_color(head.color));
  for (var index = 0u; index < OWN_QUADS; index++) {
    pixels[index] = start;
  }
  depth = 0u;
  draw_commands(head, lane);
}

/// Adds the tile as sample `index` of `count`. After the last, `pixels` holds their mean.
fn add_to_mean(index: u32, count: u32) {
  for (var quad = 0u; quad < OWN_QUADS; quad++) {
    sums[quad] = add_quads(scale_quad(sums[quad], vec4f(f32(index > 0u))), pixels[quad]);
    pixels[quad] = scale_quad(sums[quad], vec4f(1.0 / f32(count)));
  }
}

/// A quad in the output's format. The second word is used only for 16-bit pixels.
fn pack_quad(quad: Quad) -> array<vec4u, 2> {
  if params.format == FORMAT_PREMULTIPLIED_16 {
    let rg = pack_pair16(quad.r, quad.g);
    let ba = pack_pair16(quad.b, quad.a);
    return array(vec4u(rg.x, ba.x, rg.y, ba.y), vec4u(rg.z, ba.z, rg.w, ba.w));
  }
  if params.format == FORMAT_STRAIGHT_8 && any(quad.a < vec4f(NEARLY_OPAQUE)) {
    return array(pack_rgba8(unpremultiplied(quad)), vec4u());
  }
  return array(pack_rgba8(quad), vec4u());
}

fn store_quad(quad: u32, words: array<vec4u, 2>) {
  let index = (u32(origin.y) + quad / 4u) * params.tiles.x * 4u + u32(origin.x) / 4u + quad % 4u;
  if params.format == FORMAT_PREMULTIPLIED_16 {
    output[2u * index] = words[0];
    output[2u * index + 1u] = words[1];
  } else {
    output[index] = words[0];
  }
}

fn finish_tile(head: Link, lane: u32) {
  let passes = select(1u, POINT_COUNT, BLENDS && params.antialias == ANTIALIAS_SUPERSAMPLE);
  for (var index = 0u; index < passes; index++) {
    // Just short of the centre, since browsers round a hard edge that lies on it towards the bottom right.
    point = select(vec2i(PIXEL / 2 - 1), sample_point(index), passes > 1u);
    draw_tile(head, lane);
    if BLENDS && passes > 1u {
      add_to_mean(index, passes);
    }
  }
  for (var quad = lane; quad < TILE_QUADS; quad += WG) {
    store_quad(quad, pack_quad(pixels[own(quad)]));
  }
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile_count = params.tiles.x * params.tiles.y;
  forced_tag = select(TAG_ALIASED, 0u, params.antialias == ANTIALIAS_AREA);
  first_spill = id.x * params.spill_depth;
  for (var run = id.x * params.run_length; run < tile_count; run += groups.x * params.run_length) {
    for (var tile = run; tile < min(run + params.run_length, tile_count); tile++) {
      origin = vec2i(vec2u(tile % params.tiles.x, tile / params.tiles.x) * TILE_PIXELS);
      let head = command_as_link(commands[tile]);
      if head.count > 0u {
        finish_tile(head, lane);
        continue;
      }
      let words = pack_quad(quad_of(unpack_color(head.color)));
      for (var quad = lane; quad < TILE_QUADS; quad += WG) {
        store_quad(quad, words);
      }
    }
  }
}
