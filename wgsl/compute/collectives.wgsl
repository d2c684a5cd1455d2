// Operations on one integer from each invocation of a workgroup. Integer arithmetic wraps and is associative, so the
// subgroup and the plain forms give the same bits. At WG = 1 each comes down to a store and a load.
//
// Every invocation must make the same call, in uniform control flow, with its local_invocation_index as `lane`.
// Reductions and broadcasts give a uniform value, on which the caller may branch around barriers.

import constants::WG;

/// The result of a prefix sum or product.
struct Prefix {
  /// Over the lanes before this one.
  before: u32,
  /// Over all lanes.
  total: u32,
}

/// A bit for each lane: lanes 0 to 127 in `low`, the rest in `high`, 32 a word from the least significant bit.
struct Ballot {
  low: vec4u,
  high: vec4u,
}

fn workgroup_sum(value: u32, lane: u32) -> u32 {
  return collective_reduce(COLLECTIVE_SUM, value, lane);
}

fn workgroup_product(value: u32, lane: u32) -> u32 {
  return collective_reduce(COLLECTIVE_PRODUCT, value, lane);
}

fn workgroup_min(value: u32, lane: u32) -> u32 {
  return collective_reduce(COLLECTIVE_MIN, value, lane);
}

fn workgroup_max(value: u32, lane: u32) -> u32 {
  return ~workgroup_min(~value, lane);
}

fn workgroup_min_i32(value: i32, lane: u32) -> i32 {
  return bitcast<i32>(workgroup_min(bitcast<u32>(value) ^ COLLECTIVE_SIGN, lane) ^ COLLECTIVE_SIGN);
}

fn workgroup_max_i32(value: i32, lane: u32) -> i32 {
  return ~workgroup_min_i32(~value, lane);
}

fn workgroup_or(value: u32, lane: u32) -> u32 {
  return collective_reduce(COLLECTIVE_OR, value, lane);
}

fn workgroup_and(value: u32, lane: u32) -> u32 {
  return ~workgroup_or(~value, lane);
}

fn workgroup_xor(value: u32, lane: u32) -> u32 {
  return collective_reduce(COLLECTIVE_XOR, value, lane);
}

fn workgroup_any(predicate: bool, lane: u32) -> bool {
  return workgroup_or(u32(predicate), lane) != 0u;
}

fn workgroup_all(predicate: bool, lane: u32) -> bool {
  return !workgroup_any(!predicate, lane);
}

fn workgroup_prefix_sum(value: u32, lane: u32) -> Prefix {
  return collective_scan(COLLECTIVE_SUM, value, lane);
}

fn workgroup_prefix_product(value: u32, lane: u32) -> Prefix {
  return collective_scan(COLLECTIVE_PRODUCT, value, lane);
}

fn workgroup_ballot(predicate: bool, lane: u32) -> Ballot {
  for (var word = lane; word < COLLECTIVE_VOTE_WORDS; word += WG) {
    atomicStore(&collective_votes[word], 0u);
  }
  workgroupBarrier();
  collective_vote(predicate, lane);
  workgroupBarrier();
  let ballot = Ballot(collective_votes_from(0u), collective_votes_from(4u));
  workgroupBarrier();
  return ballot;
}

// Moves between lanes cross subgroups, so they go through workgroup memory on every device.

/// The value of the lane `source`, which is the same for all lanes and below WG.
fn workgroup_broadcast(value: u32, source: u32, lane: u32) -> u32 {
  if lane == source {
    collective_result = value;
  }
  return workgroupUniformLoad(&collective_result);
}

/// The value of the lane `source`, which may differ between lanes. A lane whose source does not exist keeps its own.
fn workgroup_shuffle(value: u32, source: u32, lane: u32) -> u32 {
  collective_lanes[lane] = value;
  workgroupBarrier();
  let shuffled = collective_lanes[select(lane, source, source < WG)];
  workgroupBarrier();
  return shuffled;
}

fn workgroup_shuffle_xor(value: u32, mask: u32, lane: u32) -> u32 {
  return workgroup_shuffle(value, lane ^ mask, lane);
}

/// The value of the lane `delta` below this one.
fn workgroup_shuffle_up(value: u32, delta: u32, lane: u32) -> u32 {
  return workgroup_shuffle(value, lane - delta, lane);
}

/// The value of the lane `delta` above this one.
fn workgroup_shuffle_down(value: u32, delta: u32, lane: u32) -> u32 {
  return workgroup_shuffle(value, lane + delta, lane);
}

// What both forms share. `operation` is a constant at every call, so its switches fold away.

const COLLECTIVE_SUM = 0u;
const COLLECTIVE_PRODUCT = 1u;
const COLLECTIVE_MIN = 2u;
const COLLECTIVE_OR = 3u;
const COLLECTIVE_XOR = 4u;

/// Flipping this bit maps the order of i32 onto that of u32.
const COLLECTIVE_SIGN = 0x80000000u;
const COLLECTIVE_VOTE_WORDS = 8u;

var<workgroup> collective_lanes: array<u32, WG>;
var<workgroup> collective_result: u32;
var<workgroup> collective_votes: array<atomic<u32>, COLLECTIVE_VOTE_WORDS>;

fn collective_combine(operation: u32, a: u32, b: u32) -> u32 {
  switch operation {
    case COLLECTIVE_SUM: { return a + b; }
    case COLLECTIVE_PRODUCT: { return a * b; }
    case COLLECTIVE_MIN: { return min(a, b); }
    case COLLECTIVE_OR: { return a | b; }
    default: { return a ^ b; }
  }
}

/// The sum or product of no values.
fn collective_empty(operation: u32) -> u32 {
  return u32(operation == COLLECTIVE_PRODUCT);
}

fn collective_votes_from(word: u32) -> vec4u {
  return vec4u(
    atomicLoad(&collective_votes[word]),
    atomicLoad(&collective_votes[word + 1u]),
    atomicLoad(&collective_votes[word + 2u]),
    atomicLoad(&collective_votes[word + 3u]),
  );
}

// The plain form: log2(WG) rounds through workgroup memory.

@if(!subgroups)
fn collective_reduce(operation: u32, value: u32, lane: u32) -> u32 {
  var reduced = value;
  for (var half = WG / 2u; half > 0u; half /= 2u) {
    if lane >= half && lane < 2u * half {
      collective_lanes[lane] = reduced;
    }
    workgroupBarrier();
    if lane < half {
      reduced = collective_combine(operation, reduced, collective_lanes[lane + half]);
    }
  }
  return workgroup_broadcast(reduced, 0u, lane);
}

/// Hillis and Steele's scan: after each round, a lane covers twice as many of the lanes before it.
@if(!subgroups)
fn collective_scan(operation: u32, value: u32, lane: u32) -> Prefix {
  if WG == 1u {
    return Prefix(collective_empty(operation), value);
  }
  var through = value;
  for (var reach = 1u; reach < WG; reach *= 2u) {
    let earlier = workgroup_shuffle_up(through, reach, lane);
    if lane >= reach {
      through = collective_combine(operation, earlier, through);
    }
  }
  let before = select(workgroup_shuffle_up(through, 1u, lane), collective_empty(operation), lane == 0u);
  return Prefix(before, workgroup_broadcast(through, WG - 1u, lane));
}

@if(!subgroups)
fn collective_vote(predicate: bool, lane: u32) {
  atomicOr(&collective_votes[lane / 32u], u32(predicate) << (lane % 32u));
}

// The subgroup form: each subgroup leaves one value in workgroup memory. It takes a subgroup to be a run of
// consecutive lanes; the back end checks that, and uses the plain form on a device where it is not so.

@if(subgroups)
fn collective_subgroup_reduce(operation: u32, value: u32) -> u32 {
  switch operation {
    case COLLECTIVE_SUM: { return subgroupAdd(value); }
    case COLLECTIVE_PRODUCT: { return subgroupMul(value); }
    case COLLECTIVE_MIN: { return subgroupMin(value); }
    case COLLECTIVE_OR: { return subgroupOr(value); }
    default: { return subgroupXor(value); }
  }
}

/// The base 2 logarithm of the lanes in a subgroup, which are fewer than the hardware's when WG is.
@if(subgroups)
fn collective_subgroup_shift() -> u32 {
  return firstTrailingBit(subgroupAdd(1u));
}

/// Leaves the reduction of each subgroup in `collective_lanes`, at the subgroup's index.
@if(subgroups)
fn collective_share(operation: u32, value: u32, lane: u32, shift: u32) {
  let reduced = collective_subgroup_reduce(operation, value);
  if subgroupElect() {
    collective_lanes[lane >> shift] = reduced;
  }
  workgroupBarrier();
}

@if(subgroups)
fn collective_reduce(operation: u32, value: u32, lane: u32) -> u32 {
  let shift = collective_subgroup_shift();
  collective_share(operation, value, lane, shift);
  var reduced = collective_lanes[0];
  for (var subgroup = 1u; subgroup < (WG >> shift); subgroup++) {
    reduced = collective_combine(operation, reduced, collective_lanes[subgroup]);
  }
  return workgroup_broadcast(reduced, 0u, lane);
}

@if(subgroups)
fn collective_scan(operation: u32, value: u32, lane: u32) -> Prefix {
  let shift = collective_subgroup_shift();
  var before: u32;
  if operation == COLLECTIVE_SUM {
    before = subgroupExclusiveAdd(value);
  } else {
    before = subgroupExclusiveMul(value);
  }
  collective_share(operation, value, lane, shift);
  var total = collective_empty(operation);
  for (var subgroup = 0u; subgroup < (WG >> shift); subgroup++) {
    before = select(before, collective_combine(operation, total, before), subgroup == (lane >> shift));
    total = collective_combine(operation, total, collective_lanes[subgroup]);
  }
  workgroupBarrier();
  return Prefix(before, total);
}

@if(subgroups)
fn collective_vote(predicate: bool, lane: u32) {
  let votes = subgroupBallot(predicate);
  let lanes = 1u << collective_subgroup_shift();
  if subgroupElect() {
    for (var word = 0u; word * 32u < lanes; word++) {
      atomicOr(&collective_votes[lane / 32u + word], votes[word] << (lane % 32u));
    }
  }
}
