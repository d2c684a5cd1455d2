// Between sRGB and linear light, on premultiplied colour. The powers are polynomials about white, which stays exact.
// They are within 5e-5 of the true curves, measured in sRGB, and cost a fraction of `pow` on the CPU.

import package::raster::blend::straight_rgb;

fn to_linear(color: vec4f) -> vec4f {
  let encoded = straight_rgb(color);
  let base = (encoded + 0.055) * (1.0 / 1.055);
  let t = sqrt(base) - 1.0;
  let power_0_4 = 1.0 + t * (0.8025535 + t * (-0.057108 + t * 0.0819487));
  let light = select(base * base * power_0_4, encoded * (1.0 / 12.92), encoded <= vec3f(0.04045));
  return vec4f(light * color.a, color.a);
}

fn to_srgb(color: vec4f) -> vec4f {
  let light = straight_rgb(color);
  let t = sqrt(sqrt(light)) - 1.0;
  let curve = 1.0 + t * (1.7595546 + t * (0.600066 + t * (-0.0179658 + t * 0.0765172)));
  let encoded = select(curve, light * 12.92, light <= vec3f(0.0031308));
  return vec4f(encoded * color.a, color.a);
}
