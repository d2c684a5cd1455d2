// The conversions that WGSL makes by itself, and the two kinds of expression that fold as they are built.
import { CompileError, type Position } from '../syntax/error.ts';
import { constant, constantsOf, fold, partOfConstant, represent } from './constants.ts';
import type { Constant, Expression } from './program.ts';
import { isScalar, nameOf, numeric, partsOf, sameType, type Numeric, type ScalarName, type Type } from './types.ts';

/** What each abstract type can become. The first is what it becomes when nothing else decides. */
const CONVERSIONS: Partial<Record<ScalarName, readonly ScalarName[]>> = {
  int: ['i32', 'u32', 'float', 'f32'],
  float: ['f32'],
};

export function converts(from: Type, to: Type): boolean {
  if (from.kind === 'array' && to.kind === 'array')
    return from.count === to.count && converts(from.element, to.element);
  if (from.kind !== 'numeric' || to.kind !== 'numeric') return sameType(from, to);
  return from.lanes === to.lanes && (from.scalar === to.scalar || !!CONVERSIONS[from.scalar]?.includes(to.scalar));
}

function concreteType(type: Type): Type {
  if (type.kind === 'array') return { ...type, element: concreteType(type.element) };
  return type.kind === 'numeric' ? numeric(CONVERSIONS[type.scalar]?.[0] ?? type.scalar, type.lanes) : type;
}

/** Gives an expression the type that its context asks for. */
export function coerce(expression: Expression, type: Type, at: Position): Expression {
  if (!converts(expression.type, type)) {
    throw new CompileError(at, `expected ${nameOf(type)}, found ${nameOf(expression.type)}`);
  }
  return expression.kind === 'constant' ? constant(type, coerceConstant(expression.value, type, at)) : expression;
}

export function concrete(expression: Expression, at: Position): Expression {
  return coerce(expression, concreteType(expression.type), at);
}

function coerceConstant(value: Constant, type: Type, at: Position): Constant {
  if (typeof value !== 'number') {
    return partsOf(type).map((part, index) => coerceConstant(value[index], part.type, at));
  }
  if (!isScalar(type)) return value;
  const represented = represent(value, type.scalar);
  const fits = type.scalar === 'f32' ? Number.isFinite(represented) : represented === value;
  if (!fits) throw new CompileError(at, `${value} does not fit in ${type.scalar}`);
  return represented;
}

export function numericTypeOf({ type }: Expression, at: Position): Numeric {
  if (type.kind !== 'numeric') throw new CompileError(at, `expected a scalar or a vector, found ${nameOf(type)}`);
  return type;
}

/** The type that all of `types` convert to. */
export function commonType<Common extends Type>(types: readonly Common[], at: Position): Common {
  const common = types.find((candidate) => types.every((type) => converts(type, candidate)));
  if (!common) throw new CompileError(at, `cannot mix ${[...new Set(types.map(nameOf))].join(' and ')}`);
  return common;
}

/** Converts to `type`, and repeats a scalar in each of its lanes. */
export function broadcast(expression: Expression, type: Numeric, at: Position): Expression {
  if (type.lanes === 1 || !isScalar(expression.type)) return coerce(expression, type, at);
  return construct(type, [coerce(expression, numeric(type.scalar), at)], at);
}

export function construct(type: Type, args: readonly Expression[], at: Position): Expression {
  const values = constantsOf(args);
  if (!values) return { kind: 'construct', type: concreteType(type), args: args.map((arg) => concrete(arg, at)) };
  if (type.kind !== 'numeric') return constant(type, values);
  const lanes = values.length === 1 ? values[0] : values.flat();
  return constant(
    type,
    Array.from({ length: type.lanes }, (_, lane) => partOfConstant(lanes, lane)),
  );
}

export function operation(name: string, type: Type, args: readonly Expression[], at: Position): Expression {
  const value = fold(name, type, args);
  if (value !== undefined) return constant(type, value);
  return { kind: 'operation', name, type: concreteType(type), args: args.map((arg) => concrete(arg, at)) };
}
