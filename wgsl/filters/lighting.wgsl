// Lights an image's alpha as a relief: feDiffuseLighting and feSpecularLighting. Lengths are in pixels.
// A thread lights a run of four neighbouring pixels, one in each lane of its vectors.

import constants::WG;
import package::filters::image::{Image, load, store};
import package::filters::power::power;
import package::filters::task::{Tile, TILE_LENGTH, TILE_LINES, find_tile, tasks};
import package::raster::blend::greatest_channel;

const LIGHT_DISTANT = 0u;
const LIGHT_POINT = 1u;
const LIGHT_SPOT = 2u;

const RUN = 4;
const RUNS_PER_LINE = TILE_LENGTH / RUN;
const WINDOW_STRIDE = TILE_LENGTH + 2;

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

/// A vector for each pixel of a run.
struct Vectors {
  x: vec4f,
  y: vec4f,
  z: vec4f,
}

@group(0) @binding(6) var<storage, read> settings: array<Lighting>;

/// The alpha of a tile and of the pixels around it. Those off the surface repeat its edge.
var<workgroup> window: array<f32, WINDOW_STRIDE * (TILE_LINES + 2)>;

fn fill_window(image: Image, tile: Tile, surface: vec4i, lane: i32) {
  let lines_at_once = min(i32(WG), TILE_LINES);
  let size = tile.end - tile.start + 2;
  for (var row = lane % lines_at_once; row < size.y; row += lines_at_once) {
    let y = min(max(tile.start.y + row - 1, surface.y), surface.w - 1);
    for (var column = lane / lines_at_once; column < size.x; column += i32(WG) / lines_at_once) {
      let x = min(max(tile.start.x + column - 1, surface.x), surface.z - 1);
      window[row * WINDOW_STRIDE + column] = load(image, vec2i(x, y)).a;
    }
  }
}

fn four_alphas(first: i32) -> vec4f {
  return vec4f(window[first], window[first + 1], window[first + 2], window[first + 3]);
}

/// The alpha to the left of each pixel of a run, at it, and to the right.
fn alpha_row(first: i32) -> Vectors {
  return Vectors(four_alphas(first), four_alphas(first + 1), four_alphas(first + 2));
}

fn spread(vector: vec3f) -> Vectors {
  return Vectors(vector.xxxx, vector.yyyy, vector.zzzz);
}

fn dots(a: Vectors, b: Vectors) -> vec4f {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Never 0, so that they can be divided by.
fn lengths(vectors: Vectors) -> vec4f {
  return sqrt(max(dots(vectors, vectors), vec4f(1e-24)));
}

fn units(vectors: Vectors) -> Vectors {
  let scale = 1.0 / lengths(vectors);
  return Vectors(vectors.x * scale, vectors.y * scale, vectors.z * scale);
}

/// The slopes of the alpha along x and y, and the alpha itself, at the pixels `x` of row `y`.
/// The specification's eighteen kernels are all the Sobel operator, without the pixels that are off the surface.
fn relief(corner: i32, x: vec4i, y: i32, surface: vec4i) -> Vectors {
  let above = alpha_row(corner);
  let level = alpha_row(corner + WINDOW_STRIDE);
  let below = alpha_row(corner + 2 * WINDOW_STRIDE);
  let has_left = vec4f(x > surface.xxxx);
  let has_right = vec4f(x + 1 < surface.zzzz);
  let has_above = f32(y > surface.y);
  let has_below = f32(y + 1 < surface.w);
  let rise_x = (above.z - above.x) * has_above + (level.z - level.x) * 2.0 + (below.z - below.x) * has_below;
  let rise_y = (below.x - above.x) * has_left + (below.y - above.y) * 2.0 + (below.z - above.z) * has_right;
  let run_x = has_left + has_right;
  let run_y = has_above + has_below;
  let slope_x = 2.0 * rise_x / (max(run_x, vec4f(1.0)) * (run_y + 2.0));
  let slope_y = 2.0 * rise_y / (max(run_y, 1.0) * (run_x + 2.0));
  return Vectors(slope_x, slope_y, level.y);
}

/// The share of a spot's light that goes out against `to_light`, to points that are `range` away.
fn beam(lighting: Lighting, to_light: Vectors, range: vec4f) -> vec4f {
  let cosine = -dots(to_light, spread(lighting.axis));
  let sine = sqrt(max(1.0 - cosine * cosine, vec4f(1e-12)));
  // The rim fades over one pixel, or it would be jagged.
  let pixels_inside = (cosine - lighting.rim_cosine) / sine * range;
  let share = power(cosine, vec4f(lighting.spot_exponent)) * saturate(pixels_inside + 0.5);
  return select(vec4f(0.0), share, cosine > vec4f(0.0));
}

/// The share of the light's colour that each pixel of the run from `start` reflects.
fn brightness(lighting: Lighting, start: vec2i, corner: i32) -> vec4f {
  let x = start.x + vec4i(0, 1, 2, 3);
  let ground = relief(corner, x, start.y, lighting.surface);
  let normal = units(Vectors(-ground.x * lighting.height, -ground.y * lighting.height, vec4f(1.0)));
  var to_light = spread(lighting.position);
  var share = vec4f(1.0);
  if lighting.kind != LIGHT_DISTANT {
    let height = ground.z * lighting.height;
    let way = Vectors(to_light.x - (vec4f(x) + 0.5), to_light.y - (f32(start.y) + 0.5), to_light.z - height);
    to_light = units(way);
    if lighting.kind == LIGHT_SPOT {
      share = beam(lighting, to_light, lengths(way));
    }
  }
  if lighting.shininess == 0.0 {
    return share * dots(normal, to_light);
  }
  let halfway = units(Vectors(to_light.x, to_light.y, to_light.z + 1.0));
  return share * power(dots(normal, halfway), vec4f(lighting.shininess));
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
  fill_window(task.input, tile, lighting.surface, i32(lane));
  workgroupBarrier();
  // Diffuse light is opaque, and a highlight is as opaque as its brightest channel.
  let is_diffuse = lighting.shininess == 0.0;
  let color = vec4f(lighting.color, select(greatest_channel(lighting.color), 0.0, is_diffuse));
  let unlit = vec4f(0.0, 0.0, 0.0, f32(is_diffuse));
  for (var run = i32(lane); run < RUNS_PER_LINE * (tile.end.y - tile.start.y); run += i32(WG)) {
    let place = vec2i(run % RUNS_PER_LINE * RUN, run / RUNS_PER_LINE);
    let start = tile.start + place;
    let shares = brightness(lighting, start, place.y * WINDOW_STRIDE + place.x);
    for (var pixel = 0; pixel < RUN; pixel++) {
      if start.x + pixel < tile.end.x {
        store(task.output, start + vec2i(pixel, 0), unlit + color * shares[pixel]);
      }
    }
  }
}
