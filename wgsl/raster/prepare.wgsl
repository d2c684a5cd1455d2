// Gives each binned draw its bounds and its tile records, and deals the segments of those draws into blocks.
// A draw that reached no bin gets no slots, so a deep zoom flattens only what is visible.

import constants::WG;
import package::binning::bins::{
  PARTITION_DRAWS, View, box_in_view, intersection, is_empty, pixels_touched, rounded_out, tiles_touched,
};
import package::compute::collectives::workgroup_prefix_sum;
import package::raster::frame::{Block, Demand, Frame, PIXEL, PlacedDraw, pack_pixels};
import package::scene::draw::{DrawTag, NONE, Shape, TAG_BOX, has, is_push};

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> tags: array<DrawTag>;
@group(0) @binding(2) var<storage> shapes: array<Shape>;
@group(0) @binding(3) var<storage> boxes: array<vec4f>;
@group(0) @binding(4) var<storage> clip_boxes: array<vec4f>;
@group(0) @binding(5) var<storage> views: array<View>;
@group(0) @binding(6) var<storage, read_write> placed: array<PlacedDraw>;
@group(0) @binding(7) var<storage, read_write> blocks: array<Block>;
@group(0) @binding(8) var<storage, read_write> demand: Demand;

/// A draw counts for at most this many records, so that a partition's sum cannot wrap.
const MOST_TILES = 0xffffffu;
/// With few slots in all, blocks are small, so that a wide GPU is busy.
const FEWEST_SLOTS = 4u;
const MOST_SLOTS = select(64u, 512u, WG == 1u);
const BLOCKS_WANTED = select(2048u, 16u, WG == 1u);

var<workgroup> end_slots: array<u32, PARTITION_DRAWS>;
var<workgroup> group_tiles: atomic<u32>;
var<workgroup> first_tile: u32;
var<workgroup> first_block: u32;

/// What a draw needs of the later passes.
struct Needs {
  tiles: u32,
  slots: u32,
}

/// Whole pixels around the path, so that clamping to them changes no coverage, and the exact clip box.
fn bounds_of(draw: DrawTag, box: vec4f, view: View) -> vec4i {
  var bounds = rounded_out(box);
  if draw.clip != NONE {
    bounds = intersection(bounds, box_in_view(clip_boxes[draw.clip], view));
  }
  return vec4i(round(bounds * f32(PIXEL))) + view.shift.xyxy * PIXEL;
}

/// Fills in all of the placed draw but its first tile and its slots.
fn place(draw: u32) -> Needs {
  let tag = tags[draw];
  let view = views[tag.view];
  let box = boxes[draw];
  let pixels = pixels_touched(box, view);
  if is_empty(pixels) {
    return Needs();
  }
  let shape = shapes[draw];
  placed[draw] = PlacedDraw(bounds_of(tag, box, view), pack_pixels(pixels), shape.brush, NONE, tag.tag, tag.view, 0u);
  if has(tag.tag, TAG_BOX) || is_push(tag.tag) {
    return Needs();
  }
  let tiles = tiles_touched(pixels);
  return Needs(min((tiles.z - tiles.x) * (tiles.w - tiles.y), MOST_TILES), shape.segment_count);
}

fn reserve_tiles(count: u32) -> u32 {
  let start = atomicAdd(&demand.tiles, count);
  if start + count < start {
    atomicStore(&demand.wrapped, 1u);
  }
  return start;
}

fn divide_up(count: u32, size: u32) -> u32 {
  return (count + size - 1u) / size;
}

/// The slots of each block, for one of `partitions` that has `slots` in all.
fn block_size(slots: u32, partitions: u32) -> u32 {
  let wanted = clamp(slots / divide_up(BLOCKS_WANTED, partitions), FEWEST_SLOTS, MOST_SLOTS);
  return max(wanted, divide_up(slots, frame.block_quota));
}

/// The draw of this partition that has `slot`.
fn owner_of(slot: u32) -> u32 {
  var draw = 0u;
  for (var stride = PARTITION_DRAWS / 2u; stride > 0u; stride /= 2u) {
    draw += select(0u, stride, end_slots[draw + stride - 1u] <= slot);
  }
  return draw;
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let first_draw = id.x * PARTITION_DRAWS;
  let draw_count = min(PARTITION_DRAWS, frame.draw_count - first_draw);

  // The start and the end of each draw's records.
  var ranges: array<vec2u, PARTITION_DRAWS / WG>;
  var slots = 0u;
  for (var turn = 0u; turn < PARTITION_DRAWS / WG; turn++) {
    let draw = turn * WG + lane;
    var needs: Needs;
    if draw < draw_count {
      needs = place(first_draw + draw);
      ranges[turn] = atomicAdd(&group_tiles, needs.tiles) + vec2u(0u, needs.tiles);
    }
    let sum = workgroup_prefix_sum(needs.slots, lane);
    end_slots[draw] = slots + sum.before + needs.slots;
    slots += sum.total;
  }
  let size = block_size(slots, groups.x);
  workgroupBarrier();
  if lane == 0u {
    first_block = atomicAdd(&demand.blocks, divide_up(slots, size));
    first_tile = min(reserve_tiles(atomicLoad(&group_tiles)), frame.tile_capacity);
  }
  workgroupBarrier();

  for (var draw = lane; draw < draw_count; draw += WG) {
    if slots > 0u {
      placed[first_draw + draw].end_slot = end_slots[draw];
    }
    let range = ranges[draw / WG];
    if range.y > range.x && range.y <= frame.tile_capacity - first_tile {
      placed[first_draw + draw].first_tile = first_tile + range.x;
    }
  }
  for (var block = lane; block * size < slots; block += WG) {
    let start = block * size;
    let end = min(start + size, slots);
    blocks[first_block + block] = Block(start, end, first_draw + owner_of(start), first_draw + owner_of(end - 1u));
  }
}
