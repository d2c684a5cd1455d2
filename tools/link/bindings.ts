import type { KernelBinding } from '../../src/backend/kernel.ts';
import { CompileError } from '../syntax/error.ts';
import type { Declaration } from '../syntax/tree.ts';

export interface Binding extends KernelBinding {
  readonly declaration: Declaration;
}

/** The buffers among a kernel's declarations, in the order of the binding numbers that the linker gives them. */
export function bindingsAmong(declarations: Iterable<Declaration>): Binding[] {
  const bindings = new Map<string, Binding>();
  for (const declaration of new Set(declarations)) {
    if (declaration.kind !== 'var') continue;
    const [space, mode] = declaration.qualifiers;
    if (space !== 'uniform' && space !== 'storage') continue;
    const name = declaration.at.text;
    const other = bindings.get(name)?.declaration.at;
    if (other) throw new CompileError(declaration.at, `the kernel also binds a '${name}' in ${other.file}`);
    const access = space === 'uniform' ? 'uniform' : mode === 'read_write' ? 'write' : 'read';
    bindings.set(name, { name, access, declaration });
  }
  return [...bindings.values()].sort(({ declaration: { at: a } }, { declaration: { at: b } }) =>
    a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1,
  );
}
