// Writes the TypeScript side of a module's constants and structs.
import { Checker } from '../check/checker.ts';
import { isScalar, strideOf, type Struct, type Type } from '../check/types.ts';
import { MissingConstantError, type Linker } from '../link/linker.ts';
import type { Declaration } from '../syntax/tree.ts';

/** An export for each scalar constant and host-shareable struct that is the same in every kernel. */
export function emitLayouts(linker: Linker, file: string): string[] {
  const checker = new Checker(linker);
  return linker.declarationsOf(file).flatMap((declaration) => {
    try {
      return emitDeclaration(checker, declaration) ?? [];
    } catch (error) {
      if (error instanceof MissingConstantError) return [];
      throw error;
    }
  });
}

function emitDeclaration(checker: Checker, declaration: Declaration): string | undefined {
  if (declaration.kind === 'const') {
    const value = checker.declare(declaration, declaration);
    if (value.kind !== 'constant' || !isScalar(value.type)) return undefined;
    const number = Number(value.value);
    return `export const ${declaration.at.text} = ${value.type.scalar === 'bool' ? Boolean(number) : number};`;
  }
  const type = declaration.kind === 'struct' && checker.declaredType(declaration);
  return type && type.kind === 'struct' && isHostShareable(type) ? emitStruct(type) : undefined;
}

function isHostShareable(type: Type): boolean {
  if (type.kind === 'struct') return type.members.every((member) => isHostShareable(member.type));
  if (type.kind === 'array') return isHostShareable(type.element);
  return type.kind !== 'numeric' || type.scalar !== 'bool';
}

function emitStruct(type: Struct): string {
  const stores = emitStores(type, 'values', '0', 0);
  const floats = stores.some((store) => store.includes('floats'))
    ? ['const floats = new Float32Array(words.buffer);']
    : [];
  return `export type ${type.name} = ${valuesType(type)};
export const ${type.name} = {
  bytes: ${type.size},
  words: ${type.size / 4},
  offsets: { ${type.members.map(({ name, offset }) => `${name}: ${offset / 4}`).join(', ')} },
  pack(values: ${type.name}): Uint32Array<ArrayBuffer> {
    const words = new Uint32Array(${type.size / 4});
    ${[...floats, ...stores].join('\n    ')}
    return words;
  },
} as const;`;
}

function sizedMembers({ members }: Struct) {
  return members.filter(({ type }) => type.kind !== 'array' || type.count);
}

function valuesType(type: Type): string {
  if (type.kind === 'array') return `ArrayLike<${valuesType(type.element)}>`;
  if (type.kind !== 'struct') return type.kind === 'numeric' && type.lanes > 1 ? 'ArrayLike<number>' : 'number';
  const members = sizedMembers(type).map((member) => `readonly ${member.name}: ${valuesType(member.type)}`);
  return `{ ${members.join('; ')} }`;
}

/** Statements that store `value` at the word `offset`, inside `depth` loops. An array may be given in part. */
function emitStores(type: Type, value: string, offset: string, depth: number): string[] {
  const plus = (words: number) => (offset === '0' ? `${words}` : `${offset} + ${words}`);
  if (type.kind === 'struct') {
    return sizedMembers(type).flatMap((member) =>
      emitStores(member.type, `${value}.${member.name}`, plus(member.offset / 4), depth),
    );
  }
  if (type.kind === 'array') {
    const i = `i${depth}`;
    const body = emitStores(type.element, `${value}[${i}]`, `${i} * ${strideOf(type) / 4} + ${offset}`, depth + 1);
    return [`for (let ${i} = 0; ${i} < ${value}.length; ${i}++) { ${body.join(' ')} }`];
  }
  const view = type.kind === 'numeric' && type.scalar === 'f32' ? 'floats' : 'words';
  const isVector = type.kind === 'numeric' && type.lanes > 1;
  return [isVector ? `${view}.set(${value}, ${offset});` : `${view}[${offset}] = ${value};`];
}
