// Parses a file: WESL imports and conditions, and WGSL declarations.
import { Cursor } from './cursor.ts';
import { CompileError } from './error.ts';
import { parseExpression, parseName } from './expressions.ts';
import { tokenize, type Token } from './lexer.ts';
import { parseAssertion, parseBlock, parseVariable } from './statements.ts';
import type { Attribute, Declaration, Definition, Expression, Field, Import, Module } from './tree.ts';

/** Attributes that the linker drops or writes anew. */
const LINKER_ATTRIBUTES = ['if', 'group', 'binding'];
/** Attributes whose arguments are bare words, and name no declaration. */
const WORD_ATTRIBUTES = ['if', 'builtin', 'diagnostic'];

export function parseModule(file: string, source: string): Module {
  const cursor = new Cursor(tokenize(file, source));
  const imports: Import[] = [];
  const declarations: Declaration[] = [];
  while (cursor.token.kind !== 'end') {
    if (cursor.accept(';')) continue;
    const attributes: Attribute[] = [];
    const tokens: Token[] = [];
    while (cursor.text === '@') {
      const start = cursor.index;
      const attribute = parseAttribute(cursor);
      attributes.push(attribute);
      if (!LINKER_ATTRIBUTES.includes(attribute.name)) tokens.push(...cursor.tokens.slice(start, cursor.index));
    }
    const subgroups = conditionOf(attributes.find(({ name }) => name === 'if')?.args[0]);
    if (cursor.accept('import')) {
      imports.push(...parseImport(cursor, []).map((item) => ({ ...item, subgroups })));
      cursor.expect(';');
    } else {
      const start = cursor.index;
      const definition = parseDefinition(cursor);
      tokens.push(...cursor.tokens.slice(start, cursor.index));
      const [references, locals] = [cursor.references.splice(0), cursor.locals.splice(0)];
      declarations.push({ ...definition, subgroups, attributes, tokens, references, locals });
    }
  }
  return { imports, declarations };
}

function conditionOf(condition: Expression | undefined): boolean | undefined {
  if (!condition) return undefined;
  if (condition.kind === 'unary' && condition.at.text === '!') return !conditionOf(condition.operand);
  if (condition.at.text === 'subgroups') return true;
  throw new CompileError(condition.at, 'the only conditions are @if(subgroups) and @if(!subgroups)');
}

function parseImport(cursor: Cursor, prefix: readonly string[]): Import[] {
  if (cursor.accept('{')) return cursor.list('}', () => parseImport(cursor, prefix)).flat();
  const at = cursor.word();
  const path = [...prefix, at.text];
  if (cursor.accept('::')) return parseImport(cursor, path);
  return [{ at: cursor.accept('as') ? cursor.word() : at, path }];
}

function parseAttribute(cursor: Cursor): Attribute {
  cursor.expect('@');
  const name = cursor.word().text;
  const referencesBefore = cursor.references.length;
  const args = cursor.accept('(') ? cursor.list(')', () => parseExpression(cursor)) : [];
  if (WORD_ATTRIBUTES.includes(name)) cursor.references.length = referencesBefore;
  return { name, args };
}

function parseField(cursor: Cursor): Field {
  const attributes: Attribute[] = [];
  while (cursor.text === '@') attributes.push(parseAttribute(cursor));
  const at = cursor.word();
  cursor.expect(':');
  return { kind: 'field', at, attributes, type: parseName(cursor) };
}

function parseDefinition(cursor: Cursor): Definition {
  if (cursor.accept('fn')) return parseFunction(cursor);
  if (cursor.accept('struct')) {
    const at = cursor.word();
    cursor.expect('{');
    return { kind: 'struct', at, members: cursor.list('}', () => parseField(cursor)) };
  }
  const definition = parseSimpleDefinition(cursor);
  cursor.expect(';');
  return definition;
}

function parseSimpleDefinition(cursor: Cursor): Definition {
  const keyword = cursor.text;
  switch (keyword) {
    case 'const':
    case 'var':
      return parseVariable(cursor, keyword);
    case 'const_assert':
      return parseAssertion(cursor);
    case 'alias': {
      cursor.next();
      const at = cursor.word();
      cursor.expect('=');
      return { kind: 'alias', at, type: parseName(cursor) };
    }
    case 'enable':
    case 'requires':
    case 'diagnostic': {
      const at = cursor.next();
      while (cursor.text !== ';') cursor.next();
      return { kind: 'directive', at };
    }
    default:
      return cursor.fail('a declaration');
  }
}

function parseFunction(cursor: Cursor): Definition {
  const at = cursor.word();
  cursor.expect('(');
  const parameters = cursor.list(')', () => parseField(cursor));
  const result = cursor.accept('->') && parseName(cursor);
  return cursor.scoped(() => {
    for (const parameter of parameters) cursor.declare(parameter);
    return { kind: 'fn', at, parameters, result, body: parseBlock(cursor) };
  });
}
