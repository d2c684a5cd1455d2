// WGSL has no f64 and no 64-bit integers. This reads, orders and quantises doubles exactly, by their bits.
// A 64-bit word is a vec2u with the low half in x, as it lies in memory.

const SIGN_BIT = 0x80000000u;
/// The high half of the bits of infinity.
const INFINITY_HIGH = 0x7ff00000u;
/// A double is its 53-bit mantissa times 2 to the power of its exponent field less this.
const MANTISSA_BIAS = 1075;

fn less_64(a: vec2u, b: vec2u) -> bool {
  return a.y < b.y || (a.y == b.y && a.x < b.x);
}

fn add_64(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn negate_64(value: vec2u) -> vec2u {
  return add_64(~value, vec2u(1u, 0u));
}

/// `value` times 2 to the power `shift`, rounded down.
fn shift_64(value: vec2u, shift: i32) -> vec2u {
  let bits = u32(abs(shift));
  if bits == 0u {
    return value;
  }
  if bits >= 64u {
    return vec2u(0u);
  }
  if bits >= 32u {
    return select(vec2u(value.y >> (bits - 32u), 0u), vec2u(0u, value.x << (bits - 32u)), shift > 0);
  }
  if shift > 0 {
    return vec2u(value.x << bits, (value.y << bits) | (value.x >> (32u - bits)));
  }
  return vec2u((value.x >> bits) | (value.y << (32u - bits)), value.y >> bits);
}

/// The double `mantissa` times 2 to the power `exponent`, with the sign bit `sign_bit`.
fn make_double(sign_bit: u32, mantissa: u32, exponent: i32) -> vec2u {
  if mantissa == 0u {
    return vec2u(0u);
  }
  let top = firstLeadingBit(mantissa);
  let fraction = (mantissa << (31u - top)) << 1u;
  let field = u32(1023 + exponent + i32(top));
  return vec2u(fraction << 20u, sign_bit | (field << 20u) | (fraction >> 12u));
}

fn double_from_u32(value: u32) -> vec2u {
  return make_double(0u, value, 0);
}

fn double_from_i32(bits: u32) -> vec2u {
  let sign_bit = bits & SIGN_BIT;
  return make_double(sign_bit, select(bits, 0u - bits, sign_bit != 0u), 0);
}

fn double_from_f32(bits: u32) -> vec2u {
  let field = (bits >> 23u) & 0xffu;
  let fraction = bits & 0x7fffffu;
  if field == 0u {
    return make_double(bits & SIGN_BIT, fraction, -149);
  }
  let wide_field = select(field + (1023u - 127u), 0x7ffu, field == 0xffu);
  return vec2u(fraction << 29u, (bits & SIGN_BIT) | (wide_field << 20u) | (fraction >> 3u));
}

/// An f32 near the double, if an f32 can be near it, and in any case a finite one.
fn double_estimate(value: vec2u) -> f32 {
  let field = clamp((value.y >> 20u) & 0x7ffu, 1023u - 126u, 1023u + 126u) - (1023u - 127u);
  return bitcast<f32>((value.y & SIGN_BIT) | (field << 23u) | ((value.y & 0xfffffu) << 3u) | (value.x >> 29u));
}

/// The bits of a double without its sign. They order magnitudes, with NaN above infinity.
fn double_magnitude(value: vec2u) -> vec2u {
  return vec2u(value.x, value.y & ~SIGN_BIT);
}

fn double_is_nan(value: vec2u) -> bool {
  return less_64(vec2u(0u, INFINITY_HIGH), double_magnitude(value));
}

/// `magnitude`, negated in two's complement if the double `value` is negative.
fn with_sign_of(value: vec2u, magnitude: vec2u) -> vec2u {
  if (value.y & SIGN_BIT) != 0u {
    return negate_64(magnitude);
  }
  return magnitude;
}

/// An unsigned integer that orders doubles as they compare. Both zeros have the same one, and neighbours differ by 1.
fn double_rank(value: vec2u) -> vec2u {
  return with_sign_of(value, double_magnitude(value)) ^ vec2u(0u, SIGN_BIT);
}

/// The integer nearest to a finite double times 2 to the power `shift`, in two's complement. It must be below 2^63.
fn double_to_fixed(value: vec2u, shift: i32) -> vec2u {
  let field = (value.y >> 20u) & 0x7ffu;
  let mantissa = vec2u(value.x, (value.y & 0xfffffu) | (u32(field != 0u) << 20u));
  let halves = shift_64(mantissa, i32(max(field, 1u)) - MANTISSA_BIAS + shift + 1);
  return with_sign_of(value, shift_64(add_64(halves, vec2u(1u, 0u)), -1));
}
