// Gives expressions their types, and folds the constant ones.
import { CompileError } from '../syntax/error.ts';
import type { Token } from '../syntax/lexer.ts';
import type * as Syntax from '../syntax/tree.ts';
import type { Checker } from './checker.ts';
import { constant, partOfConstant, represent } from './constants.ts';
import { checkConstructor, inferConstructed } from './constructors.ts';
import { coerce, concrete, construct, converts, numericTypeOf, operation } from './conversions.ts';
import { checkArity, checkOperation } from './operations.ts';
import type { Expression } from './program.ts';
import { BOOL, I32, isScalar, nameOf, numeric, U32, type ScalarName, type Type } from './types.ts';

const SUFFIXES: Readonly<Record<string, ScalarName | undefined>> = { i: 'i32', u: 'u32', f: 'f32' };

export function checkExpression(checker: Checker, syntax: Syntax.Expression): Expression {
  const check = (operand: Syntax.Expression) => checkExpression(checker, operand);
  const { at } = syntax;
  switch (syntax.kind) {
    case 'literal':
      return checkLiteral(at);
    case 'name':
      return checker.valueOf(syntax);
    case 'unary':
      return checkUnary(check(syntax.operand), at);
    case 'binary':
      return checkOperation(at.text, [check(syntax.left), check(syntax.right)], at);
    case 'index':
      return checkIndex(throughPointer(check(syntax.base)), check(syntax.index), at);
    case 'member':
      return checkMember(throughPointer(check(syntax.base)), at);
    default:
      return checkCall(checker, syntax.callee, syntax.args.map(check));
  }
}

function checkLiteral(at: Token): Expression {
  if (at.kind === 'word') return constant(BOOL, Number(at.text === 'true'));
  const isHex = /^0x/i.test(at.text);
  const suffixed = isHex && at.text.endsWith('f') ? undefined : SUFFIXES[at.text.slice(-1)];
  const value = Number(suffixed ? at.text.slice(0, -1) : at.text);
  const abstract = numeric(!isHex && /[.ef]/i.test(at.text) ? 'float' : 'int');
  return coerce(constant(abstract, value), suffixed ? numeric(suffixed) : abstract, at);
}

function checkUnary(operand: Expression, at: Token): Expression {
  if (at.text === '&') return { kind: 'address', type: { kind: 'pointer', target: operand.type }, base: operand };
  if (at.text !== '*') return checkOperation(at.text === '-' ? 'negate' : at.text, [operand], at);
  if (operand.type.kind !== 'pointer') throw new CompileError(at, `${nameOf(operand.type)} is not a pointer`);
  return throughPointer(operand);
}

export function throughPointer(base: Expression): Expression {
  return base.type.kind === 'pointer' ? { kind: 'dereference', type: base.type.target, base } : base;
}

function part(base: Expression, index: number, type: Type): Expression {
  if (base.kind === 'constant') return constant(type, partOfConstant(base.value, index));
  return { kind: 'part', type, base, index };
}

function checkIndex(base: Expression, index: Expression, at: Token): Expression {
  if (!converts(index.type, I32)) coerce(index, U32, at);
  if (index.kind !== 'constant') base = concrete(base, at);
  const { type } = base;
  if (isScalar(type) || (type.kind !== 'array' && type.kind !== 'numeric')) {
    throw new CompileError(at, `${nameOf(type)} cannot be indexed`);
  }
  const [element, count] = type.kind === 'array' ? [type.element, type.count] : [numeric(type.scalar), type.lanes];
  if (index.kind !== 'constant' || !count) return { kind: 'index', type: element, base, index: concrete(index, at) };
  const position = Number(index.value);
  if (position < 0 || position >= count) throw new CompileError(at, `${nameOf(type)} has no index ${position}`);
  return part(base, position, element);
}

function checkMember(base: Expression, at: Token): Expression {
  const { type } = base;
  const missing = () => new CompileError(at, `${nameOf(type)} has no member '${at.text}'`);
  if (type.kind === 'struct') {
    const index = type.members.findIndex(({ name }) => name === at.text);
    if (index < 0) throw missing();
    return part(base, index, type.members[index].type);
  }
  if (type.kind !== 'numeric' || type.lanes === 1) throw missing();
  const letters = /^[xyzw]/.test(at.text) ? 'xyzw' : 'rgba';
  const lanes = Array.from(at.text, (letter) => letters.slice(0, type.lanes).indexOf(letter));
  if (lanes.includes(-1) || lanes.length > 4) throw missing();
  const parts = lanes.map((lane) => part(base, lane, numeric(type.scalar)));
  if (lanes.length === 1) return parts[0];
  const result = numeric(type.scalar, lanes.length);
  return base.kind === 'constant' ? construct(result, parts, at) : { kind: 'swizzle', type: result, base, lanes };
}

function checkCall(checker: Checker, name: Syntax.Name, args: readonly Expression[]): Expression {
  const { at, template } = name;
  if (name.local) throw new CompileError(at, `'${at.text}' is a local here, and cannot be called`);
  const callee = checker.functionOf(name);
  if (callee) {
    checkArity(at.text, callee.parameters.length, args, at);
    const values = args.map((arg, index) => coerce(arg, callee.parameters[index].type, at));
    return { kind: 'call', type: callee.result, callee, args: values };
  }
  if (at.text === 'bitcast' && template.length === 1) return checkBitcast(checker.typeOf(template[0]), args, at);
  const type = (template.length === 0 && inferConstructed(at.text, args, at)) || checker.findType(name);
  return type ? checkConstructor(type, args, at) : checkOperation(at.text, args, at);
}

function checkBitcast(type: Type, args: readonly Expression[], at: Token): Expression {
  checkArity('bitcast', 1, args, at);
  const [value] = args;
  const from = numericTypeOf(value, at);
  if (type.kind !== 'numeric' || type.lanes !== from.lanes) {
    throw new CompileError(at, `cannot bitcast ${nameOf(from)} to ${nameOf(type)}`);
  }
  if (value.kind !== 'constant' || from.lanes > 1) return operation('bitcast', type, args, at);
  const source = from.scalar === 'f32' || from.scalar === 'float' ? Float32Array : Uint32Array;
  const { buffer } = new source([Number(value.value)]);
  return constant(type, represent(new (type.scalar === 'f32' ? Float32Array : Uint32Array)(buffer)[0], type.scalar));
}
