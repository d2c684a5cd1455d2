// Moves between scalars and the four lanes of a v128. Most such moves undo an earlier one, or add up to a shuffle.
import type { Builder } from './builder.ts';
import { floatOfBits, int, U32_MAX, vectorOfBits, type Term } from './terms.ts';

const LANES = [0, 1, 2, 3];

export function reinterpret(b: Builder, scalar: Term, type: 'i32' | 'f32'): Term {
  if (scalar.type === type) return scalar;
  if (scalar.bits) return (type === 'f32' ? floatOfBits : int)(scalar.bits[0]);
  const origin = originOf(scalar);
  return origin ? extract(b, origin.vector, origin.lane, type) : b.op(`${type}.reinterpret_${scalar.type}`, scalar);
}

export function splat(b: Builder, scalar: Term): Term {
  if (scalar.bits) return vectorOfBits(LANES.map(() => scalar.bits![0]));
  const origin = originOf(scalar);
  if (!origin) return b.op(`${scalar.type}x4.splat`, scalar);
  return shuffle(b, origin.vector, origin.vector, new Array<number>(4).fill(origin.lane));
}

/** The scalar in all lanes of `vector`, if it is known to have only one. */
export function unsplat(b: Builder, vector: Term, type: 'i32' | 'f32'): Term | undefined {
  const lanes = vector.bits ?? (vector.instruction === 'shuffle' ? vector.lanes : undefined);
  const isUniform = vector.instruction?.endsWith('splat') || lanes?.every((lane) => lane === lanes[0]);
  return isUniform ? extract(b, vector, 0, type) : undefined;
}

export function extract(b: Builder, vector: Term, lane: number, type: 'i32' | 'f32'): Term {
  const { instruction = '', operands, lanes = [], bits } = vector;
  if (bits) return reinterpret(b, int(bits[lane]), type);
  if (instruction.endsWith('splat')) return reinterpret(b, operands[0], type);
  if (instruction === 'shuffle') return extract(b, operands[lanes[lane] >> 2], lanes[lane] & 3, type);
  if (instruction === 'replace') {
    return lanes[0] === lane ? reinterpret(b, operands[1], type) : extract(b, operands[0], lane, type);
  }
  const facts = { instruction: 'extract', operands: [vector], lanes: [lane], limit: vector.limit };
  const { source } = vector;
  // Loading the lane again is quicker than moving it out of a vector register.
  if (source && lane < source.lanes)
    return b.define(`${type}.load offset=${source.offset + 4 * lane}`, [source.base], facts);
  return b.define(`${type}x4.extract_lane ${lane}`, [vector], facts);
}

export function replace(b: Builder, vector: Term, lane: number, scalar: Term): Term {
  const facts = { instruction: 'replace', lanes: [lane], limit: Math.max(vector.limit, scalar.limit) };
  return b.define(`${scalar.type}x4.replace_lane ${lane}`, [vector, scalar], facts);
}

/** A vector whose first lanes are `scalars`. The others hold no value in particular. */
export function gather(b: Builder, scalars: readonly Term[]): Term {
  if (scalars.every(({ bits }) => bits))
    return vectorOfBits(LANES.map((lane) => (scalars[lane] ?? scalars[0]).bits![0]));
  const origins = scalars.map(originOf);
  const sources = [...new Set(origins.flatMap((origin) => origin?.vector ?? []))].slice(0, 2);
  const picks = origins.map((origin) =>
    origin && sources.includes(origin.vector) ? 4 * sources.indexOf(origin.vector) + origin.lane : undefined,
  );
  // Free lanes carry on the run of the first lane picked, so that a shift of lanes is one instruction on the CPU.
  const first = picks.findIndex((pick) => pick !== undefined);
  const inRun = (lane: number) => (lane + (first < 0 ? 0 : picks[first]! - first)) & 3;
  if (sources.length < 2 && scalars.some(({ bits }) => bits)) {
    const bits = [0, 0, 0, 0];
    for (const [lane, scalar] of scalars.entries()) {
      if (!scalar.bits) continue;
      bits[inRun(lane)] = scalar.bits[0];
      picks[lane] = 4 * sources.length + inRun(lane);
    }
    sources.push(vectorOfBits(bits));
  }
  const lanes = LANES.map((lane) => picks[lane] ?? inRun(lane));
  let vector = sources.length ? shuffle(b, sources[0], sources[1] ?? sources[0], lanes) : splat(b, scalars[0]);
  for (const [lane, scalar] of scalars.entries()) {
    const isThere = sources.length ? picks[lane] !== undefined : scalar.text === scalars[0].text;
    if (!isThere) vector = replace(b, vector, lane, scalar);
  }
  return vector;
}

/** Picks 32-bit lanes: 0 to 3 are of `low`, and 4 to 7 of `high`. */
export function shuffle(b: Builder, low: Term, high: Term, lanes: readonly number[]): Term {
  if (lanes.every((lane, index) => lane === index)) return low;
  const bytes = lanes.flatMap((lane) => LANES.map((byte) => 4 * lane + byte));
  const facts = { instruction: 'shuffle', lanes, limit: Math.max(low.limit, high.limit) };
  return b.define(`i8x16.shuffle ${bytes.join(' ')}`, [low, high], facts);
}

/** Picks bytes of one vector. Those past the end of `bytes` hold no value in particular. */
export function shuffleBytes(b: Builder, vector: Term, bytes: readonly number[]): Term {
  const all = Array.from({ length: 16 }, (_, index) => bytes[index % bytes.length]);
  return b.define(`i8x16.shuffle ${all.join(' ')}`, [vector, vector], { limit: U32_MAX });
}

/** The vector and lane that a scalar was taken from. */
export function originOf({ instruction, operands, lanes }: Term): { vector: Term; lane: number } | undefined {
  return instruction === 'extract' ? { vector: operands[0], lane: lanes![0] } : undefined;
}
