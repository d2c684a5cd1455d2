// Finding a workgroup's place in a dispatch that the graph may have folded into two dimensions.

/// The index of the workgroup `id` among `count`. Folding rounds the count up, so the index may be past the work.
fn group_index(id: vec3u, count: vec3u) -> u32 {
  return id.y * count.x + id.x;
}
