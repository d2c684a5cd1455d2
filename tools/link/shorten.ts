// Short names for the WGSL that ships, which browsers download.
import type { Token } from '../syntax/lexer.ts';
import type { Declaration, Local } from '../syntax/tree.ts';

/** Members that WGSL itself names. A struct may use these names too, so they are left alone everywhere. */
const PREDECLARED_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|old_value|exchanged)$/;
const LOWER = 'abcdefghijklmnopqrstuvwxyz';

/** One table serves all kernels, so that a function reads the same in each and compresses to almost nothing. */
export class ShortNames {
  private readonly table = new Map<string, string>();

  /** For a declaration or a member: a capital and then small letters, unlike keywords, built-ins and `constants::`. */
  of(name: string): string {
    const { size } = this.table;
    if (!this.table.has(name)) this.table.set(name, LOWER[size % 26].toUpperCase() + letters(Math.floor(size / 26)));
    return this.table.get(name)!;
  }

  /** New names for the locals and members in a declaration. */
  within(declaration: Declaration): Map<Token, string> {
    const renamed = new Map<Token, string>();
    const numbers = new Map<Local, number>();
    for (const [token, local] of declaration.locals) {
      const number = numbers.get(local) ?? numbers.size;
      numbers.set(local, number);
      renamed.set(token, LOWER[number % 26] + (Math.floor(number / 26) || ''));
    }
    const { tokens } = declaration;
    const declared = declaration.kind === 'struct' ? declaration.members.map(({ at }) => at) : [];
    for (const member of [...declared, ...tokens.filter((_, index) => tokens[index - 1]?.text === '.')]) {
      if (!PREDECLARED_MEMBER.test(member.text)) renamed.set(member, this.of(member.text));
    }
    return renamed;
  }
}

function letters(number: number): string {
  return (number < 26 ? '' : letters(Math.floor(number / 26) - 1)) + LOWER[number % 26];
}
