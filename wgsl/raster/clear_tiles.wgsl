// Zeroes the tile records that this frame uses. Only the device knows how many those are.

import constants::WG;
import package::raster::frame::{Frame, Used};

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> demand: Used;
/// Each record as four plain words.
@group(0) @binding(2) var<storage, read_write> records: array<vec4u>;

const CLEAR_BLOCK = 2048u;

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let count = min(demand.tiles, frame.tile_capacity);
  for (var block = id.x * CLEAR_BLOCK; block < count; block += groups.x * CLEAR_BLOCK) {
    let end = min(block + CLEAR_BLOCK, count);
    for (var index = block + lane; index < end; index += WG) {
      records[index] = vec4u();
    }
  }
}
