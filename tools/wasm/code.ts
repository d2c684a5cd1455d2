// A function's body as a flat list of instructions, and its text.
import type { Local, Term } from './terms.ts';

export interface Instruction {
  /** The name and immediates. `block $label` and `loop $label` open what `end` closes, and `copy` gives its operand. */
  readonly head: string;
  readonly operands: readonly Term[];
  /** Where the result goes. */
  readonly target?: Local;
}

/** Whether an instruction does nothing but give its result. */
export function isRemovable({ head, target }: Instruction): boolean {
  return target !== undefined && !head.includes('atomic');
}

/** Drops the instructions whose results nothing needs. */
export function prune(code: readonly Instruction[]): Instruction[] {
  const setters = new Map<Local | undefined, Instruction[]>();
  for (const instruction of code) {
    if (!setters.get(instruction.target)?.push(instruction)) setters.set(instruction.target, [instruction]);
  }
  const needed = new Set(code.filter((instruction) => !isRemovable(instruction)));
  for (const { operands } of needed) {
    for (const { local } of operands) for (const setter of (local && setters.get(local)) ?? []) needed.add(setter);
  }
  return code.filter((instruction) => needed.has(instruction));
}

/** The locals and body of a function, in Wasm's text format. */
export function print(code: readonly Instruction[]): string {
  const locals = new Set(code.flatMap(({ target, operands }) => [target, ...operands.map(({ local }) => local)]));
  const declarations = [...locals].flatMap((local) => (local ? `(local ${local.name} ${local.type})` : []));
  return [...declarations, ...code.map(printInstruction)].join('\n');
}

function printInstruction({ head, operands, target }: Instruction): string {
  if (head === 'end') return ')';
  if (/^(block|loop) /.test(head)) return `(${head}`;
  const texts = operands.map(({ text }) => text);
  const form = head === 'copy' ? texts[0] : `(${[head, ...texts].join(' ')})`;
  return target ? `(local.set ${target.name} ${form})` : form;
}
