// What the passes of a scan or a compaction share. The values are cut into at most about a thousand spans, one for
// each workgroup. `reduce` totals each span; the next pass adds up the spans before its own and then walks its own.
// So any length takes two dispatches, and no workgroup waits on another.

import constants::WG;
import package::compute::collectives::workgroup_sum;

struct Spans {
  /// The number of values.
  count: u32,
  /// The length of a span in quads, which are four values that are loaded as one.
  quads: u32,
}

/// The totals of some values.
struct Tally {
  /// How many are not zero.
  kept: u32,
  sum: u32,
}

@group(0) @binding(0) var<uniform> spans: Spans;
@group(0) @binding(1) var<storage, read> values: array<vec4u>;
@group(0) @binding(2) var<storage, read> span_tallies: array<Tally>;

fn span_start(span: u32) -> u32 {
  return span * spans.quads;
}

fn span_end(span: u32) -> u32 {
  return min(span_start(span + 1u), (spans.count + 3u) / 4u);
}

/// Which places of a quad hold values.
fn quad_places(quad: u32) -> vec4<bool> {
  return vec4u(quad * 4u) + vec4u(0u, 1u, 2u, 3u) < vec4u(spans.count);
}

/// A quad of values, with zeros past the last of them.
fn load_quad(quad: u32) -> vec4u {
  if quad * 4u >= spans.count {
    return vec4u(0u);
  }
  return select(vec4u(0u), values[quad], quad_places(quad));
}

fn quad_sum(quad: vec4u) -> u32 {
  return quad.x + quad.y + quad.z + quad.w;
}

/// 1 for each value that is not zero.
fn quad_kept(quad: vec4u) -> vec4u {
  return min(quad, vec4u(1u));
}

/// The tally of all spans before `span`. Every lane must call it.
fn tally_before(span: u32, lane: u32) -> Tally {
  var kept = 0u;
  var sum = 0u;
  for (var earlier = lane; earlier < span; earlier += WG) {
    kept += span_tallies[earlier].kept;
    sum += span_tallies[earlier].sum;
  }
  return Tally(workgroup_sum(kept, lane), workgroup_sum(sum, lane));
}
