// Links a file that has an entry point into its kernel, or into a kernel for each variant.
import { existsSync, readFileSync } from 'node:fs';
import type { LinkedCode } from '../../src/backend/linked-source.ts';
import { CompileError } from '../syntax/error.ts';
import type { Declaration } from '../syntax/tree.ts';
import { bindingsAmong, type Binding } from './bindings.ts';
import { Linker, type Constants } from './linker.ts';
import { printLinked } from './print.ts';
import type { ShortNames } from './shorten.ts';
import type { Sources } from './sources.ts';

const DEFAULT_WORKGROUP_SIZE = 256;

/** The optional .json file beside a kernel. */
interface Sidecar {
  readonly library?: boolean;
  readonly workgroupSize?: number;
  readonly variants?: Record<string, Record<string, boolean | number | string>>;
}

export interface Variant {
  /** Empty for the only kernel of a file without variants. */
  readonly name: string;
  readonly constants: Constants;
  /** The variant as the CPU runs it: one invocation to a workgroup, and no subgroups. */
  readonly linker: Linker;
}

export interface LinkedKernel {
  readonly main: Declaration;
  readonly workgroupSize: number;
  readonly bindings: readonly Binding[];
  readonly code: LinkedCode;
  /** The code under its own names, which no other kernel affects. */
  readonly readableCode: LinkedCode;
  readonly variants: readonly Variant[];
}

/** Gives nothing if the file has no entry point. */
export function linkKernel(sources: Sources, file: string, short?: ShortNames): LinkedKernel | undefined {
  const main = new Linker(sources, false).mainOf(file);
  if (!main) return undefined;
  if (main.at.text !== 'main') throw new CompileError(main.at, `the entry point must be called 'main'`);
  const sidecar = readSidecar(file);
  const variants = Object.entries(sidecar.variants ?? { '': {} }).map(([name, values]) => {
    const constants = Object.fromEntries(Object.entries(values).map(([key, value]) => [key, literal(value)]));
    return { name, constants, linker: link(sources, false, constants) };
  });
  const linkers = [variants[0].linker, link(sources, true, variants[0].constants)] as const;
  const rootsOf = (linker: Linker) => [linker.mainOf(file) ?? main];
  const bindings = bindingsAmong(linkers.flatMap((linker) => linker.reach(rootsOf(linker))));
  const [code, readableCode] = [short, undefined].map((names) => printLinked(linkers, rootsOf, bindings, names));
  const { workgroupSize = DEFAULT_WORKGROUP_SIZE } = sidecar;
  return { main, workgroupSize, bindings, code, readableCode, variants };
}

/** Every declaration of a file under its own name, if its sidecar offers it to callers' own WGSL. */
export function linkLibrary(sources: Sources, file: string): LinkedCode | undefined {
  if (!readSidecar(file).library) return undefined;
  return printLinked([link(sources, false), link(sources, true)], (linker) => linker.declarationsOf(file), []);
}

function link(sources: Sources, subgroups: boolean, constants?: Constants): Linker {
  return new Linker(sources, subgroups, { ...constants, WG: '1u', EXACT_FLOATS: 'true' });
}

function readSidecar(wgslFile: string): Sidecar {
  const file = wgslFile.replace(/wgsl$/, 'json');
  try {
    return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
  } catch (error) {
    throw new CompileError({ file, line: 1, column: 1 }, String(error));
  }
}

/** A whole number is a u32. A string is WGSL as it stands. */
function literal(value: boolean | number | string): string {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 ? `${value}u` : String(value);
}
