import { CompileError } from './error.ts';
import type { Token } from './lexer.ts';
import type { Local, Name } from './tree.ts';

/** The parser's place in a file's tokens, and the locals that are in scope there. */
export class Cursor {
  index = 0;
  /** The names met so far that no local explains. */
  readonly references: Name[] = [];
  /** The tokens met so far that declare or use a local. */
  readonly locals: [Token, Local][] = [];
  private readonly scopes: Map<string, Local>[] = [];
  /** How many characters of the current token have closed template lists, as in `array<vec2<u32>>`. */
  private closed = 0;

  constructor(readonly tokens: readonly Token[]) {}

  get token(): Token {
    return this.tokens[this.index];
  }

  get text(): string {
    return this.token.text.slice(this.closed);
  }

  next(): Token {
    if (this.token.kind === 'end') this.fail('more');
    this.closed = 0;
    return this.tokens[this.index++];
  }

  accept(text: string): Token | undefined {
    return this.text === text ? this.next() : undefined;
  }

  expect(text: string): Token {
    return this.accept(text) ?? this.fail(`'${text}'`);
  }

  word(): Token {
    return this.token.kind === 'word' ? this.next() : this.fail('a name');
  }

  closeTemplate(): void {
    if (this.text.length > 1 && this.text.startsWith('>')) this.closed++;
    else this.expect('>');
  }

  /** Items separated by commas, up to and including `close`. */
  list<Item>(close: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (this.text !== close) {
      items.push(item());
      if (!this.accept(',')) break;
    }
    this.expect(close);
    return items;
  }

  fail(expected: string): never {
    throw new CompileError(this.token, `expected ${expected}, found '${this.text}'`);
  }

  scoped<Result>(parse: () => Result): Result {
    this.scopes.push(new Map());
    const result = parse();
    this.scopes.pop();
    return result;
  }

  declare<Declared extends Local>(local: Declared): Declared {
    const scope = this.scopes[this.scopes.length - 1];
    if (scope.has(local.at.text)) throw new CompileError(local.at, `'${local.at.text}' is declared twice`);
    scope.set(local.at.text, local);
    this.locals.push([local.at, local]);
    return local;
  }

  lookUp(name: string): Local | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }
}
