// Calls whose callee is a type.
import { CompileError, type Position } from '../syntax/error.ts';
import { constant, zeroOf } from './constants.ts';
import { coerce, commonType, construct, converts, numericTypeOf, operation } from './conversions.ts';
import { checkArity } from './operations.ts';
import type { Expression } from './program.ts';
import { nameOf, numeric, partsOf, type Type } from './types.ts';

export function checkConstructor(type: Type, args: readonly Expression[], at: Position): Expression {
  if (args.length === 0) return constant(type, zeroOf(type));
  if (type.kind !== 'numeric') {
    const parts = partsOf(type);
    checkArity(nameOf(type), parts.length, args, at);
    const values = args.map((arg, index) => coerce(arg, parts[index].type, at));
    return construct(type, values, at);
  }
  const lanes = args.map((arg) => numericTypeOf(arg, at).lanes);
  if (args.length === 1 && lanes[0] === type.lanes) {
    return converts(args[0].type, type) ? coerce(args[0], type, at) : operation('convert', type, args, at);
  }
  const total = lanes.reduce((sum, count) => sum + count);
  if (total !== 1 && total !== type.lanes) throw new CompileError(at, `${nameOf(type)} cannot hold ${total} values`);
  const values = args.map((arg, index) => coerce(arg, numeric(type.scalar, lanes[index]), at));
  return construct(type, values, at);
}

/** The type that `vec2(…)` or `array(…)`, with no template list, takes from its arguments. */
export function inferConstructed(name: string, args: readonly Expression[], at: Position): Type | undefined {
  if (name === 'array') {
    const types = args.map((arg) => arg.type);
    return { kind: 'array', element: commonType(types, at), count: args.length };
  }
  if (!/^vec[234]$/.test(name)) return undefined;
  const scalars = args.map((arg) => numeric(numericTypeOf(arg, at).scalar));
  return numeric(args.length ? commonType(scalars, at).scalar : 'int', Number(name[3]));
}
