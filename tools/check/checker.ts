// Works out what declarations mean, each once and only when it is asked for.
import type { Linker } from '../link/linker.ts';
import { CompileError } from '../syntax/error.ts';
import type * as Syntax from '../syntax/tree.ts';
import { coerce, concrete } from './conversions.ts';
import { checkExpression } from './expressions.ts';
import type { Expression, Function, Parameter, Variable } from './program.ts';
import { checkBlock } from './statements.ts';
import { BOOL, F32, I32, isScalar, numeric, struct, U32, VOID, type Numeric, type Type } from './types.ts';

const SCALARS = new Map(Object.entries({ bool: BOOL, i32: I32, u32: U32, f32: F32 }));
const SPACES = ['function', 'private', 'workgroup', 'uniform', 'storage'] as const;

export class Checker {
  private readonly values = new Map<Syntax.Local, Expression>();
  private readonly types = new Map<Syntax.Definition, Type>();
  private readonly functions = new Map<Syntax.Function, Function>();
  private readonly inProgress = new Set<unknown>();

  constructor(private readonly linker: Linker) {}

  valueOf(name: Syntax.Name): Expression {
    if (name.local) return this.values.get(name.local)!;
    const declaration = this.linker.resolve(name);
    if (declaration?.kind === 'const' || declaration?.kind === 'var') return this.declare(declaration, declaration);
    throw new CompileError(name.at, `'${name.at.text}' is ${declaration ? 'not a value' : 'not declared'}`);
  }

  /** The value of a scalar constant expression. */
  numberOf(syntax: Syntax.Expression): number {
    const expression = checkExpression(this, syntax);
    if (expression.kind === 'constant' && typeof expression.value === 'number') return expression.value;
    throw new CompileError(syntax.at, 'expected a scalar that is known at compile time');
  }

  assert({ condition, at }: Syntax.Assertion): void {
    if (!this.numberOf(condition)) throw new CompileError(at, 'the assertion is false');
  }

  /** What the name of a `const`, `let` or `var` stands for. `declaration` is given at module level. */
  declare(syntax: Syntax.Variable, declaration?: Syntax.Declaration): Expression {
    return this.once(this.values, syntax, () => {
      const { kind, at, qualifiers } = syntax;
      const declared = syntax.type && this.typeOf(syntax.type);
      let initial = syntax.initial && checkExpression(this, syntax.initial);
      if (initial && declared) initial = coerce(initial, declared, at);
      if (kind === 'const') return initial!;
      initial &&= concrete(initial, at);
      const space = kind === 'let' ? 'value' : SPACES.find((name) => name === (qualifiers[0] ?? 'function'));
      if (!space || (space === 'function' && declaration)) throw new CompileError(at, 'expected an address space');
      const writable = space === 'storage' ? qualifiers[1] === 'read_write' : space !== 'value' && space !== 'uniform';
      return reference({ name: at.text, type: declared ?? initial!.type, space, writable, declaration, initial });
    });
  }

  functionOf(name: Syntax.Name): Function | undefined {
    const declaration = this.linker.resolve(name);
    return declaration?.kind === 'fn' ? this.checkFunction(declaration) : undefined;
  }

  checkFunction(syntax: Syntax.Function): Function {
    return this.once(this.functions, syntax, () => {
      const parameters = syntax.parameters.map((field) => {
        const builtin = attributeOf(field, 'builtin')?.at.text;
        const type = this.typeOf(field.type);
        const parameter: Parameter = { name: field.at.text, type, space: 'value', writable: false, builtin };
        this.values.set(field, reference(parameter));
        return parameter;
      });
      const result = syntax.result ? this.typeOf(syntax.result) : VOID;
      return { name: syntax.at.text, parameters, result, body: checkBlock(this, syntax.body, { result }) };
    });
  }

  typeOf(syntax: Syntax.Expression): Type {
    const type = syntax.kind === 'name' && this.findType(syntax);
    if (!type) throw new CompileError(syntax.at, `'${syntax.at.text}' is not declared, and is not a supported type`);
    return type;
  }

  findType(name: Syntax.Name): Type | undefined {
    const declaration = this.linker.resolve(name);
    if (declaration) return this.declaredType(declaration);
    const { text } = name.at;
    const [first, second] = name.template;
    const shorthand = /^vec([234])([iuf])$/.exec(text);
    if (shorthand) return numeric(SCALARS.get(`${shorthand[2]}32`)!.scalar, Number(shorthand[1]));
    if (!first) return SCALARS.get(text);
    if (text.startsWith('vec')) return numeric(this.scalarOf(first).scalar, Number(text[3]));
    if (text === 'atomic') return { kind: 'atomic', value: this.scalarOf(first) };
    if (text === 'ptr' && second) return { kind: 'pointer', target: this.typeOf(second) };
    if (text !== 'array') return undefined;
    const count = second && this.numberOf(second);
    if (count < 1) throw new CompileError(second.at, `an array cannot have ${count} elements`);
    return { kind: 'array', element: this.typeOf(first), count };
  }

  declaredType(definition: Syntax.Definition): Type | undefined {
    if (definition.kind === 'alias') return this.once(this.types, definition, () => this.typeOf(definition.type));
    if (definition.kind !== 'struct') return undefined;
    return this.once(this.types, definition, () => {
      const fields = definition.members.map((member) => {
        const [size, alignment] = ['size', 'align']
          .map((name) => attributeOf(member, name))
          .map((argument) => argument && this.numberOf(argument));
        return { name: member.at.text, type: this.typeOf(member.type), size, alignment };
      });
      return struct(definition.at.text, fields);
    });
  }

  private scalarOf(syntax: Syntax.Expression): Numeric {
    const type = this.typeOf(syntax);
    if (!isScalar(type)) throw new CompileError(syntax.at, 'expected a scalar type');
    return type;
  }

  private once<Key extends Syntax.Definition | Syntax.Local, Value>(
    known: Map<Key, Value>,
    key: Key,
    check: () => Value,
  ): Value {
    if (known.has(key)) return known.get(key)!;
    if (this.inProgress.has(key)) throw new CompileError(key.at, `'${key.at.text}' depends on itself`);
    this.inProgress.add(key);
    try {
      const value = check();
      known.set(key, value);
      return value;
    } finally {
      this.inProgress.delete(key);
    }
  }
}

function reference(variable: Variable): Expression {
  return { kind: 'variable', type: variable.type, variable };
}

function attributeOf({ attributes }: Syntax.Field, name: string): Syntax.Expression | undefined {
  return attributes.find((attribute) => attribute.name === name)?.args[0];
}
