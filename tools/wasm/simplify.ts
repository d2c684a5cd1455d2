// What can be known of integer instructions before they run. Inlining makes many operands constant, and a known
// limit spares an index its clamp.
import { int, U32_MAX, uniformBits, type Term } from './terms.ts';

/** On unsigned operands. */
const FOLDS: Readonly<Record<string, ((a: number, b: number) => number | boolean) | undefined>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: Math.imul,
  div_u: (a, b) => a / b,
  rem_u: (a, b) => a % b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b) => a << b,
  shr_u: (a, b) => a >>> b,
  shr_s: (a, b) => a >> b,
  eqz: (a) => a === 0,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt_u: (a, b) => a < b,
  le_u: (a, b) => a <= b,
  gt_u: (a, b) => a > b,
  ge_u: (a, b) => a >= b,
  lt_s: (a, b) => (a | 0) < (b | 0),
  le_s: (a, b) => (a | 0) <= (b | 0),
  gt_s: (a, b) => (a | 0) > (b | 0),
  ge_s: (a, b) => (a | 0) >= (b | 0),
};

/** The right operand that leaves the left one as it is. */
const IDENTITIES: Readonly<Record<string, number | undefined>> = {
  add: 0,
  sub: 0,
  or: 0,
  xor: 0,
  shl: 0,
  shr_u: 0,
  shr_s: 0,
  mul: 1,
  div_u: 1,
  div_s: 1,
  and: U32_MAX,
};
const COMMUTATIVE = ['add', 'mul', 'and', 'or', 'xor'];

/** A term that already has the instruction's value, if there is one. */
export function simplify(instruction: string, operands: readonly Term[]): Term | undefined {
  const [shape, name] = instruction.split('.');
  if (shape !== 'i32') return undefined;
  if (name === 'eqz' && operands[0].isNonZero) return int(0);
  const [a, b] = operands.map(uniformBits);
  const fold = FOLDS[name];
  if (fold && operands.every(({ bits }) => bits)) return int(Number(fold(a!, b!)));
  if (b !== undefined && b === IDENTITIES[name]) return operands[0];
  if (a !== undefined && a === IDENTITIES[name] && COMMUTATIVE.includes(name)) return operands[1];
  if ((name === 'mul' || name === 'and') && (a === 0 || b === 0)) return int(0);
  if (name === 'eq' && b !== undefined && b > operands[0].limit) return int(0);
  if (name === 'rem_u' && b === 1) return int(0);
  if (name === 'and' && b !== undefined && b === onesUpTo(b) && operands[0].limit <= b) return operands[0];
  return undefined;
}

/** A number that no lane of the instruction's result is above, read as a u32. */
export function limitOf(instruction: string, operands: readonly Term[]): number {
  const [shape, name] = instruction.split('.');
  if (shape.startsWith('f') || /^i(8|16)/.test(shape)) return U32_MAX;
  const [a, b] = operands.map(({ limit }) => limit);
  const known = operands.length > 1 ? uniformBits(operands[1]) : undefined;
  switch (name) {
    case 'add':
      return Math.min(a + b, U32_MAX);
    case 'mul':
      return Math.min(a * b, U32_MAX);
    case 'shl':
      return Math.min(a * 2 ** Math.min(b, 31), U32_MAX);
    case 'shr_u':
      return a >>> (known ?? 0);
    case 'shr_s':
      return a < 2 ** 31 ? a >>> (known ?? 0) : U32_MAX;
    case 'div_u':
      return Math.floor(a / (known ?? 1));
    case 'rem_u':
      return b - 1;
    case 'and':
    case 'min_u':
      return Math.min(a, b);
    case 'or':
    case 'xor':
      return onesUpTo(Math.max(a, b));
    case 'splat':
    case 'extract_lane':
      return a;
    case 'replace_lane':
      return Math.max(a, b);
    case 'clz':
    case 'ctz':
    case 'popcnt':
      return 32;
    default:
      return U32_MAX;
  }
}

/** The least number of the form 2ⁿ − 1 that is not below `value`. */
export function onesUpTo(value: number): number {
  return 2 ** (32 - Math.clz32(value)) - 1;
}
