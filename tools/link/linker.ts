// Follows names across modules to their declarations.
import { CompileError } from '../syntax/error.ts';
import { parseModule } from '../syntax/parser.ts';
import type { Conditional, Declaration, Import, Name } from '../syntax/tree.ts';
import type { Sources } from './sources.ts';

/** The values that `import constants::NAME` can name, as WGSL expressions. */
export type Constants = Readonly<Record<string, string>>;

/** The file name of the declarations that stand for `Constants`. */
export const CONSTANTS_FILE = 'constants';

/** An import from `constants::` that has no value. */
export class MissingConstantError extends CompileError {}

/** The modules as they are under one choice of conditions and constants. */
export class Linker {
  private readonly constants: readonly Declaration[];
  private readonly scopes = new Map<string, Map<string, Declaration | Import>>();

  constructor(
    private readonly sources: Sources,
    private readonly subgroups: boolean,
    constants: Constants = {},
  ) {
    this.constants = parseModule(CONSTANTS_FILE, declareConstants(constants)).declarations;
  }

  declarationsOf(file: string): Declaration[] {
    return this.sources.load(file).declarations.filter((declaration) => this.holds(declaration));
  }

  /** The entry point, if the file is a kernel. */
  mainOf(file: string): Declaration | undefined {
    return this.declarationsOf(file).find(({ attributes }) => attributes.some(({ name }) => name === 'compute'));
  }

  /** The declaration that a name refers to, or nothing if it is predeclared or unknown. */
  resolve({ at }: Name): Declaration | undefined {
    const found = this.scopeOf(at.file).get(at.text);
    return found && 'path' in found ? this.follow(found) : found;
  }

  /** `roots` and all that they use, with the directives and assertions of their files. */
  reach(roots: readonly Declaration[]): Declaration[] {
    const reached = new Set(roots);
    const files = new Set([CONSTANTS_FILE]);
    for (const { references, at } of reached) {
      for (const name of references) {
        const target = this.resolve(name);
        if (target) reached.add(target);
      }
      if (files.has(at.file)) continue;
      files.add(at.file);
      for (const sibling of this.declarationsOf(at.file)) if (!isNamed(sibling)) reached.add(sibling);
    }
    return [...reached];
  }

  private holds({ subgroups }: Conditional): boolean {
    return subgroups === undefined || subgroups === this.subgroups;
  }

  private scopeOf(file: string): Map<string, Declaration | Import> {
    let scope = this.scopes.get(file);
    if (scope) return scope;
    scope = new Map();
    const imports = this.sources.load(file).imports.filter((item) => this.holds(item));
    for (const item of [...imports, ...this.declarationsOf(file).filter(isNamed)]) {
      if (scope.has(item.at.text)) throw new CompileError(item.at, `'${item.at.text}' is declared twice`);
      scope.set(item.at.text, item);
    }
    this.scopes.set(file, scope);
    return scope;
  }

  private follow({ at, path }: Import): Declaration {
    const modulePath = path.slice(0, -1);
    const name = path[path.length - 1];
    if (path[0] === CONSTANTS_FILE) {
      const constant = this.constants.find((declaration) => declaration.at.text === name);
      if (!constant) throw new MissingConstantError(at, `the kernel's .json file gives no value for '${name}'`);
      return constant;
    }
    const file = this.sources.locate(modulePath, at.file);
    if (!file) throw new CompileError(at, `there is no module ${modulePath.join('::')}`);
    const found = this.scopeOf(file).get(name);
    if (!found || 'path' in found) throw new CompileError(at, `${file} does not declare '${name}'`);
    return found;
  }
}

export function declareConstants(constants: Constants): string {
  return Object.entries(constants)
    .map(([name, value]) => `const ${name}=${value};`)
    .join('');
}

export function isNamed({ kind }: Declaration): boolean {
  return kind !== 'directive' && kind !== 'const_assert';
}
