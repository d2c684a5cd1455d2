// Writes a kernel's declarations as one WGSL module, without comments or needless white space.
import type { LinkedCode } from '../../src/backend/linked-source.ts';
import type { Token } from '../syntax/lexer.ts';
import type { Declaration } from '../syntax/tree.ts';
import type { Binding } from './bindings.ts';
import { CONSTANTS_FILE, isNamed, type Linker } from './linker.ts';
import type { ShortNames } from './shorten.ts';

/** Pairs of characters that would read as one token, or open a comment, with no space between them. */
const FUSES = /\w\w|--|\+\+|&&|\/[*/]|>[>=]/;

/**
 * The text of some declarations and all that they use, without subgroups and with them.
 * What the two share is stored once, and constants are left out.
 */
export function printLinked(
  linkers: readonly [plain: Linker, subgroups: Linker],
  rootsOf: (linker: Linker) => readonly Declaration[],
  bindings: readonly Binding[],
  short?: ShortNames,
): LinkedCode {
  const [plainLines, subgroupLines] = linkers.map((linker) =>
    printDeclarations(rootsOf(linker), linker, bindings, short),
  );
  const common = plainLines.code.filter((line) => subgroupLines.code.includes(line));
  const rest = ({ directives, code }: typeof plainLines) =>
    [...directives, ...code.filter((line) => !common.includes(line))].join('\n');
  if (subgroupLines.code.length > common.length) subgroupLines.directives.add('enable subgroups;');
  return { plain: rest(plainLines), subgroups: rest(subgroupLines), common: common.join('\n') };
}

function printDeclarations(
  roots: readonly Declaration[],
  linker: Linker,
  bindings: readonly Binding[],
  short?: ShortNames,
) {
  const declarations = linker.reach(roots);
  const names = chooseNames(declarations, linker);
  for (const [declaration, name] of names) {
    if (short && declaration.at.file !== CONSTANTS_FILE && name !== 'main') names.set(declaration, short.of(name));
  }
  const directives = new Set<string>();
  const code: string[] = [];
  for (const declaration of declarations) {
    if (declaration.at.file === CONSTANTS_FILE) continue;
    const renamed = new Map<Token, string | undefined>(short?.within(declaration));
    renamed.set(declaration.at, names.get(declaration));
    for (const name of declaration.references) {
      const target = linker.resolve(name);
      if (target) renamed.set(name.at, names.get(target));
    }
    spellZeros(declaration.tokens, renamed);
    const binding = bindings.findIndex((candidate) => candidate.declaration === declaration);
    const text = joinTokens(declaration.tokens, renamed);
    if (declaration.kind === 'directive') directives.add(text);
    else code.push(binding < 0 ? text : `@group(0)@binding(${binding})${text}`);
  }
  return { directives, code };
}

/** A declaration keeps its name unless that could capture, or be captured by, another use of the name. */
function chooseNames(declarations: readonly Declaration[], linker: Linker): Map<Declaration, string> {
  const words = new Set(declarations.flatMap(({ tokens }) => tokens.map(({ text }) => text)));
  const taken = new Set<string>();
  const aliased = new Set<Declaration>();
  for (const name of declarations.flatMap(({ references }) => references)) {
    const target = linker.resolve(name);
    if (!target || target.at.file === CONSTANTS_FILE) taken.add(target?.at.text ?? name.at.text);
    else if (target.at.text !== name.at.text) aliased.add(target);
  }
  const names = new Map<Declaration, string>();
  for (const declaration of declarations.filter(isNamed)) {
    let name = declaration.at.text;
    if (declaration.at.file !== CONSTANTS_FILE && (taken.has(name) || aliased.has(declaration))) {
      for (let suffix = 2; taken.has(name) || words.has(name); suffix++) name = `${declaration.at.text}_${suffix}`;
    }
    taken.add(name);
    names.set(declaration, name);
  }
  return names;
}

/**
 * Has `var x: T;` in an inner block of a function printed as `var x = T();`. WGSL zeroes it each time that it is
 * reached, but Dawn on Vulkan only once a call, so that in a loop it would keep its value from the round before.
 */
function spellZeros(tokens: readonly Token[], spellings: Map<Token, string | undefined>): void {
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    depth += Number(text === '{') - Number(text === '}');
    if (text !== 'var' || depth < 2 || tokens[index + 2].text !== ':') continue;
    const end = tokens.slice(index).find((token) => /[=;]/.test(token.text))!;
    if (end.text === ';') spellings.set(tokens[index + 2], '=').set(end, '();');
  }
}

function joinTokens(tokens: readonly Token[], renamed: ReadonlyMap<Token, string | undefined>): string {
  let text = '';
  for (const token of tokens) {
    const next = renamed.get(token) ?? token.text;
    text += FUSES.test(text.slice(-1) + next[0]) ? ` ${next}` : next;
  }
  return text;
}
