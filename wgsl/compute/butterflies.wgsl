// Fourier transforms of the lines that a workgroup holds in its own memory.
// A point is a vec4f of two complex numbers, (re, im, re, im), so that two signals are transformed at once.
//
// The forward transform decimates in frequency and leaves its result in bit-reversed order; the inverse decimates in
// time and starts from that order. So a convolution reorders nothing, and each butterfly writes only the points that it
// has read, which leaves no race between threads.

import constants::WG;

/// The points of a workgroup, and so the longest line. They fill the 16 KiB that every device has.
const LOG_POINTS = 10u;
const POINTS = 1u << LOG_POINTS;

/// The factors of one butterfly: w, w² and w³, each as (re, re, -im, im).
struct Twiddles {
  once: vec4f,
  twice: vec4f,
  thrice: vec4f,
}

/// Entry `step + k` has w = exp(-2πi k / (4 × step)), so that neighbouring threads read neighbouring entries.
/// It is a table because WGSL's `sin` may be off by 2⁻¹¹.
@group(0) @binding(10) var<storage, read> twiddles: array<Twiddles, POINTS / 2u>;

/// Lines of one length, end to end.
var<workgroup> points: array<vec4f, POINTS>;

/// Transforms each line of 2^`log_length` points. All threads call it, and it waits for them before and after.
fn transform(log_length: u32, lane: u32) {
  workgroupBarrier();
  for (var log_span = log_length; log_span >= 2u; log_span -= 2u) {
    for (var butterfly = lane; butterfly < POINTS / 4u; butterfly += WG) {
      split_in_four(locate(butterfly, log_span));
    }
    workgroupBarrier();
  }
  if log_length % 2u == 1u {
    transform_pairs(lane);
  }
}

/// Undoes `transform`, but for a factor of the length.
fn transform_back(log_length: u32, lane: u32) {
  workgroupBarrier();
  if log_length % 2u == 1u {
    transform_pairs(lane);
  }
  for (var log_span = 2u + log_length % 2u; log_span <= log_length; log_span += 2u) {
    for (var butterfly = lane; butterfly < POINTS / 4u; butterfly += WG) {
      join_four(locate(butterfly, log_span));
    }
    workgroupBarrier();
  }
}

/// `point` times the complex number that `twiddle` holds in the form of the table.
fn rotate(point: vec4f, twiddle: vec4f) -> vec4f {
  return point * twiddle.xxxx + point.yxwz * twiddle.zwzw;
}

fn rotate_back(point: vec4f, twiddle: vec4f) -> vec4f {
  return point * twiddle.xxxx - point.yxwz * twiddle.zwzw;
}

fn times_i(point: vec4f) -> vec4f {
  return point.yxwz * vec4f(-1.0, 1.0, -1.0, 1.0);
}

struct Butterfly {
  /// The first of its four points, and the distance between them.
  first: u32,
  step: u32,
  factors: Twiddles,
}

fn locate(butterfly: u32, log_span: u32) -> Butterfly {
  let step = 1u << (log_span - 2u);
  let within_span = butterfly & (step - 1u);
  return Butterfly((butterfly - within_span) * 4u + within_span, step, twiddles[step + within_span]);
}

fn split_in_four(at: Butterfly) {
  let a = points[at.first];
  let b = points[at.first + at.step];
  let c = points[at.first + 2u * at.step];
  let d = points[at.first + 3u * at.step];
  let even_sum = a + c;
  let even_difference = a - c;
  let odd_sum = b + d;
  let odd_difference = times_i(b - d);
  points[at.first] = even_sum + odd_sum;
  points[at.first + at.step] = rotate(even_sum - odd_sum, at.factors.twice);
  points[at.first + 2u * at.step] = rotate(even_difference - odd_difference, at.factors.once);
  points[at.first + 3u * at.step] = rotate(even_difference + odd_difference, at.factors.thrice);
}

fn join_four(at: Butterfly) {
  let a = points[at.first];
  let b = rotate_back(points[at.first + at.step], at.factors.twice);
  let c = rotate_back(points[at.first + 2u * at.step], at.factors.once);
  let d = rotate_back(points[at.first + 3u * at.step], at.factors.thrice);
  let low_sum = a + b;
  let low_difference = a - b;
  let high_sum = c + d;
  let high_difference = times_i(c - d);
  points[at.first] = low_sum + high_sum;
  points[at.first + at.step] = low_difference + high_difference;
  points[at.first + 2u * at.step] = low_sum - high_sum;
  points[at.first + 3u * at.step] = low_difference - high_difference;
}

fn transform_pairs(lane: u32) {
  for (var first = 2u * lane; first < POINTS; first += 2u * WG) {
    let a = points[first];
    let b = points[first + 1u];
    points[first] = a + b;
    points[first + 1u] = a - b;
  }
  workgroupBarrier();
}
