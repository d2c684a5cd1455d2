// Parses the bodies of functions.
import type { Cursor } from './cursor.ts';
import { parseExpression, parseName, parseUnary } from './expressions.ts';
import type { Assertion, Block, Expression, Statement, SwitchClause, Variable } from './tree.ts';

const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/;

export function parseBlock(cursor: Cursor): Block {
  cursor.expect('{');
  const body = cursor.scoped(() => parseStatements(cursor));
  cursor.expect('}');
  return body;
}

/** A `const`, `let` or `var`, without its semicolon. */
export function parseVariable(cursor: Cursor, kind: Variable['kind']): Variable {
  cursor.expect(kind);
  const qualifiers = cursor.accept('<') ? cursor.list('>', () => cursor.word().text) : [];
  const at = cursor.word();
  const type = cursor.accept(':') && parseName(cursor);
  const initial = cursor.accept('=') && parseExpression(cursor);
  if (!initial && (kind !== 'var' || !type)) cursor.fail(`'='`);
  return { kind, at, qualifiers, type, initial };
}

export function parseAssertion(cursor: Cursor): Assertion {
  return { kind: 'const_assert', at: cursor.next(), condition: parseExpression(cursor) };
}

function parseStatements(cursor: Cursor): Block {
  const body: Statement[] = [];
  while (cursor.text !== '}' && cursor.text !== 'continuing') {
    if (!cursor.accept(';')) body.push(parseStatement(cursor));
  }
  return body;
}

function parseStatement(cursor: Cursor): Statement {
  if (cursor.text === '{') return { kind: 'block', body: parseBlock(cursor) };
  if (cursor.accept('if')) return parseIf(cursor);
  if (cursor.accept('switch')) return parseSwitch(cursor);
  if (cursor.accept('for')) return cursor.scoped(() => parseFor(cursor));
  if (cursor.accept('loop')) return cursor.scoped(() => parseLoop(cursor));
  if (cursor.accept('while')) {
    return { kind: 'loop', condition: parseExpression(cursor), body: parseBlock(cursor), continuing: [] };
  }
  const statement = parseSimple(cursor);
  cursor.expect(';');
  return statement;
}

/** A statement that ends in a semicolon, without it. */
function parseSimple(cursor: Cursor): Statement {
  const keyword = cursor.text;
  switch (keyword) {
    case 'const':
    case 'let':
    case 'var':
      return cursor.declare(parseVariable(cursor, keyword));
    case 'const_assert':
      return parseAssertion(cursor);
    case 'return':
      return { kind: 'return', at: cursor.next(), value: cursor.text === ';' ? undefined : parseExpression(cursor) };
    case 'break':
    case 'continue': {
      const jump: Statement = { kind: keyword, at: cursor.next() };
      if (keyword === 'continue' || !cursor.accept('if')) return jump;
      return { kind: 'if', condition: parseExpression(cursor), accept: [jump], reject: [] };
    }
    case '_':
      cursor.next();
      cursor.expect('=');
      return { kind: 'evaluate', value: parseExpression(cursor) };
    default:
      return parseAssignmentOrCall(cursor);
  }
}

function parseAssignmentOrCall(cursor: Cursor): Statement {
  const target = parseUnary(cursor);
  if (target.kind === 'call') return { kind: 'evaluate', value: target };
  if (cursor.text === '++' || cursor.text === '--') {
    const at = cursor.next();
    const one: Expression = { kind: 'literal', at: { ...at, kind: 'number', text: '1' } };
    return { kind: 'assign', at: { ...at, text: `${at.text[0]}=` }, target, value: one };
  }
  if (!ASSIGNMENT.test(cursor.text)) cursor.fail('an assignment');
  return { kind: 'assign', at: cursor.next(), target, value: parseExpression(cursor) };
}

function parseIf(cursor: Cursor): Statement {
  const condition = parseExpression(cursor);
  const accept = parseBlock(cursor);
  if (!cursor.accept('else')) return { kind: 'if', condition, accept, reject: [] };
  return { kind: 'if', condition, accept, reject: cursor.accept('if') ? [parseIf(cursor)] : parseBlock(cursor) };
}

function parseSwitch(cursor: Cursor): Statement {
  const selector = parseExpression(cursor);
  const clauses: SwitchClause[] = [];
  cursor.expect('{');
  while (!cursor.accept('}')) {
    if (cursor.text !== 'default') cursor.expect('case');
    const selectors: (Expression | 'default')[] = [];
    do selectors.push(cursor.accept('default') ? 'default' : parseExpression(cursor));
    while (cursor.accept(',') && cursor.text !== ':' && cursor.text !== '{');
    cursor.accept(':');
    clauses.push({ selectors, body: parseBlock(cursor) });
  }
  return { kind: 'switch', selector, clauses };
}

function parseFor(cursor: Cursor): Statement {
  const clause = <Clause>(parse: (cursor: Cursor) => Clause, close: string): Clause[] => {
    const parsed = cursor.text === close ? [] : [parse(cursor)];
    cursor.expect(close);
    return parsed;
  };
  cursor.expect('(');
  const first = clause(parseSimple, ';');
  const [condition] = clause(parseExpression, ';');
  const continuing = clause(parseSimple, ')');
  return { kind: 'block', body: [...first, { kind: 'loop', condition, body: parseBlock(cursor), continuing }] };
}

function parseLoop(cursor: Cursor): Statement {
  cursor.expect('{');
  const body = parseStatements(cursor);
  const continuing = cursor.accept('continuing') ? parseBlock(cursor) : [];
  cursor.expect('}');
  return { kind: 'loop', body, continuing };
}
