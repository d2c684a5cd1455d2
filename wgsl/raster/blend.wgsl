// The blend modes and Porter-Duff operators of CSS Compositing and Blending, on premultiplied colour.
// They are numbered as BLEND_MODES and OPERATORS are in src/scene/style.ts.

const BLEND_NORMAL = 0u;
const BLEND_MULTIPLY = 1u;
const BLEND_SCREEN = 2u;
const BLEND_OVERLAY = 3u;
const BLEND_DARKEN = 4u;
const BLEND_LIGHTEN = 5u;
const BLEND_COLOR_DODGE = 6u;
const BLEND_COLOR_BURN = 7u;
const BLEND_HARD_LIGHT = 8u;
const BLEND_SOFT_LIGHT = 9u;
const BLEND_DIFFERENCE = 10u;
const BLEND_EXCLUSION = 11u;
const BLEND_HUE = 12u;
const BLEND_SATURATION = 13u;
const BLEND_COLOR = 14u;
const BLEND_LUMINOSITY = 15u;

const SOURCE_OVER = 0u;
const DESTINATION_OVER = 1u;
const DESTINATION_OUT = 2u;
const SOURCE_ATOP = 3u;
const XOR = 4u;
const LIGHTER = 5u;
const DESTINATION = 6u;
const CLEAR = 7u;
const COPY = 8u;
const SOURCE_IN = 9u;
const DESTINATION_IN = 10u;
const SOURCE_OUT = 11u;
const DESTINATION_ATOP = 12u;

/// Stands in for a divisor of zero, and absorbs the rounding of a channel that should be exactly 0 or 1.
const BLEND_EPSILON = 1e-6;

// What an operator keeps of one picture, given the other's alpha: a constant, and a factor of that alpha.
const NOTHING = vec2f(0.0, 0.0);
const ALL = vec2f(1.0, 0.0);
const INSIDE = vec2f(0.0, 1.0);
const OUTSIDE = vec2f(1.0, -1.0);

/// `source` put onto `backdrop`.
fn composite(backdrop: vec4f, source: vec4f, blend_mode: u32, operation: u32) -> vec4f {
  let shares = operator_shares(operation);
  let kept = shares.xz + shares.yw * vec2f(backdrop.a, source.a);
  return min(blended(backdrop, source, blend_mode) * kept.x + backdrop * kept.y, vec4f(1.0));
}

/// The source, with its colour blended where there is a backdrop.
fn blended(backdrop: vec4f, source: vec4f, blend_mode: u32) -> vec4f {
  if blend_mode == BLEND_NORMAL {
    return source;
  }
  let mixed = blend_colors(straight_rgb(backdrop), straight_rgb(source), blend_mode);
  return vec4f(source.rgb * (1.0 - backdrop.a) + mixed * (source.a * backdrop.a), source.a);
}

/// The colour of a premultiplied pixel, as if it were opaque.
fn straight_rgb(color: vec4f) -> vec3f {
  return min(color.rgb / max(color.a, BLEND_EPSILON), vec3f(1.0));
}

/// An operator keeps `x + y × backdrop.a` of the source, and `z + w × source.a` of the backdrop.
fn operator_shares(operation: u32) -> vec4f {
  switch operation {
    case SOURCE_OVER: { return vec4f(ALL, OUTSIDE); }
    case DESTINATION_OVER: { return vec4f(OUTSIDE, ALL); }
    case DESTINATION_OUT: { return vec4f(NOTHING, OUTSIDE); }
    case SOURCE_ATOP: { return vec4f(INSIDE, OUTSIDE); }
    case XOR: { return vec4f(OUTSIDE, OUTSIDE); }
    case LIGHTER: { return vec4f(ALL, ALL); }
    case DESTINATION: { return vec4f(NOTHING, ALL); }
    case COPY: { return vec4f(ALL, NOTHING); }
    case SOURCE_IN: { return vec4f(INSIDE, NOTHING); }
    case DESTINATION_IN: { return vec4f(NOTHING, INSIDE); }
    case SOURCE_OUT: { return vec4f(OUTSIDE, NOTHING); }
    case DESTINATION_ATOP: { return vec4f(OUTSIDE, INSIDE); }
    default: { return vec4f(NOTHING, NOTHING); }
  }
}

/// The specification's B(Cb, Cs), on straight colours.
fn blend_colors(backdrop: vec3f, source: vec3f, blend_mode: u32) -> vec3f {
  switch blend_mode {
    case BLEND_MULTIPLY: { return backdrop * source; }
    case BLEND_SCREEN: { return screen(backdrop, source); }
    case BLEND_OVERLAY: { return hard_light(source, backdrop); }
    case BLEND_DARKEN: { return min(backdrop, source); }
    case BLEND_LIGHTEN: { return max(backdrop, source); }
    case BLEND_COLOR_DODGE: { return color_dodge(backdrop, source); }
    case BLEND_COLOR_BURN: { return 1.0 - color_dodge(1.0 - backdrop, 1.0 - source); }
    case BLEND_HARD_LIGHT: { return hard_light(backdrop, source); }
    case BLEND_SOFT_LIGHT: { return soft_light(backdrop, source); }
    case BLEND_DIFFERENCE: { return abs(backdrop - source); }
    case BLEND_EXCLUSION: { return backdrop + source - 2.0 * backdrop * source; }
    case BLEND_HUE: { return with_luminosity(with_saturation(source, saturation(backdrop)), luminosity(backdrop)); }
    case BLEND_SATURATION: {
      return with_luminosity(with_saturation(backdrop, saturation(source)), luminosity(backdrop));
    }
    case BLEND_COLOR: { return with_luminosity(source, luminosity(backdrop)); }
    case BLEND_LUMINOSITY: { return with_luminosity(backdrop, luminosity(source)); }
    default: { return source; }
  }
}

fn screen(backdrop: vec3f, source: vec3f) -> vec3f {
  return backdrop + source - backdrop * source;
}

fn hard_light(backdrop: vec3f, source: vec3f) -> vec3f {
  return select(screen(backdrop, 2.0 * source - 1.0), 2.0 * backdrop * source, source <= vec3f(0.5));
}

fn color_dodge(backdrop: vec3f, source: vec3f) -> vec3f {
  let dodged = min(backdrop / max(1.0 - source, vec3f(BLEND_EPSILON)), vec3f(1.0));
  return select(dodged, vec3f(0.0), backdrop < vec3f(BLEND_EPSILON));
}

fn soft_light(backdrop: vec3f, source: vec3f) -> vec3f {
  let near_black = ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop;
  let lightest = select(sqrt(backdrop), near_black, backdrop <= vec3f(0.25));
  let room = select(lightest - backdrop, backdrop * (1.0 - backdrop), source <= vec3f(0.5));
  return backdrop + (2.0 * source - 1.0) * room;
}

fn least_channel(color: vec3f) -> f32 {
  return min(color.r, min(color.g, color.b));
}

fn greatest_channel(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

fn luminosity(color: vec3f) -> f32 {
  return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn saturation(color: vec3f) -> f32 {
  return greatest_channel(color) - least_channel(color);
}

fn with_saturation(color: vec3f, wanted: f32) -> vec3f {
  let present = saturation(color);
  // A grey has no hue to make stronger. What rounding to 16 bits left of one must not become a colour.
  if present < 1e-4 {
    return vec3f(0.0);
  }
  return (color - least_channel(color)) * (wanted / present);
}

/// `color` moved to the `wanted` luminosity, then towards grey until it is in range.
fn with_luminosity(color: vec3f, wanted: f32) -> vec3f {
  let from_grey = color - luminosity(color);
  let room_below = wanted / max(-least_channel(from_grey), BLEND_EPSILON);
  let room_above = (1.0 - wanted) / max(greatest_channel(from_grey), BLEND_EPSILON);
  return wanted + from_grey * min(1.0, min(room_below, room_above));
}
