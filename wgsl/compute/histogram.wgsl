// Counts samples into bins, and sums their weights. A sample near an edge is compared with it exactly,
// and all sums are integers, so the result is that of a plain loop whatever order the samples come in.
//
// A slot is a bin or one of the counts beside them. In order: below the range, the bins, above it, NaN, bad weights.

import constants::WG;
import package::compute::doubles::{
  SIGN_BIT, double_estimate, double_from_f32, double_from_i32, double_from_u32, double_is_nan, double_magnitude,
  double_rank, double_to_fixed, less_64,
};

const FORMAT_NONE = 0u;
const FORMAT_U32 = 1u;
const FORMAT_I32 = 2u;
const FORMAT_F32 = 3u;
const FORMAT_F64 = 4u;

const F32_INFINITY = 0x7f800000u;
const NAN_RANK = vec2u(0xffffffffu);

const MAX_BINS = 0x400000;
const SLOTS_BESIDE_BINS = 4u;
/// The words of a slot: its count, then the low and the high half of its weight.
const SLOT_WORDS = 3u;
/// How many slots a workgroup counts in its own memory. Any further ones go straight to the result.
const PRIVATE_SLOTS = 1028u;

struct HistogramParams {
  /// The bits of the largest magnitude that a weight may have, as a double.
  max_weight: vec2u,
  /// Weights are summed as multiples of 2 to the power of minus this.
  weight_shift: i32,
  count: u32,
  /// The samples of one workgroup.
  span: u32,
  bins: u32,
  sample_format: u32,
  weight_format: u32,
  /// Near the low end of the range and the bins in a unit of it, for guessing a sample's bin.
  low: f32,
  bins_a_unit: f32,
  /// The most that a guess can be off, in bins.
  margin: f32,
}

@group(0) @binding(0) var<uniform> params: HistogramParams;
@group(0) @binding(1) var<storage, read> samples: array<u32>;
@group(0) @binding(2) var<storage, read> weights: array<u32>;
/// The rank of the least number of the samples' format in each bin, then of the least above the range, then of NaN.
@group(0) @binding(3) var<storage, read> thresholds: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> slots: array<atomic<u32>>;

var<workgroup> private_slots: array<atomic<u32>, PRIVATE_SLOTS * SLOT_WORDS>;

fn widen(bits: u32, format: u32) -> vec2u {
  switch format {
    case FORMAT_U32: { return double_from_u32(bits); }
    case FORMAT_I32: { return double_from_i32(bits); }
    default: { return double_from_f32(bits); }
  }
}

fn load_double(index: u32) -> vec2u {
  return vec2u(samples[2u * index], samples[2u * index + 1u]);
}

/// Finite f32s near the four samples from `first` on. For NaN and what is too large, they are huge.
fn estimates(first: u32) -> vec4f {
  if params.sample_format == FORMAT_F64 {
    var near: vec4f;
    for (var place = 0u; place < 4u; place++) {
      near[place] = double_estimate(load_double(first + place));
    }
    return near;
  }
  let bits = vec4u(samples[first], samples[first + 1u], samples[first + 2u], samples[first + 3u]);
  switch params.sample_format {
    case FORMAT_U32: { return vec4f(bits); }
    case FORMAT_I32: { return vec4f(bitcast<vec4i>(bits)); }
    default: {
      let finite = min(bits & vec4u(~SIGN_BIT), vec4u(F32_INFINITY - 1u));
      return bitcast<vec4f>((bits & vec4u(SIGN_BIT)) | finite);
    }
  }
}

/// An unsigned integer that orders the numbers of one format as they compare, with NaN above all. Numbers of 32 bits
/// have no low half.
fn rank_of(index: u32) -> vec2u {
  if params.sample_format == FORMAT_F64 {
    return select(double_rank(load_double(index)), NAN_RANK, double_is_nan(load_double(index)));
  }
  let bits = samples[index];
  if params.sample_format != FORMAT_F32 {
    return vec2u(0u, select(bits, bits ^ SIGN_BIT, params.sample_format == FORMAT_I32));
  }
  let magnitude = bits & ~SIGN_BIT;
  let high = select(SIGN_BIT + magnitude, SIGN_BIT - magnitude, bits != magnitude);
  return select(vec2u(0u, high), NAN_RANK, magnitude > F32_INFINITY);
}

fn load_weight(index: u32) -> vec2u {
  if params.weight_format == FORMAT_F64 {
    return vec2u(weights[2u * index], weights[2u * index + 1u]);
  }
  return widen(weights[index], params.weight_format);
}

/// The number of thresholds at or below `rank`. The bin that was guessed is nearly always right.
fn search(rank: vec2u, guess: u32) -> u32 {
  var least = guess + 1u;
  var most = least;
  if less_64(rank, thresholds[guess]) {
    least = 0u;
    most = guess;
  } else if !less_64(rank, thresholds[guess + 1u]) {
    least = guess + 2u;
    most = params.bins + 2u;
  }
  while least < most {
    let middle = (least + most) / 2u;
    if less_64(rank, thresholds[middle]) {
      most = middle;
    } else {
      least = middle + 1u;
    }
  }
  return least;
}

/// Adds to a word of a slot, in the workgroup's own memory or in the result, and gives what the word held.
fn add_to_word(word: u32, amount: u32, privately: bool) -> u32 {
  if privately {
    return atomicAdd(&private_slots[word], amount);
  }
  return atomicAdd(&slots[word], amount);
}

/// Each addition carries its own overflow of the low half, so the halves end up right in any order.
fn add_to_slot(slot: u32, count: u32, weight: vec2u, privately: bool) {
  let word = slot * SLOT_WORDS;
  _ = add_to_word(word, count, privately);
  if (weight.x | weight.y) != 0u {
    let low = add_to_word(word + 1u, weight.x, privately) + weight.x;
    _ = add_to_word(word + 2u, weight.y + u32(low < weight.x), privately);
  }
}

fn tally(index: u32, sample_slot: u32) {
  var slot = sample_slot;
  var fixed = vec2u(0u);
  if params.weight_format != FORMAT_NONE {
    let weight = load_weight(index);
    if less_64(params.max_weight, double_magnitude(weight)) {
      slot = params.bins + 3u;
    } else {
      fixed = double_to_fixed(weight, params.weight_shift);
    }
  }
  add_to_slot(slot, 1u, fixed, slot < PRIVATE_SLOTS);
}

/// Counts the four samples from `first` on, or as many as there are before `end`. f32 places all four at once, and only
/// those that it finds near an edge or outside the range are compared exactly.
fn tally_four(first: u32, end: u32) {
  let position = clamp((estimates(first) - params.low) * params.bins_a_unit, vec4f(0.0), vec4f(MAX_BINS));
  let guess = min(vec4u(position), vec4u(params.bins - 1u));
  let is_clear = abs(position - vec4f(vec4i(guess)) - 0.5) < vec4f(0.5 - params.margin);
  let is_plain = params.weight_format == FORMAT_NONE && params.bins < PRIVATE_SLOTS;
  if all(is_clear) && is_plain && first + 4u <= end {
    for (var place = 0u; place < 4u; place++) {
      add_to_slot(guess[place] + 1u, 1u, vec2u(0u), true);
    }
    return;
  }
  for (var place = 0u; place < min(end - first, 4u); place++) {
    var slot = guess[place] + 1u;
    if !is_clear[place] {
      slot = search(rank_of(first + place), guess[place]);
    }
    tally(first + place, slot);
  }
}

fn publish(slot: u32) {
  let word = slot * SLOT_WORDS;
  let count = atomicLoad(&private_slots[word]);
  if count != 0u {
    let weight = vec2u(atomicLoad(&private_slots[word + 1u]), atomicLoad(&private_slots[word + 2u]));
    add_to_slot(slot, count, weight, false);
  }
}

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let end = min((group.x + 1u) * params.span, params.count);
  for (var first = group.x * params.span + 4u * lane; first < end; first += 4u * WG) {
    tally_four(first, end);
  }
  workgroupBarrier();
  for (var slot = lane; slot < min(params.bins + SLOTS_BESIDE_BINS, PRIVATE_SLOTS); slot += WG) {
    publish(slot);
  }
}
