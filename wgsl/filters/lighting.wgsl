// Lights an image's alpha as a relief: feDiffuseLighting and feSpecularLighting. Lengths are in pixels.

import constants::WG;
import package::filters::image::{Image, load, store};
import package::filters::task::{ACROSS_STEP, ALONG_STEP, find_tile, first_pixel, tasks};
import package::raster::blend::greatest_channel;

const LIGHT_DISTANT = 0u;
const LIGHT_POINT = 1u;
const LIGHT_SPOT = 2u;

struct Lighting {
  /// The edges of the relief: left, top, right and bottom.
  surface: vec4i,
  /// The light's colour times the surface's reflectance.
  color: vec3f,
  /// The height of an opaque pixel.
  height: f32,
  /// Where the light is, or the unit vector towards a distant one.
  position: vec3f,
  kind: u32,
  /// The unit vector that a spot shines along.
  axis: vec3f,
  spot_exponent: f32,
  rim_cosine: f32,
  /// 0 for diffuse lighting.
  shininess: f32,
}

@group(0) @binding(6) var<storage, read> settings: array<Lighting>;

/// The unit vector along `direction`, or zero.
fn unit(direction: vec3f) -> vec3f {
  return direction / max(length(direction), 1e-12);
}

fn power(base: f32, exponent: f32) -> f32 {
  return pow(max(base, 1e-20), exponent);
}

fn alpha_row(image: Image, left: i32, middle: i32, right: i32, y: i32) -> vec3f {
  return vec3f(load(image, vec2i(left, y)).a, load(image, vec2i(middle, y)).a, load(image, vec2i(right, y)).a);
}

/// The slopes of the alpha along x and y, and the alpha itself.
/// The specification's eighteen kernels are all the Sobel operator, without the pixels that are off the surface.
fn relief(image: Image, point: vec2i, surface: vec4i) -> vec3f {
  let low = max(point - 1, surface.xy);
  let high = min(point + 1, surface.zw - 1);
  let above = alpha_row(image, low.x, point.x, high.x, low.y);
  let level = alpha_row(image, low.x, point.x, high.x, point.y);
  let below = alpha_row(image, low.x, point.x, high.x, high.y);
  let has_before = vec2f(point - low);
  let has_after = vec2f(high - point);
  let columns = above * has_before.y + level * 2.0 + below * has_after.y;
  let rise = vec2f(columns.z - columns.x, dot(below - above, vec3f(has_before.x, 2.0, has_after.x)));
  let run = has_before + has_after;
  return vec3f(2.0 * rise / (max(run, vec2f(1.0)) * (run.yx + 2.0)), level.y);
}

/// The share of the light that goes out against `to_light`, to a point that is `range` away.
fn beam(lighting: Lighting, to_light: vec3f, range: f32) -> f32 {
  if lighting.kind != LIGHT_SPOT {
    return 1.0;
  }
  let cosine = -dot(to_light, lighting.axis);
  let sine = sqrt(max(1.0 - cosine * cosine, 1e-12));
  // The rim fades over one pixel, or it would be jagged.
  let pixels_inside = (cosine - lighting.rim_cosine) / sine * range;
  return select(0.0, power(cosine, lighting.spot_exponent) * saturate(pixels_inside + 0.5), cosine > 0.0);
}

fn shade(image: Image, point: vec2i, lighting: Lighting) -> vec4f {
  let ground = relief(image, point, lighting.surface) * lighting.height;
  let normal = unit(vec3f(-ground.xy, 1.0));
  var to_light = lighting.position;
  if lighting.kind != LIGHT_DISTANT {
    to_light -= vec3f(vec2f(point) + 0.5, ground.z);
  }
  let light = lighting.color * beam(lighting, unit(to_light), length(to_light));
  to_light = unit(to_light);
  if lighting.shininess == 0.0 {
    return vec4f(light * dot(normal, to_light), 1.0);
  }
  let halfway = unit(to_light + vec3f(0.0, 0.0, 1.0));
  let highlight = light * power(dot(normal, halfway), lighting.shininess);
  return vec4f(highlight, greatest_channel(highlight));
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let tile = find_tile(id, count);
  let task = tasks[tile.task];
  let lighting = settings[tile.task];
  let first = first_pixel(tile, lane);
  for (var y = first.y; y < tile.end.y; y += ACROSS_STEP) {
    for (var x = first.x; x < tile.end.x; x += ALONG_STEP) {
      let point = vec2i(x, y);
      store(task.output, point, shade(task.input, point, lighting));
    }
  }
}
