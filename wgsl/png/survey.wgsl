// Tells from a sample of each slice what repeats in it. A workgroup takes a slice, and looks at spans of 8 pixels.

import constants::WG;
import super::slices::{REPEATS_COLORS, REPEATS_NOTHING, REPEATS_STEPS, left_of, pixels, slices};

const SPAN_QUADS = 2u;
const SPAN_PIXELS = 4u * SPAN_QUADS;
/// One span in so many is sampled, up to `MOST_SAMPLES`.
const SAMPLE_STEP = 16u;
const MOST_SAMPLES = 512u;

/// A slice has detail if this share of its pixels differ from the one to their left.
const DETAIL_SHARE = 0.06;
/// Colours or steps repeat if this share of those sampled had been seen before.
const REPEAT_SHARE = 0.45;

/// What is tallied: the colour of a pixel that differs from the last, and the steps across a span that has any.
const COLOR = 0u;
const STEPS = 1u;

const HASH_BITS = 14u;
const BITMAP_WORDS = (1u << HASH_BITS) / 32u;
const GOLDEN_RATIO = 0x9e3779b1u;

@group(0) @binding(2) var<storage, read_write> repeats: array<u32>;

/// For each kind, a bit for each hash that has been seen.
var<workgroup> bitmaps: array<atomic<u32>, 2u * BITMAP_WORDS>;
var<workgroup> seen: array<atomic<u32>, 2>;
var<workgroup> seen_before: array<atomic<u32>, 2>;

fn hash(value: u32) -> u32 {
  return (value * GOLDEN_RATIO) >> (32u - HASH_BITS);
}

/// Of all who see one hash, exactly one is first, so the sums do not depend on the order.
fn tally(kind: u32, value: u32) {
  let bit = 1u << (hash(value) % 32u);
  let before = atomicOr(&bitmaps[kind * BITMAP_WORDS + hash(value) / 32u], bit);
  atomicAdd(&seen[kind], 1u);
  atomicAdd(&seen_before[kind], u32((before & bit) != 0u));
}

fn is_repeated(kind: u32) -> bool {
  return f32(atomicLoad(&seen_before[kind])) > REPEAT_SHARE * f32(atomicLoad(&seen[kind]));
}

fn sample_span(row: u32, first_column: u32) {
  var pattern = 0u;
  for (var column = first_column; column < first_column + SPAN_QUADS; column++) {
    let index = row * slices.row_quads + column;
    let quad = pixels[index];
    let steps = quad - left_of(quad, index, column);
    for (var pixel = 0u; pixel < 4u; pixel++) {
      pattern = (pattern + steps[pixel]) * GOLDEN_RATIO;
      if steps[pixel] != 0u {
        tally(COLOR, quad[pixel]);
      }
    }
  }
  if pattern != 0u {
    tally(STEPS, pattern);
  }
}

fn what_repeats(samples: u32) -> u32 {
  if f32(atomicLoad(&seen[COLOR])) < DETAIL_SHARE * f32(samples * SPAN_PIXELS) {
    return REPEATS_NOTHING;
  }
  return select(select(REPEATS_NOTHING, REPEATS_STEPS, is_repeated(STEPS)), REPEATS_COLORS, is_repeated(COLOR));
}

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let top = id.x * slices.slice_rows;
  let row_spans = slices.width / SPAN_PIXELS;
  let spans = row_spans * min(slices.slice_rows, slices.height - top);
  let step = max(spans / MOST_SAMPLES, SAMPLE_STEP);
  let samples = spans / step;
  for (var index = lane; index < samples; index += WG) {
    // Evenly spaced samples could all fall in one column.
    let span = index * step + hash(index) % step;
    sample_span(top + span / row_spans, span % row_spans * SPAN_QUADS);
  }
  workgroupBarrier();
  if lane == 0u {
    repeats[id.x] = what_repeats(samples);
  }
}
