// Gives each binned draw its bounds and its tile records, and says how many segments it has to flatten.

import constants::WG;
import package::binning::bins::{
  PARTITION_DRAWS, View, box_in_view, intersection, is_empty, pixels_touched, rounded_out, tiles_touched,
};
import package::raster::frame::{Demand, Frame, PIXEL, PlacedDraw, pack_pixels};
import package::scene::draw::{DrawTag, NONE, Shape, TAG_BOX, has, is_push};

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> tags: array<DrawTag>;
@group(0) @binding(2) var<storage> shapes: array<Shape>;
@group(0) @binding(3) var<storage> boxes: array<vec4f>;
@group(0) @binding(4) var<storage> clip_boxes: array<vec4f>;
@group(0) @binding(5) var<storage> views: array<View>;
@group(0) @binding(6) var<storage, read_write> placed: array<PlacedDraw>;
@group(0) @binding(7) var<storage, read_write> segment_counts: array<u32>;
@group(0) @binding(8) var<storage, read_write> demand: Demand;

/// A draw counts for at most this many records, so that a partition's sum cannot wrap.
const MOST_TILES = 0xffffffu;

var<workgroup> group_tiles: atomic<u32>;
var<workgroup> group_start: u32;

/// Whole pixels around the path, so that clamping to them changes no coverage, and the exact clip box.
fn bounds_of(draw: DrawTag, box: vec4f, view: View) -> vec4i {
  var bounds = rounded_out(box);
  if draw.clip != NONE {
    bounds = intersection(bounds, box_in_view(clip_boxes[draw.clip], view));
  }
  return vec4i(round(bounds * f32(PIXEL))) + view.shift.xyxy * PIXEL;
}

/// Fills in all of the placed draw but its first tile, and returns its number of records.
fn place(draw: u32) -> u32 {
  let tag = tags[draw];
  let view = views[tag.view];
  let box = boxes[draw];
  let pixels = pixels_touched(box, view);
  if is_empty(pixels) {
    segment_counts[draw] = 0u;
    return 0u;
  }
  let has_geometry = !has(tag.tag, TAG_BOX) && !is_push(tag.tag);
  let tiles = tiles_touched(pixels);
  placed[draw] =
    PlacedDraw(bounds_of(tag, box, view), pack_pixels(pixels), shapes[draw].brush, NONE, tag.tag, tag.view);
  segment_counts[draw] = select(0u, shapes[draw].segment_count, has_geometry);
  return select(0u, min((tiles.z - tiles.x) * (tiles.w - tiles.y), MOST_TILES), has_geometry);
}


fn reserve_tiles(count: u32) -> u32 {
  let start = atomicAdd(&demand.tiles, count);
  if start + count < start {
    atomicStore(&demand.wrapped, 1u);
  }
  return start;
}

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first_draw = id.x * PARTITION_DRAWS;
  let draw_count = min(PARTITION_DRAWS, frame.draw_count - first_draw);

  // The start and the end of each draw's records.
  var ranges: array<vec2u, PARTITION_DRAWS / WG>;
  for (var draw = lane; draw < draw_count; draw += WG) {
    let count = place(first_draw + draw);
    ranges[draw / WG] = atomicAdd(&group_tiles, count) + vec2u(0u, count);
  }
  workgroupBarrier();
  if lane == 0u {
    group_start = min(reserve_tiles(atomicLoad(&group_tiles)), frame.tile_capacity);
  }
  workgroupBarrier();

  for (var draw = lane; draw < draw_count; draw += WG) {
    let range = ranges[draw / WG];
    if range.y > range.x && range.y <= frame.tile_capacity - group_start {
      placed[first_draw + draw].first_tile = group_start + range.x;
    }
  }
}
