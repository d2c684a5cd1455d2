// Structs whose layouts need padding.

const STRIDE = 2 * 3;

struct Inner {
  flag: u32,
  direction: vec3f,
}

struct Outer {
  count: u32,
  size: vec2i,
  items: array<Inner, STRIDE / 3>,
  @size(20) weight: f32,
  @align(16) last: u32,
}
