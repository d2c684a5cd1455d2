// The syntax tree. Each node keeps a token, `at`, for error messages.
import type { Token } from './lexer.ts';

/** An identifier that is being used, as a value, a type or a function: `x`, `array<u32, 4>`. */
export interface Name {
  readonly kind: 'name';
  readonly at: Token;
  readonly template: readonly Expression[];
  /** What it names, if that is declared inside the function. */
  readonly local?: Local;
}

export interface Call {
  readonly kind: 'call';
  readonly at: Token;
  readonly callee: Name;
  readonly args: readonly Expression[];
}

export type Expression =
  | Name
  | Call
  | { readonly kind: 'literal'; readonly at: Token }
  | { readonly kind: 'unary'; readonly at: Token; readonly operand: Expression }
  | { readonly kind: 'binary'; readonly at: Token; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'index'; readonly at: Token; readonly base: Expression; readonly index: Expression }
  | { readonly kind: 'member'; readonly at: Token; readonly base: Expression };

export interface Attribute {
  readonly name: string;
  readonly args: readonly Expression[];
}

/** A struct member or a function parameter. */
export interface Field {
  readonly kind: 'field';
  readonly at: Token;
  readonly attributes: readonly Attribute[];
  readonly type: Name;
}

export interface Variable {
  readonly kind: 'const' | 'let' | 'var';
  readonly at: Token;
  /** The address space and access mode in `var<storage, read>`. */
  readonly qualifiers: readonly string[];
  readonly type?: Name;
  readonly initial?: Expression;
}

export type Local = Variable | Field;

export interface Assertion {
  readonly kind: 'const_assert';
  readonly at: Token;
  readonly condition: Expression;
}

export type Block = readonly Statement[];

/** `for`, `while` and `loop` are all this. A `for` is wrapped in a block with its first statement. */
export interface Loop {
  readonly kind: 'loop';
  readonly condition?: Expression;
  readonly body: Block;
  readonly continuing: Block;
}

export interface SwitchClause {
  readonly selectors: readonly (Expression | 'default')[];
  readonly body: Block;
}

export type Statement =
  | Variable
  | Assertion
  | Loop
  | { readonly kind: 'block'; readonly body: Block }
  | { readonly kind: 'assign'; readonly at: Token; readonly target: Expression; readonly value: Expression }
  | { readonly kind: 'evaluate'; readonly value: Expression }
  | { readonly kind: 'if'; readonly condition: Expression; readonly accept: Block; readonly reject: Block }
  | { readonly kind: 'switch'; readonly selector: Expression; readonly clauses: readonly SwitchClause[] }
  | { readonly kind: 'break' | 'continue'; readonly at: Token }
  | { readonly kind: 'return'; readonly at: Token; readonly value?: Expression };

export interface Function {
  readonly kind: 'fn';
  readonly at: Token;
  readonly parameters: readonly Field[];
  readonly result?: Name;
  readonly body: Block;
}

export type Definition =
  | Variable
  | Function
  | Assertion
  | { readonly kind: 'struct'; readonly at: Token; readonly members: readonly Field[] }
  | { readonly kind: 'alias'; readonly at: Token; readonly type: Name }
  | { readonly kind: 'directive'; readonly at: Token };

/** What `@if(subgroups)` or `@if(!subgroups)` asks for. Absent on what is always there. */
export interface Conditional {
  readonly subgroups?: boolean;
}

/** A definition at module level. */
export type Declaration = Definition &
  Conditional & {
    readonly attributes: readonly Attribute[];
    /** Its text, without the attributes that the linker deals with: `@if`, `@group` and `@binding`. */
    readonly tokens: readonly Token[];
    /** The names in it that no local explains: other declarations, and what WGSL predeclares. */
    readonly references: readonly Name[];
    /** Each token in it that declares or uses a local. */
    readonly locals: readonly (readonly [Token, Local])[];
  };

/** One imported item. `at` is the name it goes by, and `path` ends in its own name. */
export interface Import extends Conditional {
  readonly at: Token;
  readonly path: readonly string[];
}

export interface Module {
  readonly imports: readonly Import[];
  readonly declarations: readonly Declaration[];
}
