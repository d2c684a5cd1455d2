// The types of operators and built-in functions.
import { CompileError, type Position } from '../syntax/error.ts';
import { constant } from './constants.ts';
import { broadcast, coerce, commonType, numericTypeOf, operation } from './conversions.ts';
import type { Expression } from './program.ts';
import { BOOL, isScalar, nameOf, numeric, struct, U32, VOID, type Numeric, type ScalarName } from './types.ts';

type Rule = (name: string, args: readonly Expression[], at: Position) => Expression;

const FLOATS: readonly ScalarName[] = ['float', 'f32'];
const INTEGERS: readonly ScalarName[] = ['int', 'i32', 'u32'];
const NUMBERS = [...INTEGERS, ...FLOATS];
const ANY: readonly ScalarName[] = [...NUMBERS, 'bool'];

/** Brings operands to one type whose scalar is among `scalars`. */
function unify(args: readonly Expression[], scalars: readonly ScalarName[], at: Position) {
  const types = args.map((arg) => numericTypeOf(arg, at));
  const lanes = Math.max(...types.map((type) => type.lanes));
  const candidates = types.map((type) => numeric(type.scalar, lanes));
  let type = commonType(candidates, at);
  if (type.scalar === 'int' && scalars === FLOATS) type = numeric('float', lanes);
  if (!scalars.includes(type.scalar)) throw new CompileError(at, `this operation does not take ${nameOf(type)}`);
  return { type, operands: args.map((arg) => broadcast(arg, type, at)) };
}

/** Operands of one type, and a result that follows from that type. */
function uniform(scalars: readonly ScalarName[], result = (type: Numeric) => type): Rule {
  return (name, args, at) => {
    const { type, operands } = unify(args, scalars, at);
    return operation(name, result(type), operands, at);
  };
}

function fixed(parameter: Numeric, result: Numeric): Rule {
  return (name, [arg], at) => operation(name, result, [coerce(arg, parameter, at)], at);
}

const comparison = uniform(ANY, ({ lanes }) => numeric('bool', lanes));
const reduction = (scalars: readonly ScalarName[]) => uniform(scalars, ({ scalar }) => numeric(scalar));

const logical: Rule = (name, args, at) => {
  const [left, right] = args.map((arg) => coerce(arg, BOOL, at));
  if (left.kind !== 'constant') return operation(name, BOOL, [left, right], at);
  return left.value === Number(name === '&&') ? right : left;
};

const shift: Rule = (name, [value, amount], at) => {
  const { type } = unify([value], INTEGERS, at);
  return operation(name, type, [value, coerce(amount, numeric('u32', type.lanes), at)], at);
};

const select: Rule = (name, [reject, accept, condition], at) => {
  const { type, operands } = unify([reject, accept], ANY, at);
  const mask = coerce(condition, numeric('bool', isScalar(condition.type) ? 1 : type.lanes), at);
  return operation(name, type, [...operands, mask], at);
};

/** Its last two operands are a bit offset and a bit count. */
const bitField: Rule = (name, args, at) => {
  const { type, operands } = unify(args.slice(0, -2), INTEGERS, at);
  return operation(name, type, [...operands, ...args.slice(-2).map((arg) => coerce(arg, U32, at))], at);
};

const ldexp: Rule = (name, [fraction, exponent], at) => {
  const { type, operands } = unify([fraction], FLOATS, at);
  return operation(name, type, [...operands, coerce(exponent, numeric('i32', type.lanes), at)], at);
};

function targetOf({ type }: Expression, at: Position) {
  if (type.kind !== 'pointer') throw new CompileError(at, `expected a pointer, found ${nameOf(type)}`);
  return type.target;
}

const atomic: Rule = (name, [pointer, ...operands], at) => {
  const target = targetOf(pointer, at);
  if (target.kind !== 'atomic') throw new CompileError(at, `expected an atomic, found ${nameOf(target)}`);
  const exchange = struct(`__atomic_compare_exchange_result_${target.value.scalar}`, [
    { name: 'old_value', type: target.value },
    { name: 'exchanged', type: BOOL },
  ]);
  const result = name === 'atomicStore' ? VOID : name === 'atomicCompareExchangeWeak' ? exchange : target.value;
  return operation(name, result, [pointer, ...operands.map((operand) => coerce(operand, target.value, at))], at);
};

/** With one invocation in a workgroup, this is a plain load. */
const uniformLoad: Rule = (_, [pointer], at) => {
  const type = targetOf(pointer, at);
  return type.kind === 'atomic' ? atomic('atomicLoad', [pointer], at) : { kind: 'dereference', type, base: pointer };
};

const arrayLength: Rule = (name, [pointer], at) => {
  const target = targetOf(pointer, at);
  if (target.kind !== 'array' || target.count) throw new CompileError(at, 'expected an array without a fixed size');
  return operation(name, U32, [pointer], at);
};

const SIGNATURES: readonly (readonly [names: string, arity: number, rule: Rule])[] = [
  ['+ - * / % min max', 2, uniform(NUMBERS)],
  ['& |', 2, uniform([...INTEGERS, 'bool'])],
  ['^', 2, uniform(INTEGERS)],
  ['<< >>', 2, shift],
  ['== != < <= > >=', 2, comparison],
  ['&& ||', 2, logical],
  ['!', 1, uniform(['bool'])],
  ['negate sign', 1, uniform(['int', 'i32', ...FLOATS])],
  ['abs', 1, uniform(NUMBERS)],
  ['clamp', 3, uniform(NUMBERS)],
  ['select', 3, select],
  ['all any', 1, reduction(['bool'])],
  ['~ countOneBits countLeadingZeros countTrailingZeros', 1, uniform(INTEGERS)],
  ['firstLeadingBit firstTrailingBit reverseBits', 1, uniform(INTEGERS)],
  ['extractBits', 3, bitField],
  ['insertBits', 4, bitField],
  ['floor ceil trunc round fract saturate sqrt inverseSqrt normalize degrees radians', 1, uniform(FLOATS)],
  ['sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2', 1, uniform(FLOATS)],
  ['atan2 pow step cross reflect', 2, uniform(FLOATS)],
  ['mix fma smoothstep', 3, uniform(FLOATS)],
  ['ldexp', 2, ldexp],
  ['dot', 2, reduction(NUMBERS)],
  ['length', 1, reduction(FLOATS)],
  ['distance', 2, reduction(FLOATS)],
  ['pack4x8unorm pack4x8snorm', 1, fixed(numeric('f32', 4), U32)],
  ['pack2x16unorm pack2x16snorm', 1, fixed(numeric('f32', 2), U32)],
  ['unpack4x8unorm unpack4x8snorm', 1, fixed(U32, numeric('f32', 4))],
  ['unpack2x16unorm unpack2x16snorm', 1, fixed(U32, numeric('f32', 2))],
  ['pack4xU8 pack4xU8Clamp', 1, fixed(numeric('u32', 4), U32)],
  ['pack4xI8 pack4xI8Clamp', 1, fixed(numeric('i32', 4), U32)],
  ['unpack4xU8', 1, fixed(U32, numeric('u32', 4))],
  ['unpack4xI8', 1, fixed(U32, numeric('i32', 4))],
  ['atomicLoad', 1, atomic],
  ['atomicStore atomicExchange atomicAdd atomicSub atomicMin atomicMax atomicAnd atomicOr atomicXor', 2, atomic],
  ['atomicCompareExchangeWeak', 3, atomic],
  ['arrayLength', 1, arrayLength],
  ['workgroupUniformLoad', 1, uniformLoad],
  ['workgroupBarrier storageBarrier', 0, () => constant(VOID, [])],
];

const OPERATIONS = new Map(
  SIGNATURES.flatMap(([names, arity, rule]) => names.split(' ').map((name) => [name, { arity, rule }] as const)),
);

/** Applies an operator or a built-in function. */
export function checkOperation(name: string, args: readonly Expression[], at: Position): Expression {
  const signature = OPERATIONS.get(name);
  if (!signature) throw new CompileError(at, `'${name}' is not declared, and is not a supported built-in`);
  checkArity(name, signature.arity, args, at);
  return signature.rule(name, args, at);
}

export function checkArity(name: string, arity: number, args: readonly unknown[], at: Position): void {
  if (args.length !== arity) throw new CompileError(at, `${name} takes ${arity} arguments, not ${args.length}`);
}
