// Arithmetic at compile time. Abstract integers are doubles, so they are exact to 53 bits and not WGSL's 64.
import type { Constant, Expression } from './program.ts';
import { isFloat, isScalar, partsOf, type ScalarName, type Type } from './types.ts';

type Fold = (...operands: number[]) => number | boolean;

const bitwise = (operate: (a: bigint, b: bigint) => bigint) => (a: number, b: number) =>
  Number(operate(BigInt(a), BigInt(b)));
const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);
const MATH_NAMES = [
  ...(['abs', 'acos', 'asin', 'atan', 'atan2', 'ceil', 'cos', 'exp', 'floor', 'log', 'log2'] as const),
  ...(['max', 'min', 'pow', 'sign', 'sin', 'sqrt', 'tan', 'trunc'] as const),
];

/** The operations that work lane by lane. One that is missing here is left for run time. */
const FOLDS: Readonly<Record<string, Fold | undefined>> = {
  ...Object.fromEntries(MATH_NAMES.map((name) => [name, Math[name]])),
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '&': bitwise((a, b) => a & b),
  '|': bitwise((a, b) => a | b),
  '^': bitwise((a, b) => a ^ b),
  '<<': (a, b) => a * 2 ** b,
  '>>': (a, b) => Math.floor(a / 2 ** b),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
  '!': (a) => !a,
  '~': (a) => -a - 1,
  negate: (a) => -a,
  convert: (a) => a,
  select: (reject, accept, condition) => (condition ? accept : reject),
  clamp,
  exp2: (a) => 2 ** a,
  inverseSqrt: (a) => 1 / Math.sqrt(a),
  radians: (a) => (a * Math.PI) / 180,
  degrees: (a) => (a * 180) / Math.PI,
  countOneBits: (a) => (a >>> 0).toString(2).replaceAll('0', '').length,
  countLeadingZeros: Math.clz32,
  countTrailingZeros: (a) => (a ? 31 - Math.clz32(a & -a) : 32),
  firstTrailingBit: (a) => 31 - Math.clz32(a & -a),
  firstLeadingBit: (a) => 31 - Math.clz32(a < 0 ? ~a : a),
};

/** The largest f32 values that fit the integer types, which is where WGSL clamps a conversion. */
export const FLOAT_RANGES = { i32: [-(2 ** 31), 2 ** 31 - 128], u32: [0, 2 ** 32 - 256] } as const;

/** The value of an operation, if all its operands are constants and it is one that folds. */
export function fold(name: string, type: Type, args: readonly Expression[]): Constant | undefined {
  const operands = constantsOf(args);
  let operate = FOLDS[name];
  if (!operands || !operate || type.kind !== 'numeric') return undefined;
  const { scalar } = type;
  const from = args[0].type;
  if (name === '*' && (scalar === 'i32' || scalar === 'u32')) operate = Math.imul;
  if (name === 'convert' && (scalar === 'i32' || scalar === 'u32') && from.kind === 'numeric' && isFloat(from.scalar)) {
    const [low, high] = FLOAT_RANGES[scalar];
    operate = (a) => clamp(a, low, high);
  }
  const lanes = Array.from({ length: type.lanes }, (_, lane) => {
    const values = operands.map((operand) => (typeof operand === 'number' ? operand : Number(operand[lane])));
    return represent(Number(operate(...values)), scalar);
  });
  return type.lanes === 1 ? lanes[0] : lanes;
}

/** The values of some expressions, if all of them are constants. */
export function constantsOf(expressions: readonly Expression[]): Constant[] | undefined {
  const values = expressions.flatMap((expression) => (expression.kind === 'constant' ? [expression.value] : []));
  return values.length === expressions.length ? values : undefined;
}

/** Rounds or wraps a number to what a scalar type can hold. */
export function represent(value: number, scalar: ScalarName): number {
  if (scalar === 'bool') return Number(value !== 0);
  if (scalar === 'i32') return value | 0;
  if (scalar === 'u32') return value >>> 0;
  if (scalar === 'int') return Math.trunc(value) + 0;
  return scalar === 'f32' ? Math.fround(value) : value;
}

export function partOfConstant(value: Constant, index: number): Constant {
  return typeof value === 'number' ? value : value[index];
}

export function zeroOf(type: Type): Constant {
  return isScalar(type) || type.kind === 'atomic' ? 0 : partsOf(type).map((part) => zeroOf(part.type));
}

export function constant(type: Type, value: Constant): Expression {
  return { kind: 'constant', type, value };
}
