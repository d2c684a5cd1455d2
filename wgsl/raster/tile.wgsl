// The pixels of the tile being drawn: which invocation holds which, and the stack of saved tiles.

import constants::{GROUPS, WG};
import package::raster::frame::{end_quad, end_row, first_quad, first_row};
import package::raster::quad::Quad;
import package::scene::draw::NONE;

/// Saved tiles beyond those that fit in `stack`.
@group(0) @binding(0) var<storage, read_write> spill: array<Quad>;

const TILE_QUADS = 64u;
/// Invocation `lane` owns quads `lane`, `lane + WG` and so on, numbered row by row.
const OWN_QUADS = max(TILE_QUADS / WG, 1u);
const LANES_ACROSS = min(WG, 4u);
const LANES_DOWN = min(WG, TILE_QUADS) / LANES_ACROSS;
const STACK_DEPTH = 4u;

var<private> pixels: array<Quad, OWN_QUADS>;
var<private> stack: array<Quad, select(1u, STACK_DEPTH * OWN_QUADS, GROUPS)>;
/// The number of saved tiles, not counting one that the current command pushes or pops.
var<private> depth: u32;
/// The workgroup's first tile in `spill`.
var<private> first_spill: u32;
/// The tile's first pixel in the target.
var<private> origin: vec2i;

/// Where an invocation keeps one of its quads. With one quad each this is a constant, and `pixels` is registers.
fn own(quad: u32) -> u32 {
  return (quad / WG) % OWN_QUADS;
}

/// The first pixel of a quad, within its tile.
fn first_pixel(quad: u32) -> vec2i {
  return vec2i(vec2u((quad % 4u) * 4u, quad / 4u));
}

/// The quads of a command's extent that an invocation owns. Go through them with
/// `for (var quad = part.first; quad < part.end; quad = next_quad(part, quad))`.
struct Part {
  first: u32,
  end: u32,
  /// The last of its columns, and the step from there to its first column in its next row.
  last_column: u32,
  return_step: u32,
}

fn own_part(extent: u32, lane: u32) -> Part {
  let column = first_quad(extent) + (lane - first_quad(extent)) % LANES_ACROSS;
  let row = first_row(extent) + (lane / LANES_ACROSS - first_row(extent)) % LANES_DOWN;
  let has_any = (column < end_quad(extent)) & (lane < TILE_QUADS);
  let width = (end_quad(extent) - 1u - column) / LANES_ACROSS * LANES_ACROSS;
  return Part(4u * row + column, select(0u, 4u * end_row(extent), has_any), column + width, 4u * LANES_DOWN - width);
}

fn next_quad(part: Part, quad: u32) -> u32 {
  if OWN_QUADS == 1u {
    return NONE;
  }
  return quad + select(LANES_ACROSS, part.return_step, quad % 4u == part.last_column);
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
