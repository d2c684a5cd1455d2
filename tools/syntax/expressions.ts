// Parses expressions and types, which share one grammar.
import type { Cursor } from './cursor.ts';
import type { Expression, Name } from './tree.ts';

/** From loosest to tightest. WGSL forbids some mixtures without parentheses; the GPU's compiler reports those. */
const PRECEDENCE = ['||', '&&', '|', '^', '&', '== != < <= > >=', '<< >>', '+ -', '* / %'].map((row) => row.split(' '));
const PREFIXES = ['-', '!', '~', '*', '&'];
/** Only predeclared names take template lists, so any other `<` is a comparison. */
const TEMPLATED = /^(vec[234]|mat[234]x[234]|array|atomic|ptr|bitcast)$/;

export function parseExpression(cursor: Cursor, inTemplate = false, level = 0): Expression {
  if (level === PRECEDENCE.length) return parseUnary(cursor);
  let left = parseExpression(cursor, inTemplate, level + 1);
  while (PRECEDENCE[level].includes(cursor.text) && !(inTemplate && cursor.text.startsWith('>'))) {
    left = { kind: 'binary', at: cursor.next(), left, right: parseExpression(cursor, inTemplate, level + 1) };
  }
  return left;
}

export function parseName(cursor: Cursor): Name {
  const at = cursor.word();
  const local = cursor.lookUp(at.text);
  const template: Expression[] = [];
  if (!local && TEMPLATED.test(at.text) && cursor.accept('<')) {
    do template.push(parseExpression(cursor, true));
    while (cursor.accept(','));
    cursor.closeTemplate();
  }
  const name: Name = { kind: 'name', at, template, local };
  if (local) cursor.locals.push([at, local]);
  else cursor.references.push(name);
  return name;
}

export function parseUnary(cursor: Cursor): Expression {
  if (PREFIXES.includes(cursor.text)) return { kind: 'unary', at: cursor.next(), operand: parseUnary(cursor) };
  let base = parsePrimary(cursor);
  for (;;) {
    if (cursor.accept('.')) {
      base = { kind: 'member', at: cursor.word(), base };
    } else if (cursor.text === '[') {
      base = { kind: 'index', at: cursor.next(), base, index: parseExpression(cursor) };
      cursor.expect(']');
    } else {
      return base;
    }
  }
}

function parsePrimary(cursor: Cursor): Expression {
  if (cursor.token.kind === 'number' || cursor.text === 'true' || cursor.text === 'false') {
    return { kind: 'literal', at: cursor.next() };
  }
  if (cursor.accept('(')) {
    const inner = parseExpression(cursor);
    cursor.expect(')');
    return inner;
  }
  if (cursor.token.kind !== 'word') cursor.fail('an expression');
  const name = parseName(cursor);
  if (!cursor.accept('(')) return name;
  return { kind: 'call', at: name.at, callee: name, args: cursor.list(')', () => parseExpression(cursor)) };
}
