// Work of any length for the CPU back end's threads, with results that do not depend on their order.

import constants::WG;

struct Churn {
  rounds: u32,
  /// Workgroup 0 waits until this many others have finished, or its rounds are over.
  company: u32,
}

struct Totals {
  finished: atomic<u32>,
  sum: atomic<u32>,
  least: atomic<i32>,
  greatest: atomic<u32>,
  /// How many had finished when workgroup 0 stopped waiting.
  witnessed: u32,
}

@group(0) @binding(0) var<uniform> churn: Churn;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;
@group(0) @binding(2) var<storage, read_write> totals: Totals;

var<workgroup> history: array<u32, 64>;

@compute @workgroup_size(WG)
fn main(@builtin(workgroup_id) id: vec3u) {
  if churn.company > 0u && id.x == 0u {
    for (var round = 0u; round < churn.rounds && totals.witnessed < churn.company; round++) {
      totals.witnessed = atomicAdd(&totals.finished, 0u);
    }
    return;
  }
  var word = words[id.x];
  for (var round = 0u; round < churn.rounds && churn.company == 0u; round++) {
    word = word * 1664525u + 1013904223u + history[word >> 26u];
    history[round % 64u] = word;
  }
  words[id.x] = word;
  atomicAdd(&totals.sum, word);
  atomicMin(&totals.least, i32(word));
  atomicMax(&totals.greatest, word);
  atomicAdd(&totals.finished, 1u);
}
