// Where variables live, and the instructions that read and write them. Every function is inlined, so a pointer is a
// place that is known at compile time.
import type { Variable } from '../check/program.ts';
import { numeric, partsOf, sizeOf, type Type } from '../check/types.ts';
import type { Builder, Register } from './builder.ts';
import { replace } from './lanes.ts';
import { fuseStores } from './quads.ts';
import { float, int, vectorOfBits, type Term } from './terms.ts';
import { asPlace, asTerm, isParts, isVector, laneOf, maskOf, termType, type Value } from './values.ts';

export interface Address {
  readonly kind: 'address';
  readonly type: Type;
  readonly base: Term;
  readonly offset: number;
  /** `shared` memory can be written by other threads, and `own` only by this one. */
  readonly access: 'constant' | 'own' | 'shared';
  /** The last index of the array that takes up the rest of this buffer. */
  readonly lastIndex?: Term;
  /** The array, if any, that has room here for a power of two of elements. */
  readonly padded?: Type;
}

/** A variable, or part of one, that is kept in locals. */
export type InLocals = { readonly type: Type; readonly owner?: Variable } & (
  | { readonly kind: 'register'; readonly register: Register }
  | { readonly kind: 'lane'; readonly register: Register; readonly lane: number }
  | { readonly kind: 'parts'; readonly parts: readonly Place[] }
);

export type Place = Address | InLocals;

/** Above this size, calling the engine's own fill or copy is quicker than a row of stores. */
const MAX_UNROLLED_BYTES = 256;

export function inLocals(b: Builder, type: Type, owner?: Variable): InLocals {
  const held = termType(type);
  if (held) return { kind: 'register', type, owner, register: b.register(held) };
  return { kind: 'parts', type, owner, parts: partsOf(type).map((part) => inLocals(b, part.type, owner)) };
}

export function partOfPlace(place: Place, index: number): Place {
  if (place.kind === 'parts') return place.parts[index];
  const { type, offset } = partsOf(place.type)[index];
  if (place.kind === 'address') return { ...place, type, offset: place.offset + offset };
  return { ...place, kind: 'lane', type, lane: index };
}

/** Reads a value that is not large. */
export function load(b: Builder, place: Place): Value {
  const { type } = place;
  const scalar = type.kind === 'numeric' ? type.scalar : 'u32';
  if (place.kind === 'register') return b.get(place.register);
  if (place.kind === 'lane') return laneOf(b, b.get(place.register), place.lane, scalar);
  const held = termType(type);
  if (!held || place.kind === 'parts') return partsOf(type).map((_, index) => load(b, partOfPlace(place, index)));
  const instruction = isVector(type) && type.lanes === 2 ? 'v128.load64_splat' : `${held}.load`;
  const term = b.define(`${instruction} offset=${place.offset}`, [place.base], {
    source:
      place.access === 'constant' && isVector(type) && scalar !== 'bool' ? { ...place, lanes: type.lanes } : undefined,
  });
  if (!isVector(type)) return term;
  if (scalar === 'bool') return b.op('i32x4.neg', term);
  // The padding of a vec3f could read as a subnormal number, on which arithmetic is very slow.
  return scalar === 'f32' && type.lanes === 3 ? replace(b, term, 3, float(0)) : term;
}

export function store(b: Builder, place: Place, value: Value): void {
  if (isParts(value)) {
    for (const [index, part] of value.entries()) store(b, partOfPlace(place, index), part);
  } else if (place.kind === 'address') {
    if (termType(place.type)) storeTerm(b, place, asTerm(value));
    else copy(b, place, asAddress(asPlace(value)));
  } else if (place.kind === 'register') {
    b.set(place.register, asTerm(value));
  } else if (place.kind === 'lane') {
    const isBool = place.type.kind === 'numeric' && place.type.scalar === 'bool';
    const lane = isBool ? maskOf(b, asTerm(value)) : asTerm(value);
    b.set(place.register, replace(b, b.get(place.register), place.lane, lane));
  }
}

function storeTerm(b: Builder, { type, base, offset }: Address, value: Term): void {
  const term = isVector(type) && type.scalar === 'bool' ? b.op('i32x4.neg', value) : value;
  if (isVector(type) && type.lanes < 4) {
    b.effect(`v128.store64_lane offset=${offset} 0`, base, term);
    if (type.lanes === 3) b.effect(`v128.store32_lane offset=${offset + 8} 2`, base, term);
  } else {
    b.effect(`${term.type}.store offset=${offset}`, base, term);
    if (base.wordIndex) fuseStores(b);
  }
}

export function asAddress(place: Place): Address {
  if (place.kind !== 'address') throw new TypeError('Expected a place in memory');
  return place;
}

export function addressOf(b: Builder, { base, offset }: Address): Term {
  return b.op('i32.add', base, int(offset));
}

export function copy(b: Builder, to: Address, from: Address): void {
  const bytes = sizeOf(to.type);
  if (bytes > MAX_UNROLLED_BYTES) b.effect('memory.copy', addressOf(b, to), addressOf(b, from), int(bytes));
  else
    for (const { type, offset } of piecesOf(bytes))
      store(b, shifted(to, type, offset), load(b, shifted(from, type, offset)));
}

export function clear(b: Builder, address: Address): void {
  const bytes = sizeOf(address.type);
  if (bytes > MAX_UNROLLED_BYTES) return b.effect('memory.fill', addressOf(b, address), int(0), int(bytes));
  for (const { type, offset } of piecesOf(bytes)) {
    store(b, shifted(address, type, offset), isVector(type) ? vectorOfBits([0, 0, 0, 0]) : int(0));
  }
}

/** Covers some bytes with as few vectors and words as it can. */
function* piecesOf(bytes: number): Iterable<{ type: Type; offset: number }> {
  for (let offset = 0; offset < bytes;) {
    const type = numeric('u32', bytes - offset < 16 ? 1 : 4);
    yield { type, offset };
    offset += sizeOf(type);
  }
}

export function shifted(address: Address, type: Type, offset: number): Address {
  return { ...address, type, offset: address.offset + offset };
}
