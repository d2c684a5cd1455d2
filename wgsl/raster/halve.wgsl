// Makes the next mip level of an image: half the size, rounded up, each texel the mean of the area that it covers.

import constants::WG;
import package::compute::dispatch::group_index;

struct HalveParams {
  from_size: vec2u,
  to_size: vec2u,
  from_first: u32,
  to_first: u32,
}

@group(0) @binding(0) var<uniform> params: HalveParams;
/// Straight RGBA8.
@group(0) @binding(1) var<storage, read_write> images: array<u32>;

const HALVE_BLOCK = 1024u;

fn mean_over(low: vec2f, high: vec2f) -> vec4f {
  let end = min(vec2u(ceil(high)), params.from_size);
  var sum = vec4f();
  for (var y = u32(low.y); y < end.y; y++) {
    for (var x = u32(low.x); x < end.x; x++) {
      let corner = vec2f(vec2u(x, y));
      let overlap = min(corner + 1.0, high) - max(corner, low);
      let texel = unpack4x8unorm(images[params.from_first + y * params.from_size.x + x]);
      sum += vec4f(texel.xyz, 1.0) * (texel.w * overlap.x * overlap.y);
    }
  }
  let size = high - low;
  return vec4f(sum.xyz / max(sum.w, 1e-12), sum.w / (size.x * size.y));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let ratio = vec2f(params.from_size) / vec2f(params.to_size);
  let block = group_index(id, groups) * HALVE_BLOCK;
  let end = min(block + HALVE_BLOCK, params.to_size.x * params.to_size.y);
  for (var index = block + lane; index < end; index += WG) {
    let texel = vec2f(vec2u(index % params.to_size.x, index / params.to_size.x));
    images[params.to_first + index] = pack4x8unorm(mean_over(texel * ratio, (texel + 1.0) * ratio));
  }
}
