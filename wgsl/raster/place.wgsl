// Moves each piece that shows to its place in its tile's list of edges.

import constants::WG;
import package::raster::frame::{Edge, Frame, Piece, TileRecord, Used};
import package::scene::draw::NONE;

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage> demand: Used;
@group(0) @binding(2) var<storage> pieces: array<Piece>;
@group(0) @binding(3) var<storage> records: array<TileRecord>;
/// As large as `pieces`, so it cannot overflow.
@group(0) @binding(4) var<storage, read_write> edges: array<Edge>;

const PLACE_BLOCK = select(256u, 4096u, WG == 1u);

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let count = min(min(demand.lines, frame.line_capacity) + demand.extra_pieces, frame.piece_capacity);
  for (var block = id.x * PLACE_BLOCK; block < count; block += groups.x * PLACE_BLOCK) {
    let end = min(block + PLACE_BLOCK, count);
    for (var index = block + lane; index < end; index += WG) {
      let piece = pieces[index];
      if piece.record == NONE {
        continue;
      }
      let after = records[piece.record].edges_after;
      if after != 0u {
        edges[after - 1u + piece.rank] = piece.edge;
      }
    }
  }
}
