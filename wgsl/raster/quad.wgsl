// Four neighbouring pixels of a row, one vector for each channel, so that every step works on all four at once.

/// Premultiplied, from 0 to 1.
struct Quad {
  r: vec4f,
  g: vec4f,
  b: vec4f,
  a: vec4f,
}

const QUAD_LANES = vec4u(0u, 1u, 2u, 3u);

fn quad_of(color: vec4f) -> Quad {
  return Quad(color.xxxx, color.yyyy, color.zzzz, color.wwww);
}

fn pixel_of(quad: Quad, lane: u32) -> vec4f {
  return vec4f(quad.r[lane], quad.g[lane], quad.b[lane], quad.a[lane]);
}

/// `yes` in the lanes where `which` is set, and `no` in the others.
fn pick_lanes(no: Quad, yes: Quad, which: vec4<bool>) -> Quad {
  return Quad(
    select(no.r, yes.r, which),
    select(no.g, yes.g, which),
    select(no.b, yes.b, which),
    select(no.a, yes.a, which),
  );
}

fn scale_quad(quad: Quad, factor: vec4f) -> Quad {
  return Quad(quad.r * factor, quad.g * factor, quad.b * factor, quad.a * factor);
}

fn add_quads(a: Quad, b: Quad) -> Quad {
  return Quad(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
}

fn mix_quads(a: Quad, b: Quad, amount: vec4f) -> Quad {
  return add_quads(scale_quad(a, 1.0 - amount), scale_quad(b, amount));
}

fn saturate_quad(quad: Quad) -> Quad {
  return Quad(saturate(quad.r), saturate(quad.g), saturate(quad.b), saturate(quad.a));
}

/// Source-over, with the source thinned by `coverage`.
fn quad_over(backdrop: Quad, source: Quad, coverage: vec4f) -> Quad {
  return add_quads(scale_quad(backdrop, 1.0 - source.a * coverage), scale_quad(source, coverage));
}

/// The colour channels of a pixel that would round to an alpha of 0 become 0.
fn unpremultiplied(quad: Quad) -> Quad {
  let factor = select(vec4f(), 1.0 / max(quad.a, vec4f(1e-6)), quad.a >= vec4f(0.5 / 255.0));
  return Quad(quad.r * factor, quad.g * factor, quad.b * factor, quad.a);
}

fn unpack_color(packed: vec2u) -> vec4f {
  return vec4f(unpack2x16unorm(packed.x), unpack2x16unorm(packed.y));
}

/// Rounds a value of at least 0 to a whole number of at most `most`. Adding 2²³ leaves it in the low bits of the sum.
fn quantize(value: vec4f, most: f32) -> vec4u {
  return min(bitcast<vec4u>(value * most + 8388608.0) & vec4u(0x3fffffu), vec4u(u32(most)));
}

fn pack_rgba8(quad: Quad) -> vec4u {
  let low = quantize(quad.r, 255.0) | (quantize(quad.g, 255.0) << vec4u(8u));
  return low | (quantize(quad.b, 255.0) << vec4u(16u)) | (quantize(quad.a, 255.0) << vec4u(24u));
}

fn channel(words: vec4u, shift: u32, most: u32) -> vec4f {
  return vec4f(vec4i((words >> vec4u(shift)) & vec4u(most))) * (1.0 / f32(most));
}

fn pack_pair16(low: vec4f, high: vec4f) -> vec4u {
  return quantize(low, 65535.0) | (quantize(high, 65535.0) << vec4u(16u));
}

fn unpack_rgba16(rg: vec4u, ba: vec4u) -> Quad {
  return Quad(channel(rg, 0u, 65535u), channel(rg, 16u, 65535u), channel(ba, 0u, 65535u), channel(ba, 16u, 65535u));
}
