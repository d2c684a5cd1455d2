import { fileURLToPath } from 'node:url';
import { Checker } from '../check/checker.ts';
import type { Function } from '../check/program.ts';
import { Linker } from '../link/linker.ts';
import { Sources } from '../link/sources.ts';

const linker = new Linker(new Sources([]), false);
const checker = new Checker(linker);
const declarations = linker.declarationsOf(fileURLToPath(new URL('math.wgsl', import.meta.url)));

/** The function of math.wgsl that stands for a built-in, if there is one. It works on four lanes. */
export function mathFunction(name: string): Function | undefined {
  const declaration = declarations.find(({ at }) => at.text === name);
  return declaration?.kind === 'fn' ? checker.checkFunction(declaration) : undefined;
}
