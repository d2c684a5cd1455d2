// One Stockham stage of a batch of transforms, with a radix of up to POINTS. A line that is no longer takes one stage.
// Stockham stages write to a second buffer, in an order that leaves the last of them sorted.

import constants::WG;
import package::compute::butterflies::{LOG_POINTS, POINTS, points, rotate, transform};
import package::compute::dispatch::group_index;

/// A turn is cut into 2^(2 × LOG_ANGLE_STEPS) angles, which is the longest transform.
const LOG_ANGLE_STEPS = 12u;
const ANGLE_STEPS = 1u << LOG_ANGLE_STEPS;

struct Stage {
  /// All the numbers in the batch, over the radix.
  butterflies: u32,
  log_radix: u32,
  log_length: u32,
  /// The length of the transforms that the earlier stages have made.
  log_done: u32,
  /// Numbers from one of a line to the next: 1 for rows, and the width for columns.
  log_stride: u32,
  /// Multiply the real and imaginary parts. An inverse is a forward transform between two conjugations.
  input_scale: vec2f,
  output_scale: vec2f,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var<storage, read> input: array<vec2f>;
@group(0) @binding(2) var<storage, read_write> output: array<vec2f>;
/// The twiddles of ANGLE_STEPS coarse angles, then of as many fine ones that lie within the first coarse step.
@group(0) @binding(3) var<storage, read> angles: array<vec4f>;

fn low_bits(value: u32, count: u32) -> u32 {
  return value & ((1u << count) - 1u);
}

/// `value` with `count` more bits, which hold `field` and begin at bit `position`.
fn insert_field(value: u32, field: u32, position: u32, count: u32) -> u32 {
  return ((((value >> position) << count) | field) << position) | low_bits(value, position);
}

/// Leg number `leg` of a butterfly, turned by its twiddle.
fn read_leg(butterfly: u32, leg: u32) -> vec2f {
  if butterfly >= stage.butterflies {
    return vec2f(0.0);
  }
  let log_spacing = stage.log_stride + stage.log_length - stage.log_radix;
  let number = input[insert_field(butterfly, leg, log_spacing, stage.log_radix)] * stage.input_scale;
  if stage.log_done == 0u {
    return number;
  }
  let frequency = low_bits(butterfly >> stage.log_stride, stage.log_done);
  let angle = (frequency * leg) << (2u * LOG_ANGLE_STEPS - stage.log_done - stage.log_radix);
  let roughly = rotate(number.xyxy, angles[angle / ANGLE_STEPS]);
  return rotate(roughly, angles[ANGLE_STEPS + angle % ANGLE_STEPS]).xy;
}

fn write_leg(butterfly: u32, leg: u32, number: vec2f) {
  if butterfly < stage.butterflies {
    let index = insert_field(butterfly, leg, stage.log_stride + stage.log_done, stage.log_radix);
    output[index] = number * stage.output_scale;
  }
}

/// Where `transform` leaves a frequency in its line.
fn bit_reversed(leg: u32) -> u32 {
  return (reverseBits(leg) >> 1u) >> (31u - stage.log_radix);
}

@compute @workgroup_size(WG)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  // A line of `points` holds two neighbouring butterflies.
  let first = group_index(id, count) << (LOG_POINTS - stage.log_radix + 1u);
  for (var index = lane; index < POINTS; index += WG) {
    let butterfly = first + 2u * (index >> stage.log_radix);
    let leg = low_bits(index, stage.log_radix);
    points[index] = vec4f(read_leg(butterfly, leg), read_leg(butterfly + 1u, leg));
  }
  transform(stage.log_radix, lane);
  for (var index = lane; index < POINTS; index += WG) {
    let butterfly = first + 2u * (index >> stage.log_radix);
    let leg = low_bits(index, stage.log_radix);
    let pair = points[index - leg + bit_reversed(leg)];
    write_leg(butterfly, leg, pair.xy);
    write_leg(butterfly + 1u, leg, pair.zw);
  }
}
