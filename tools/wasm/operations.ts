// Operators and built-in functions on scalars and vectors.
import type { Numeric } from '../check/types.ts';
import { Arithmetic } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { extract, gather, shuffle } from './lanes.ts';
import { LANEWISE } from './lanewise.ts';
import { pack, unpack } from './packing.ts';
import { int, type Term } from './terms.ts';
import { lanesOf, repeat } from './values.ts';

/** @param type That of the first operand. */
export function operate(b: Builder, name: string, args: readonly Term[], type: Numeric, result: Numeric): Term {
  const on = (other: string, ...operands: Term[]) => operate(b, other, operands, type, type);
  const m = new Arithmetic(b, type.scalar, type.lanes > 1);
  const scalars = new Arithmetic(b, type.scalar, false);
  const [x, y] = args;
  switch (name) {
    case 'convert':
      return m.as(result.scalar).convert(x, type.scalar);
    case 'bitcast':
      return m.as(result.scalar).bitcast(x);
    case 'extractBits':
    case 'insertBits':
      return LANEWISE[name]!(m, ...args.slice(0, -2), ...args.slice(-2).map((arg) => repeat(b, arg, type)));
    case 'all':
    case 'any':
      return type.lanes > 1 ? reduceMask(b, name, x, type.lanes) : x;
    case 'dot':
      return lanesOf(b, on('*', x, y), type).reduce((sum, product) => scalars.op('add', sum, product));
    case 'length':
      return type.lanes > 1 ? scalars.op('sqrt', on('dot', x, x)) : m.abs(x);
    case 'distance':
      return on('length', on('-', x, y));
    case 'normalize':
      return on('/', x, repeat(b, on('length', x), type));
    case 'reflect':
      return on('-', x, on('*', y, repeat(b, scalars.op('mul', on('dot', x, y), 2), type)));
    case 'cross': {
      const rotate = (vector: Term) => shuffle(b, vector, vector, [1, 2, 0, 3]);
      return rotate(on('-', on('*', x, rotate(y)), on('*', rotate(x), y)));
    }
    default:
      if (name.startsWith('pack')) return extract(b, pack(b, name, x), 0, 'i32');
      return name.startsWith('unpack') ? unpack(b, name, gather(b, [x])) : LANEWISE[name]!(m, ...args);
  }
}

function reduceMask(b: Builder, name: 'all' | 'any', mask: Term, lanes: number): Term {
  const every = int(2 ** lanes - 1);
  const bits = b.op('i32.and', b.define('i32x4.bitmask', [mask], { limit: 0b1111 }), every);
  return name === 'all' ? b.op('i32.eq', bits, every) : b.op('i32.ne', bits, int(0));
}
