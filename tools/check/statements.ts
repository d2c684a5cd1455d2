// Checks statements, and drops the branches that constants rule out.
import { CompileError } from '../syntax/error.ts';
import type { Token } from '../syntax/lexer.ts';
import type * as Syntax from '../syntax/tree.ts';
import type { Checker } from './checker.ts';
import { constant, zeroOf } from './constants.ts';
import { coerce, concrete } from './conversions.ts';
import { checkExpression, throughPointer } from './expressions.ts';
import { checkOperation } from './operations.ts';
import type { Block, Expression, Variable } from './program.ts';
import { BOOL, VOID, type Type } from './types.ts';

/** Where a statement stands. */
interface Context {
  /** The type that the function returns. */
  readonly result: Type;
  /** Whether there is somewhere for each to go. */
  readonly break?: boolean;
  readonly continue?: boolean;
}

export function checkBlock(checker: Checker, block: Syntax.Block, context: Context): Block {
  return block.flatMap((statement) => checkStatement(checker, statement, context));
}

function checkStatement(checker: Checker, syntax: Syntax.Statement, context: Context): Block {
  const check = (expression: Syntax.Expression) => checkExpression(checker, expression);
  const condition = (expression: Syntax.Expression) => coerce(check(expression), BOOL, expression.at);
  const block = (body: Syntax.Block, jumps = {}) => checkBlock(checker, body, { ...context, ...jumps });
  switch (syntax.kind) {
    case 'const':
    case 'let':
    case 'var': {
      const value = checker.declare(syntax);
      if (value.kind !== 'variable') return [];
      const { variable } = value;
      return [{ kind: 'declare', variable, initial: variable.initial ?? constant(value.type, zeroOf(value.type)) }];
    }
    case 'const_assert':
      checker.assert(syntax);
      return [];
    case 'block':
      return block(syntax.body);
    case 'assign':
      return checkAssignment(check(syntax.target), check(syntax.value), syntax.at);
    case 'evaluate':
      return [{ kind: 'evaluate', value: concrete(check(syntax.value), syntax.value.at) }];
    case 'if': {
      const test = condition(syntax.condition);
      const [accept, reject] = [block(syntax.accept), block(syntax.reject)];
      if (test.kind === 'constant') return test.value ? accept : reject;
      return [{ kind: 'if', condition: test, accept, reject }];
    }
    case 'switch': {
      const clauses = syntax.clauses.map(({ selectors, body }) => ({
        selectors: selectors.map((selector) => (selector === 'default' ? selector : checker.numberOf(selector))),
        body: block(body, { break: true }),
      }));
      if (!clauses.some(({ selectors }) => selectors.includes('default'))) {
        throw new CompileError(syntax.selector.at, 'a switch needs a default clause');
      }
      return [{ kind: 'switch', selector: concrete(check(syntax.selector), syntax.selector.at), clauses }];
    }
    case 'loop': {
      const test = syntax.condition ? condition(syntax.condition) : constant(BOOL, 1);
      const body = block(syntax.body, { break: true, continue: true });
      const continuing = block(syntax.continuing, { break: true, continue: false });
      return [{ kind: 'loop', condition: test, body, continuing }];
    }
    case 'return': {
      const value = coerce(syntax.value ? check(syntax.value) : constant(VOID, []), context.result, syntax.at);
      return [{ kind: 'return', value: syntax.value && value }];
    }
    default:
      if (!context[syntax.kind]) throw new CompileError(syntax.at, `there is no loop for this '${syntax.kind}'`);
      return [{ kind: syntax.kind }];
  }
}

function checkAssignment(target: Expression, value: Expression, at: Token): Block {
  if (!isWritable(target)) throw new CompileError(at, 'this cannot be assigned to');
  if (at.text === '=') return [{ kind: 'assign', target, value: coerce(value, target.type, at) }];
  const update = (place: Expression): Block => {
    const combined = checkOperation(at.text.slice(0, -1), [place, value], at);
    return [{ kind: 'assign', target: place, value: coerce(combined, target.type, at) }];
  };
  if (target.kind === 'variable') return update(target);
  // `a[f()] += b` calls f once, so it becomes `let p = &a[f()]; *p = *p + b`.
  const type: Type = { kind: 'pointer', target: target.type };
  const variable: Variable = { name: 'target', type, space: 'value', writable: false };
  return [
    { kind: 'declare', variable, initial: { kind: 'address', type, base: target } },
    ...update(throughPointer({ kind: 'variable', type, variable })),
  ];
}

function isWritable(target: Expression): boolean {
  if (target.kind === 'part' || target.kind === 'index') return isWritable(target.base);
  return target.kind === 'dereference' || (target.kind === 'variable' && target.variable.writable);
}
