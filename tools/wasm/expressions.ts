// Translates expressions.
import type { Expression } from '../check/program.ts';
import { isScalar, partsOf, type Numeric, type Type } from '../check/types.ts';
import { atomic } from './atomics.ts';
import type { Label } from './builder.ts';
import { extract, gather } from './lanes.ts';
import { mathFunction } from './math.ts';
import { operate } from './operations.ts';
import { pack, unpack } from './packing.ts';
import { asAddress, partOfPlace, type Place } from './places.ts';
import { fuseLoads } from './quads.ts';
import { inline, type Scope } from './statements.ts';
import { int, type Term } from './terms.ts';
import {
  asPlace,
  asTerm,
  fromConstant,
  fromLanes,
  isLarge,
  isParts,
  laneOf,
  lanesOf,
  repeat,
  type Value,
} from './values.ts';

type Operation = Extract<Expression, { kind: 'operation' }>;

export function evaluate(scope: Scope, expression: Expression): Value {
  const { b, variables } = scope;
  const { type } = expression;
  switch (expression.kind) {
    case 'constant':
      return isLarge(type) ? variables.frame.table(expression.value, type) : fromConstant(b, expression.value, type);
    case 'address':
      return locate(scope, expression.base);
    case 'swizzle': {
      const lanes = evaluateLanes(scope, [expression.base]);
      const picked = expression.lanes.map((lane) => lanes[lane]);
      return fromLanes(b, picked, asNumeric(type));
    }
    case 'construct':
      return construct(scope, type, expression.args);
    case 'operation':
      return evaluateOperation(scope, expression);
    case 'call':
      return inline(scope, expression.callee, evaluateAll(scope, expression.args));
    default: {
      const found = access(scope, expression);
      return 'place' in found ? variables.read(found.place) : found.value;
    }
  }
}

function evaluateAll(scope: Scope, expressions: readonly Expression[]): Value[] {
  return expressions.map((expression) => evaluate(scope, expression));
}

/** The scalars of some scalars and vectors, in one list. */
function evaluateLanes(scope: Scope, expressions: readonly Expression[]): Term[] {
  return expressions.flatMap((each) => lanesOf(scope.b, asTerm(evaluate(scope, each)), asNumeric(each.type)));
}

/** The place that an expression refers to. */
export function locate(scope: Scope, expression: Expression): Place {
  const found = access(scope, expression);
  return 'place' in found ? found.place : scope.variables.spill(found.value, expression.type);
}

/** Follows members and indices without reading more than the part that they end at. */
function access(scope: Scope, expression: Expression): { place: Place } | { value: Value } {
  const { b, variables } = scope;
  const holding = (value: Value) => (isLarge(expression.type) ? { place: asPlace(value) } : { value });
  const partOf = (value: Value, index: number) =>
    isParts(value) ? value[index] : laneOf(b, asTerm(value), index, asNumeric(expression.type).scalar);
  switch (expression.kind) {
    case 'variable': {
      const value = scope.names.get(expression.variable)!;
      return expression.variable.space === 'value' ? holding(value) : { place: asPlace(value) };
    }
    case 'dereference':
      return { place: asPlace(evaluate(scope, expression.base)) };
    case 'part': {
      const base = access(scope, expression.base);
      if ('place' in base) return { place: partOfPlace(base.place, expression.index) };
      return { value: partOf(base.value, expression.index) };
    }
    case 'index': {
      const whole = expression.base;
      const base =
        whole.kind === 'constant' ? { place: variables.frame.table(whole.value, whole.type) } : access(scope, whole);
      const index = asTerm(evaluate(scope, expression.index));
      if ('value' in base && index.bits && index.limit < partsOf(whole.type).length)
        return { value: partOf(base.value, index.limit) };
      const place = 'place' in base ? base.place : variables.spill(base.value, whole.type);
      return { place: variables.element(place, index, expression.type) };
    }
    default:
      return holding(evaluate(scope, expression));
  }
}

function construct(scope: Scope, type: Type, args: readonly Expression[]): Value {
  const { b, variables } = scope;
  if (type.kind !== 'numeric') {
    const parts = evaluateAll(scope, args);
    return isLarge(type) ? variables.spill(parts, type) : parts;
  }
  const fused = constructFromHalfWords(scope, args);
  if (fused) return fused;
  const lanes = evaluateLanes(scope, args);
  if (lanes.length === 1) return repeat(b, lanes[0], type);
  return (type.scalar !== 'bool' && fuseLoads(b, lanes)) || fromLanes(b, lanes, type);
}

/** `vec4(unpack2x16(a), unpack2x16(b))` and `vec2(pack2x16(a), pack2x16(b))` each do their four lanes at once. */
function constructFromHalfWords(scope: Scope, args: readonly Expression[]): Value | undefined {
  const { b } = scope;
  const [low, high] = args;
  if (args.length !== 2 || low.kind !== 'operation' || high.kind !== 'operation') return undefined;
  if (low.name !== high.name || !low.name.includes('pack2x16')) return undefined;
  const halves = gather(b, evaluateLanes(scope, [...low.args, ...high.args]));
  return (low.name.startsWith('un') ? unpack : pack)(b, low.name, halves);
}

function evaluateOperation(scope: Scope, operation: Operation): Value {
  const { b } = scope;
  const { name, args, type } = operation;
  if (name === '&&' || name === '||') {
    const result = b.register('i32');
    b.block((done) => {
      b.set(result, int(0));
      branchOn(scope, operation, false, done);
      b.set(result, int(1));
    });
    return b.get(result);
  }
  const values = evaluateAll(scope, args);
  if (name === 'arrayLength') return b.op('i32.add', asAddress(asPlace(values[0])).lastIndex!, int(1));
  if (name.startsWith('atomic'))
    return atomic(b, name, asPlace(values[0]), values.slice(1).map(asTerm), scope.concurrent);
  const math = mathFunction(name);
  const terms = values.map(asTerm);
  if (!math) return operate(b, name, terms, asNumeric(args[0].type), asNumeric(type));
  if (!isScalar(type)) return inline(scope, math, terms);
  const vectors = terms.map((term) => gather(b, [term]));
  return extract(b, asTerm(inline(scope, math, vectors)), 0, 'f32');
}

/** Branches to `label` if a condition has the value `when`. `&&` and `||` become branches, and make no bool. */
export function branchOn(scope: Scope, condition: Expression, when: boolean, label: Label): void {
  const { b } = scope;
  if (!b.reachable) return;
  if (condition.kind !== 'operation' || !['!', '&&', '||'].includes(condition.name)) {
    const value = asTerm(evaluate(scope, condition));
    return b.branchIf(when ? value : b.op('i32.eqz', value), label);
  }
  const [left, right] = condition.args;
  if (condition.name === '!') return branchOn(scope, left, !when, label);
  const decisive = condition.name === '||';
  b.block((skip) => {
    branchOn(scope, left, decisive, when === decisive ? label : skip);
    branchOn(scope, right, when, label);
  });
}

function asNumeric(type: Type): Numeric {
  if (type.kind !== 'numeric') throw new TypeError('Expected a scalar or a vector');
  return type;
}
