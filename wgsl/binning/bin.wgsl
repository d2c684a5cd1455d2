// Assigns draws to bins of 16×16 tiles, keeping their order.
//
// A workgroup takes one partition of draws and one block of bins. It sets a bit for each draw and bin in a bitmap,
// counts each bin's bits, reserves that many entries from a bump allocator, and writes each draw at its rank.

import constants::WG;
import package::binning::bins::{
  BIN_TILES, BLOCK_BINS, BinHeader, PARTITION_DRAWS, View,
  bin_entry, box_in_view, cells_touched, intersection, is_empty, pixels_touched, tiles_touched,
};
import package::scene::draw::{DrawTag, NONE};

struct BinParams {
  /// Bins across and down.
  size: vec2u,
  draw_count: u32,
  entry_capacity: u32,
}

@group(0) @binding(0) var<uniform> params: BinParams;
@group(0) @binding(1) var<storage> tags: array<DrawTag>;
@group(0) @binding(2) var<storage> path_boxes: array<vec4f>;
@group(0) @binding(3) var<storage> clip_boxes: array<vec4f>;
@group(0) @binding(4) var<storage> views: array<View>;
@group(0) @binding(5) var<storage, read_write> boxes: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> headers: array<BinHeader>;
@group(0) @binding(7) var<storage, read_write> entries: array<u32>;
/// Entries wanted. It goes on counting past the capacity.
@group(0) @binding(8) var<storage, read_write> demand: atomic<u32>;

const BIN_WORDS = PARTITION_DRAWS / 32u;

var<workgroup> bitmap: array<atomic<u32>, BLOCK_BINS * BLOCK_BINS * BIN_WORDS>;
/// Where each bin's entries start, or NONE if they did not fit.
var<workgroup> chunks: array<u32, BLOCK_BINS * BLOCK_BINS>;
/// The first and last row of tiles that each draw touches.
var<workgroup> tile_rows: array<vec2u, PARTITION_DRAWS>;

/// Tested on the bits, because a GPU may assume that no float is NaN or infinite.
fn is_proper(box: vec4f) -> bool {
  let exponent = vec4u(0x7f800000u);
  return all((bitcast<vec4u>(box) & exponent) != exponent) && all(box.xy <= box.zw);
}

/// The draw's path box within its clip box and its view's limits; all zeros if nothing is left.
fn clipped_box(draw: DrawTag, view: View) -> vec4f {
  let path = path_boxes[draw.path];
  if !is_proper(path) {
    return vec4f();
  }
  var box = intersection(box_in_view(path, view) + draw.margin * vec4f(-1.0, -1.0, 1.0, 1.0), view.limits);
  if draw.clip != NONE {
    let clip = clip_boxes[draw.clip];
    if !is_proper(clip) {
      return vec4f();
    }
    box = intersection(box, box_in_view(clip, view));
  }
  return select(vec4f(), box, all(box.xy < box.zw));
}

/// The bins of `block` that `tiles` touch, the right and bottom edges excluded.
fn bins_touched(tiles: vec4u, block: vec4u) -> vec4u {
  return clamp(cells_touched(tiles, BIN_TILES), block.xyxy, block.zwzw);
}

fn bin_in_block(column: u32, row: u32, block: vec4u) -> u32 {
  return (row - block.y) * (block.z - block.x) + column - block.x;
}

/// Where the draws of one bitmap word go in their bin's chunk: the number of earlier draws in that bin.
/// Ranking by popcount keeps draw order whatever order the atomics ran in.
fn rank_in_bin(word: u32) -> u32 {
  var rank = 0u;
  for (var earlier = word - word % BIN_WORDS; earlier < word; earlier++) {
    rank += countOneBits(atomicLoad(&bitmap[earlier]));
  }
  return rank;
}

fn reserve_chunk(bin: u32) -> BinHeader {
  var count = 0u;
  for (var word = 0u; word < BIN_WORDS; word++) {
    count += countOneBits(atomicLoad(&bitmap[bin * BIN_WORDS + word]));
  }
  if count == 0u {
    return BinHeader(0u, 0u);
  }
  let offset = atomicAdd(&demand, count);
  let fits = offset + count <= params.entry_capacity;
  chunks[bin] = select(NONE, offset, fits);
  return BinHeader(select(0u, count, fits), select(0u, offset, fits));
}

/// Writes an entry for each bit of a bitmap word.
fn write_entries(word: u32, first_draw: u32, block: vec4u) {
  let bin = word / BIN_WORDS;
  var bits = atomicLoad(&bitmap[word]);
  if bits == 0u || chunks[bin] == NONE {
    return;
  }
  let top = (block.y + bin / (block.z - block.x)) * BIN_TILES;
  for (var entry = chunks[bin] + rank_in_bin(word); bits != 0u; entry++) {
    let draw = (word % BIN_WORDS) * 32u + countTrailingZeros(bits);
    entries[entry] =
      bin_entry(first_draw + draw, clamp(tile_rows[draw], vec2u(top), vec2u(top + BIN_TILES - 1u)) - top);
    bits &= bits - 1u;
  }
}

/// `id` is the partition, then the block's column and row.
@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let block = vec4u(id.yz * BLOCK_BINS, min((id.yz + 1u) * BLOCK_BINS, params.size));
  let block_size = block.zw - block.xy;
  let first_draw = id.x * PARTITION_DRAWS;
  let draw_count = min(PARTITION_DRAWS, params.draw_count - first_draw);

  for (var draw = lane; draw < draw_count; draw += WG) {
    let tag = tags[first_draw + draw];
    let view = views[tag.view];
    let box = clipped_box(tag, view);
    if id.y + id.z == 0u {
      boxes[first_draw + draw] = box;
    }
    let pixels = pixels_touched(box, view);
    if is_empty(pixels) {
      continue;
    }
    let tiles = tiles_touched(pixels);
    let bins = bins_touched(tiles, block);
    tile_rows[draw] = vec2u(tiles.y, tiles.w - 1u);
    for (var row = bins.y; row < bins.w; row++) {
      for (var column = bins.x; column < bins.z; column++) {
        atomicOr(&bitmap[bin_in_block(column, row, block) * BIN_WORDS + draw / 32u], 1u << (draw % 32u));
      }
    }
  }
  workgroupBarrier();

  for (var bin = lane; bin < block_size.x * block_size.y; bin += WG) {
    let place = block.xy + vec2u(bin % block_size.x, bin / block_size.x);
    headers[(place.y * params.size.x + place.x) * groups.x + id.x] = reserve_chunk(bin);
  }
  workgroupBarrier();

  for (var word = lane; word < block_size.x * block_size.y * BIN_WORDS; word += WG) {
    write_entries(word, first_draw, block);
  }
}
