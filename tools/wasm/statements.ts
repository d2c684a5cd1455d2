// Translates statements. Every call is inlined, as on a GPU: constants reach into callees, structs never need an
// address, and private variables can be locals.
import type { Block, Constant, Expression, Function, Statement, Variable } from '../check/program.ts';
import type { Builder, Label } from './builder.ts';
import { branchOn, evaluate, locate } from './expressions.ts';
import { load, store, type Place } from './places.ts';
import { int, type Term } from './terms.ts';
import { roundsToPeel, type Loop } from './unroll.ts';
import { asTerm, isLarge, type Value } from './values.ts';
import type { Variables } from './variables.ts';

export interface Scope {
  readonly b: Builder;
  readonly variables: Variables;
  /** The value of each `let` and parameter, and the place of each `var`. */
  readonly names: Map<Variable, Value>;
  /** Whether other threads may be running the dispatch. */
  readonly concurrent: Term;
}

/** Where the statements that leave a block go. */
interface Exits {
  readonly result: Place;
  readonly return: Label;
  readonly break?: Label;
  readonly continue?: Label;
}

export function inline(scope: Scope, callee: Function, args: readonly Value[]): Value {
  const { b, variables, names } = scope;
  for (const [index, parameter] of callee.parameters.entries()) names.set(parameter, args[index]);
  const result = variables.allocate(callee.result);
  b.block((end) => translateBlock(scope, callee.body, { result, return: end }));
  return isLarge(callee.result) ? result : load(b, result);
}

/** Stores the value of an expression, or zero if there is none. */
export function assign(scope: Scope, place: Place, value: Expression | undefined): void {
  const isLargeZero = value?.kind === 'constant' && isLarge(value.type) && isZero(value.value);
  if (!value || isLargeZero) scope.variables.zero(place);
  else store(scope.b, place, evaluate(scope, value));
}

function isZero(value: Constant): boolean {
  return typeof value === 'number' ? Object.is(value, 0) : value.every(isZero);
}

function translateBlock(scope: Scope, block: Block, exits: Exits): void {
  for (const statement of block) if (scope.b.reachable) translateStatement(scope, statement, exits);
}

function translateStatement(scope: Scope, statement: Statement, exits: Exits): void {
  const { b, names } = scope;
  switch (statement.kind) {
    case 'declare': {
      const { variable, initial } = statement;
      if (variable.space === 'value') return void names.set(variable, evaluate(scope, initial));
      const place = scope.variables.allocate(variable.type, variable);
      names.set(variable, place);
      return assign(scope, place, initial);
    }
    case 'assign':
      return assign(scope, locate(scope, statement.target), statement.value);
    case 'evaluate':
      return void evaluate(scope, statement.value);
    case 'if':
      return b.block((end) => {
        b.block((otherwise) => {
          branchOn(scope, statement.condition, false, otherwise);
          translateBlock(scope, statement.accept, exits);
          b.branch(end);
        });
        translateBlock(scope, statement.reject, exits);
      });
    case 'switch':
      return translateSwitch(scope, statement, exits);
    case 'loop':
      return translateLoop(scope, statement, exits);
    case 'return':
      if (statement.value) assign(scope, exits.result, statement.value);
      return b.branch(exits.return);
    default:
      return b.branch(exits[statement.kind]!);
  }
}

/** Each clause follows a block of its own, and the innermost block picks one. Binaryen makes a jump table of it. */
function translateSwitch(scope: Scope, { selector, clauses }: Extract<Statement, { kind: 'switch' }>, exits: Exits) {
  const { b } = scope;
  const value = asTerm(evaluate(scope, selector));
  const pick = (labels: readonly Label[]) => {
    for (const [index, { selectors }] of clauses.entries()) {
      for (const key of selectors) if (key !== 'default') b.branchIf(b.op('i32.eq', value, int(key)), labels[index]);
    }
    b.branch(labels[clauses.findIndex(({ selectors }) => selectors.includes('default'))]);
  };
  b.block((end) => {
    const nest = (labels: readonly Label[]): void => {
      if (labels.length === clauses.length) return pick(labels);
      b.block((label) => nest([...labels, label]));
      translateBlock(scope, clauses[labels.length].body, { ...exits, break: end });
      b.branch(end);
    };
    nest([]);
  });
}

/** The condition is tested ahead of the loop and at its end, which lets V8 lift out what the body always computes. */
function translateLoop(scope: Scope, loop: Loop, exits: Exits): void {
  const { b } = scope;
  b.block((end) => {
    const round = () => {
      b.block((next) => translateBlock(scope, loop.body, { ...exits, break: end, continue: next }));
      translateBlock(scope, loop.continuing, { ...exits, break: end });
    };
    for (let rounds = roundsToPeel(scope, loop); rounds > 0; rounds--) {
      branchOn(scope, loop.condition, false, end);
      round();
    }
    branchOn(scope, loop.condition, false, end);
    if (!b.reachable) return;
    b.loop((start) => {
      round();
      branchOn(scope, loop.condition, true, start);
    });
  });
}
