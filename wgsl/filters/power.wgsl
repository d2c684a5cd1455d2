/// Far above any colour, and small enough for the product of two to be finite.
const LOG_LARGEST_POWER = 60.0;

/// `pow` of a base that may be 0 or less, with a result that is always finite. WGSL leaves both undefined.
fn power(base: vec4f, exponent: vec4f) -> vec4f {
  return exp2(min(exponent * log2(max(base, vec4f(1e-20))), vec4f(LOG_LARGEST_POWER)));
}
