// The last step of a convolution, direct or by FFT.

struct Finish {
  /// Added to each straight channel.
  bias: f32,
  /// 1 to make the result opaque, whatever the weights sum to.
  opaque: u32,
}

fn finish_sum(sum: vec4f, finish: Finish) -> vec4f {
  if finish.bias == 0.0 && finish.opaque == 0u {
    return sum;
  }
  let alpha = select(clamp(sum.a + finish.bias, 0.0, 1.0), 1.0, finish.opaque != 0u);
  return vec4f(sum.rgb + finish.bias * alpha, alpha);
}
