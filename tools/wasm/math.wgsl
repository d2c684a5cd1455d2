// The built-in functions that Wasm has no instruction for. They use only IEEE arithmetic, so they give the same bits
// on every machine. Each narrows its argument until a few terms of the Taylor series reach f32's precision.

const PI = 3.14159265358979323846;
const LN_2 = 0.69314718055994530942;
const MANTISSA_BITS = vec4u(23u);
const EXPONENT_BIAS = 127;

/// Adding this rounds a number below 2²² to an integer, which is then in the low bits of the sum.
const ROUNDER = 12582912.0;

/// π / 2 in three parts. The first two have so few bits that their products with a count of turns are exact.
const QUARTER_TURN_HIGH = 201.0 / 128.0;
const QUARTER_TURN_MIDDLE = 2029.0 / 4194304.0;
const QUARTER_TURN_LOW = PI / 2.0 - QUARTER_TURN_HIGH - QUARTER_TURN_MIDDLE;

/// The sine of `x` plus some quarter turns.
fn turned_sine(x: vec4f, quarters: u32) -> vec4f {
  let rounded = x * (2.0 / PI) + ROUNDER;
  let turns = rounded - ROUNDER;
  let rest = x - turns * QUARTER_TURN_HIGH - turns * QUARTER_TURN_MIDDLE - turns * QUARTER_TURN_LOW;
  // The clamp keeps the result of a huge argument, which has no digits left, between -1 and 1.
  let r = clamp(rest, vec4f(-1.0), vec4f(1.0));
  let s = r * r;
  let sine = r + r * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0))));
  let cosine = 1.0 + s * (-1.0 / 2.0 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40320.0))));
  let quadrant = bitcast<vec4u>(rounded) + quarters;
  let magnitude = select(cosine, sine, (quadrant & vec4u(1u)) == vec4u());
  return bitcast<vec4f>(bitcast<vec4u>(magnitude) ^ ((quadrant & vec4u(2u)) << vec4u(30u)));
}

fn sin(x: vec4f) -> vec4f {
  return turned_sine(x, 0u);
}

fn cos(x: vec4f) -> vec4f {
  return turned_sine(x, 1u);
}

fn tan(x: vec4f) -> vec4f {
  return sin(x) / cos(x);
}

fn atan2(y: vec4f, x: vec4f) -> vec4f {
  let low = min(abs(x), abs(y));
  let high = max(max(abs(x), abs(y)), vec4f(1.1754944e-38));
  // Above tan(π / 8), measure the angle from the diagonal.
  let is_diagonal = low > high * 0.41421356;
  let t = select(low, 0.5 * (low - high), is_diagonal) / select(high, 0.5 * low + 0.5 * high, is_diagonal);
  let s = t * t;
  let tail = 1.0 / 9.0 + s * (-1.0 / 11.0 + s * (1.0 / 13.0 + s * (-1.0 / 15.0)));
  let series = t + t * s * (-1.0 / 3.0 + s * (1.0 / 5.0 + s * (-1.0 / 7.0 + s * tail)));
  let in_octant = select(series, series + PI / 4.0, is_diagonal);
  let in_quadrant = select(in_octant, PI / 2.0 - in_octant, abs(y) > abs(x));
  let in_half = select(in_quadrant, PI - in_quadrant, x < vec4f());
  return bitcast<vec4f>(bitcast<vec4u>(in_half) | (bitcast<vec4u>(y) & vec4u(0x80000000u)));
}

fn atan(x: vec4f) -> vec4f {
  return atan2(x, vec4f(1.0));
}

fn asin(x: vec4f) -> vec4f {
  return atan2(x, sqrt((1.0 - x) * (1.0 + x)));
}

fn acos(x: vec4f) -> vec4f {
  return atan2(sqrt((1.0 - x) * (1.0 + x)), x);
}

fn power_of_two(exponent: vec4i) -> vec4f {
  return bitcast<vec4f>((exponent + EXPONENT_BIAS) << MANTISSA_BITS);
}

fn ldexp(x: vec4f, exponent: vec4i) -> vec4f {
  let whole = clamp(exponent, vec4i(-252), vec4i(254));
  let half = whole >> vec4u(1u);
  return x * power_of_two(half) * power_of_two(whole - half);
}

/// A result below 2⁻¹²⁶ is 0: WGSL allows that, and subnormal numbers are slow.
fn exp2(x: vec4f) -> vec4f {
  let bounded = clamp(x, vec4f(-126.0), vec4f(128.0));
  let rounded = bounded + ROUNDER;
  let r = (bounded - (rounded - ROUNDER)) * LN_2;
  let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0 + r * (1.0 / 5040.0)));
  let series = 1.0 + r * (1.0 + r * (1.0 / 2.0 + r * (1.0 / 6.0 + r * tail)));
  // The shift leaves only the whole part, in the place of the exponent.
  let scaled = bitcast<vec4u>(series) + (bitcast<vec4u>(rounded) << MANTISSA_BITS);
  return select(vec4f(), bitcast<vec4f>(scaled), x >= vec4f(-126.0));
}

fn exp(x: vec4f) -> vec4f {
  return exp2(x * (1.0 / LN_2));
}

/// Minus infinity for 0 and below.
fn log2(x: vec4f) -> vec4f {
  // x is m × 2ⁿ with m between √½ and √2, and ln m is 2 artanh t.
  let n = (bitcast<vec4i>(x) - bitcast<i32>(0.70710678f)) >> MANTISSA_BITS;
  let m = bitcast<vec4f>(bitcast<vec4i>(x) - (n << MANTISSA_BITS));
  let t = (m - 1.0) / (m + 1.0);
  let s = t * t;
  let artanh = t + t * s * (1.0 / 3.0 + s * (1.0 / 5.0 + s * (1.0 / 7.0 + s * (1.0 / 9.0))));
  return select(bitcast<vec4f>(vec4u(0xff800000u)), vec4f(n) + artanh * (2.0 / LN_2), x > vec4f());
}

fn log(x: vec4f) -> vec4f {
  return log2(x) * LN_2;
}

fn pow(x: vec4f, y: vec4f) -> vec4f {
  return exp2(y * log2(x));
}

fn sinh(x: vec4f) -> vec4f {
  return 0.5 * (exp(x) - exp(-x));
}

fn cosh(x: vec4f) -> vec4f {
  return 0.5 * (exp(x) + exp(-x));
}

fn tanh(x: vec4f) -> vec4f {
  return 1.0 - 2.0 / (exp(2.0 * x) + 1.0);
}
