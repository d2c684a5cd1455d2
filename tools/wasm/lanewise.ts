// WGSL's operators, and those of its built-in functions that work lane by lane, in terms of `Arithmetic`.
import type { Arithmetic } from './arithmetic.ts';
import type { Term } from './terms.ts';

export type Lanewise = (m: Arithmetic, ...operands: Term[]) => Term;

const instruction =
  (name: string): Lanewise =>
  (m, ...operands) =>
    m.op(name, ...operands);

const scalarInstruction =
  (name: string): Lanewise =>
  (m, x) =>
    m.byLane([x], instruction(name));

const firstLeadingBit: Lanewise = (m, x) => {
  const magnitude = m.scalar === 'i32' ? m.op('xor', x, m.shift('shr', x, 31)) : x;
  return m.op('sub', 31, m.op('clz', magnitude));
};

/** Swaps halves, then the halves of each half, down to single bits. */
const reverseBits: Lanewise = (signed, x) => {
  const m = signed.as('u32');
  return [0x0000ffff, 0x00ff00ff, 0x0f0f0f0f, 0x33333333, 0x55555555].reduce((bits, mask, step) => {
    const width = 16 >> step;
    return m.op('or', m.op('and', m.shift('shr', bits, width), mask), m.shift('shl', m.op('and', bits, mask), width));
  }, x);
};

/** The start and the length of a bit field, cut to the 32 bits that there are. */
function fieldOf(m: Arithmetic, offset: Term, count: Term): [start: Term, length: Term] {
  const start = m.extreme('min', offset, 32);
  return [start, m.extreme('min', count, m.op('sub', 32, start))];
}

function lowBits(m: Arithmetic, length: Term): Term {
  return m.select(m.op('sub', m.shift('shl', m.term(1), length), 1), -1, m.compare('eq', length, 32));
}

const extractBits: Lanewise = (m, x, offset, count) => {
  const [start, length] = fieldOf(m.as('u32'), offset, count);
  if (m.scalar === 'u32') return m.op('and', m.shift('shr', x, start), lowBits(m, length));
  const unused = m.op('sub', 32, length);
  return m.select(m.shift('shr', m.shift('shl', x, m.op('sub', unused, start)), unused), 0, m.compare('eq', length, 0));
};

const insertBits: Lanewise = (m, x, bits, offset, count) => {
  const [start, length] = fieldOf(m.as('u32'), offset, count);
  const mask = m.shift('shl', lowBits(m, length), start);
  return m.op('xor', x, m.op('and', m.op('xor', x, m.shift('shl', bits, start)), mask));
};

const smoothstep: Lanewise = (m, low, high, x) => {
  const t = m.clamp(m.op('div', m.op('sub', x, low), m.op('sub', high, low)), 0, 1);
  return m.op('mul', m.op('mul', t, t), m.op('sub', 3, m.op('add', t, t)));
};

export const LANEWISE: Readonly<Record<string, Lanewise | undefined>> = {
  '+': instruction('add'),
  '-': instruction('sub'),
  '*': instruction('mul'),
  '/': (m, x, y) => m.divide('div', x, y),
  '%': (m, x, y) => m.divide('rem', x, y),
  '&': instruction('and'),
  '|': instruction('or'),
  '^': instruction('xor'),
  '~': (m, x) => m.op('xor', x, -1),
  '!': (m, x) => (m.wide ? m.b.op('v128.not', x) : m.op('eqz', x)),
  '<<': (m, x, y) => m.shift('shl', x, y),
  '>>': (m, x, y) => m.shift('shr', x, y),
  '==': (m, x, y) => m.compare('eq', x, y),
  '!=': (m, x, y) => m.compare('ne', x, y),
  '<': (m, x, y) => m.compare('lt', x, y),
  '<=': (m, x, y) => m.compare('le', x, y),
  '>': (m, x, y) => m.compare('gt', x, y),
  '>=': (m, x, y) => m.compare('ge', x, y),
  negate: (m, x) => m.negate(x),
  select: (m, reject, accept, condition) => m.select(reject, accept, condition),
  abs: (m, x) => m.abs(x),
  sign: (m, x) => m.select(m.select(0, 1, m.compare('gt', x, 0)), -1, m.compare('lt', x, 0)),
  min: (m, x, y) => m.extreme('min', x, y),
  max: (m, x, y) => m.extreme('max', x, y),
  clamp: (m, x, low, high) => m.clamp(x, low, high),
  saturate: (m, x) => m.clamp(x, 0, 1),
  floor: (m, x) => m.round('floor', x),
  ceil: (m, x) => m.round('ceil', x),
  trunc: (m, x) => m.round('trunc', x),
  round: (m, x) => m.round('nearest', x),
  fract: (m, x) => m.op('sub', x, m.op('floor', x)),
  sqrt: instruction('sqrt'),
  inverseSqrt: (m, x) => m.op('div', 1, m.op('sqrt', x)),
  degrees: (m, x) => m.op('mul', x, 180 / Math.PI),
  radians: (m, x) => m.op('mul', x, Math.PI / 180),
  step: (m, edge, x) => m.convert(m.compare('le', edge, x), 'bool'),
  smoothstep,
  fma: (m, x, y, z) => m.op('add', m.op('mul', x, y), z),
  mix: (m, x, y, t) => m.op('add', m.op('mul', x, m.op('sub', 1, t)), m.op('mul', y, t)),
  countOneBits: scalarInstruction('popcnt'),
  countLeadingZeros: scalarInstruction('clz'),
  countTrailingZeros: scalarInstruction('ctz'),
  firstLeadingBit: (m, x) => m.byLane([x], firstLeadingBit),
  firstTrailingBit: (m, x) => m.select(m.byLane([x], instruction('ctz')), -1, m.compare('eq', x, 0)),
  reverseBits,
  extractBits,
  insertBits,
};
