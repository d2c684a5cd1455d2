// Operators and built-in functions on whole values.
import { numeric, type Numeric } from '../check/types.ts';
import { Arithmetic } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { extract, gather, shuffle, splat } from './lanes.ts';
import { LANEWISE, type Lanewise } from './lanewise.ts';
import { pack, unpack } from './packing.ts';
import { int, type Term } from './terms.ts';
import { asTerm, fromLanes, isParts, isWide, laneType, lanesOf, maskOf, termsOf, type Value } from './values.ts';

/** @param type That of the first operand. */
export function operate(b: Builder, name: string, args: readonly Value[], type: Numeric, result: Numeric): Value {
  const apply = (lanewise: Lanewise, operands = args) => mapLanes(b, type, operands, lanewise);
  const on = (other: string, ...operands: Value[]) => operate(b, other, operands, type, result);
  const scalars = new Arithmetic(b, type.scalar, false);
  const [x, y] = args;
  switch (name) {
    case 'convert':
      return apply((m, term) => m.as(result.scalar).convert(term, type.scalar));
    case 'bitcast':
      return apply((m, term) => m.as(result.scalar).bitcast(term));
    case 'extractBits':
    case 'insertBits':
      return apply(LANEWISE[name]!, [...args.slice(0, -2), ...args.slice(-2).map((arg) => repeat(b, arg, type))]);
    case 'all':
    case 'any':
      if (isWide(type)) return reduceMask(b, name, asTerm(x), type.lanes);
      return termsOf(x).reduce((p, q) => scalars.op(name === 'all' ? 'and' : 'or', p, q));
    case 'dot':
      return lanesOf(b, on('*', x, y), type).reduce((sum, product) => scalars.op('add', sum, product));
    case 'length':
      return type.lanes === 1 ? on('abs', x) : scalars.op('sqrt', asTerm(on('dot', x, x)));
    case 'distance':
      return on('length', on('-', x, y));
    case 'normalize':
      return on('/', x, repeat(b, on('length', x), type));
    case 'reflect': {
      const along = asTerm(on('dot', x, y));
      return on('-', x, on('*', y, repeat(b, scalars.op('add', along, along), type)));
    }
    case 'cross': {
      const rotate = (vector: Value) => shuffle(b, asTerm(vector), asTerm(vector), [1, 2, 0, 3]);
      return rotate(on('-', on('*', x, rotate(y)), on('*', rotate(x), y)));
    }
    default:
      if (name.startsWith('pack')) return extract(b, pack(b, name, widen(b, x)), 0, 'i32');
      if (name.startsWith('unpack')) return narrow(b, unpack(b, name, widen(b, x)), result);
      return apply(LANEWISE[name]!);
  }
}

/** A scalar or vector in the first lanes of a v128. */
export function widen(b: Builder, value: Value): Term {
  const terms = termsOf(value);
  return terms[0].type === 'v128' ? terms[0] : gather(b, terms);
}

/** The inverse of `widen`. */
export function narrow(b: Builder, vector: Term, type: Numeric): Value {
  if (isWide(type)) return vector;
  const lanes = Array.from({ length: type.lanes }, (_, lane) => extract(b, vector, lane, laneType(type.scalar)));
  return fromLanes(b, lanes, numeric(type.scalar, type.lanes));
}

/** A scalar in each lane of a value that has the shape of `type`. */
export function repeat(b: Builder, scalar: Value, type: Numeric): Value {
  if (!isWide(type)) return type.lanes === 2 ? [scalar, scalar] : scalar;
  return splat(b, type.scalar === 'bool' ? maskOf(b, asTerm(scalar)) : asTerm(scalar));
}

function mapLanes(b: Builder, type: Numeric, args: readonly Value[], lanewise: Lanewise): Value {
  const m = new Arithmetic(b, type.scalar, isWide(type));
  const lane = (index: number) => lanewise(m, ...args.map((arg) => asTerm(isParts(arg) ? arg[index] : arg)));
  return type.lanes === 2 ? [lane(0), lane(1)] : lane(0);
}

function reduceMask(b: Builder, name: 'all' | 'any', mask: Term, lanes: number): Term {
  const every = int(2 ** lanes - 1);
  const bits = b.op('i32.and', { ...b.op('i32x4.bitmask', mask), limit: 15 }, every);
  return name === 'all' ? b.op('i32.eq', bits, every) : b.op('i32.ne', bits, int(0));
}
