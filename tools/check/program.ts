// The checked program: every name is resolved, every expression has a type, and constants are folded.
import type { Declaration } from '../syntax/tree.ts';
import type { Type } from './types.ts';

/** A scalar (a bool is 0 or 1), or the parts of a vector, array or struct. */
export type Constant = number | readonly Constant[];

export interface Variable {
  readonly name: string;
  readonly type: Type;
  /** A `value` is a `let` or a parameter. */
  readonly space: 'value' | 'function' | 'private' | 'workgroup' | 'uniform' | 'storage';
  readonly writable: boolean;
  /** Of a variable at module level. */
  readonly declaration?: Declaration;
  readonly initial?: Expression;
}

export type Expression = { readonly type: Type } & (
  | { readonly kind: 'constant'; readonly value: Constant }
  | { readonly kind: 'variable'; readonly variable: Variable }
  /** A struct member, or a lane or element at a constant index. */
  | { readonly kind: 'part'; readonly base: Expression; readonly index: number }
  | { readonly kind: 'index'; readonly base: Expression; readonly index: Expression }
  | { readonly kind: 'swizzle'; readonly base: Expression; readonly lanes: readonly number[] }
  | { readonly kind: 'address' | 'dereference'; readonly base: Expression }
  /** A vector from scalars and shorter vectors, or from one scalar for all lanes; an array; a struct. */
  | { readonly kind: 'construct'; readonly args: readonly Expression[] }
  /** An operator, a built-in function, `negate` or `convert`. Scalars that go with vectors are already splatted. */
  | { readonly kind: 'operation'; readonly name: string; readonly args: readonly Expression[] }
  | { readonly kind: 'call'; readonly callee: Function; readonly args: readonly Expression[] }
);

export type Block = readonly Statement[];

export interface SwitchClause {
  readonly selectors: readonly (number | 'default')[];
  readonly body: Block;
}

export type Statement =
  | { readonly kind: 'declare'; readonly variable: Variable; readonly initial: Expression }
  | { readonly kind: 'assign'; readonly target: Expression; readonly value: Expression }
  | { readonly kind: 'evaluate'; readonly value: Expression }
  | { readonly kind: 'if'; readonly condition: Expression; readonly accept: Block; readonly reject: Block }
  | { readonly kind: 'switch'; readonly selector: Expression; readonly clauses: readonly SwitchClause[] }
  | { readonly kind: 'loop'; readonly condition: Expression; readonly body: Block; readonly continuing: Block }
  | { readonly kind: 'break' | 'continue' }
  | { readonly kind: 'return'; readonly value?: Expression };

export interface Parameter extends Variable {
  /** The argument of its `@builtin` attribute. */
  readonly builtin?: string;
}

export interface Function {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly result: Type;
  readonly body: Block;
}
