// How WGSL's values are held. A scalar is a term, and a bool is 0 or 1. A vector is the first lanes of one v128 term,
// with all bits of a lane set for true. A struct or a small array is its parts.
import type { Constant } from '../check/program.ts';
import { partOfConstant } from '../check/constants.ts';
import { isScalar, partsOf, sizeOf, type Numeric, type ScalarName, type Type } from '../check/types.ts';
import type { Builder } from './builder.ts';
import { extract, gather, splat } from './lanes.ts';
import type { Place } from './places.ts';
import { float, int, type Term, type WasmType } from './terms.ts';

/** A place stands for a pointer to it, or for a value that is too large for locals and lies there unchanging. */
export type Value = Term | Place | readonly Value[];

const MAX_BYTES_IN_LOCALS = 128;

export function isLarge(type: Type): boolean {
  if (type.kind === 'struct') return type.members.some((member) => isLarge(member.type));
  return type.kind === 'array' && (!type.count || sizeOf(type) > MAX_BYTES_IN_LOCALS);
}

export function isVector(type: Type): type is Numeric & { lanes: 2 | 3 | 4 } {
  return type.kind === 'numeric' && type.lanes > 1;
}

export function laneType(scalar: ScalarName): 'i32' | 'f32' {
  return scalar === 'f32' ? 'f32' : 'i32';
}

/** The type of the one term that holds a value, if one does. */
export function termType(type: Type): WasmType | undefined {
  if (type.kind === 'atomic') return 'i32';
  if (isScalar(type)) return laneType(type.scalar);
  return isVector(type) ? 'v128' : undefined;
}

export function isTerm(value: Value): value is Term {
  return 'text' in value;
}

export function isParts(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

export function asTerm(value: Value): Term {
  if (!isTerm(value)) throw new TypeError('Expected a value that is held in one term');
  return value;
}

export function asPlace(value: Value): Place {
  if (isTerm(value) || isParts(value)) throw new TypeError('Expected a place');
  return value;
}

export function laneOf(b: Builder, vector: Term, lane: number, scalar: ScalarName): Term {
  const term = extract(b, vector, lane, laneType(scalar));
  return scalar === 'bool' ? b.op('i32.and', term, int(1)) : term;
}

/** The scalars of a scalar or vector. */
export function lanesOf(b: Builder, value: Term, { lanes, scalar }: Numeric): Term[] {
  return lanes === 1 ? [value] : Array.from({ length: lanes }, (_, lane) => laneOf(b, value, lane, scalar));
}

export function fromLanes(b: Builder, lanes: readonly Term[], { scalar }: Numeric): Term {
  return gather(b, scalar === 'bool' ? lanes.map((lane) => maskOf(b, lane)) : lanes);
}

/** A scalar in each lane of a value that has the shape of `type`. */
export function repeat(b: Builder, scalar: Term, type: Numeric): Term {
  return type.lanes === 1 ? scalar : splat(b, type.scalar === 'bool' ? maskOf(b, scalar) : scalar);
}

/** All bits set for a true bool. */
export function maskOf(b: Builder, bool: Term): Term {
  return b.op('i32.sub', int(0), bool);
}

export function fromConstant(b: Builder, constant: Constant, type: Type): Value {
  if (typeof constant === 'number') return termType(type) === 'f32' ? float(constant) : int(constant);
  const parts = partsOf(type).map((part, index) => fromConstant(b, partOfConstant(constant, index), part.type));
  return isVector(type) ? fromLanes(b, parts.map(asTerm), type) : parts;
}
