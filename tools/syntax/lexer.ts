// Text to tokens.
import { CompileError, type Position } from './error.ts';

export interface Token extends Position {
  readonly kind: 'word' | 'number' | 'symbol' | 'end';
  readonly text: string;
}

const PATTERNS = [
  ['blank', /\s+|\/\/.*|\/\*[^]*?\*\//y],
  ['word', /[a-z_]\w*/iy],
  ['number', /0x[\da-f]+[iu]?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?[iuf]?/iy],
  ['symbol', /<<=?|>>=?|&&|\|\||\+\+|--|->|::|[-+*/%&|^<>=!]=?|[~@()[\]{},.:;]/y],
] as const;

/** The tokens of a file, without comments and white space, and with an `end` token last. */
export function tokenize(file: string, source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  let lineStart = 0;
  for (let offset = 0; offset < source.length;) {
    const position = { file, line, column: offset - lineStart + 1 };
    const { kind, text } = matchAt(source, offset, position);
    if (kind !== 'blank') tokens.push({ kind, text, ...position });
    for (const lineBreak of text.matchAll(/\n/g)) {
      line++;
      lineStart = offset + lineBreak.index + 1;
    }
    offset += text.length;
  }
  tokens.push({ kind: 'end', text: 'the end of the file', file, line, column: source.length - lineStart + 1 });
  return tokens;
}

function matchAt(source: string, offset: number, position: Position) {
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = offset;
    const match = pattern.exec(source);
    if (match) return { kind, text: match[0] };
  }
  throw new CompileError(position, `unexpected character '${source[offset]}'`);
}
