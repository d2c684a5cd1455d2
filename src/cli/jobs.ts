/** Works out which files `render` reads, and where each goes. */
import { existsSync } from 'node:fs';
import { basename, extname, join, resolve, sep } from 'node:path';
import { findFiles, isFolder } from './files.ts';
import { STANDARD_STREAM } from './flags.ts';
import { UsageError, explain, printable } from './messages.ts';

export interface OutputFlags {
  readonly output?: string;
  readonly outDir?: string;
  readonly stdout?: boolean;
}

export interface Job {
  readonly input: string;
  readonly output: string;
}

interface Input {
  readonly path: string;
  /** Its path below `--out-dir`. */
  readonly name: string;
}

/** What one argument stands for. */
interface Expansion {
  readonly inputs: readonly Input[];
  readonly problems: readonly string[];
}

const SVG_FILES = '**/*.{svg,svgz}';
const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

/** The jobs, and a message for each folder or glob that gave none or could not be read. */
export async function planJobs(args: string[], flags: OutputFlags): Promise<{ jobs: Job[]; problems: string[] }> {
  const outputs = [flags.output, flags.stdout ? STANDARD_STREAM : undefined].filter((output) => output !== undefined);
  // `render in.svg out.png`, as resvg has it.
  if (args.length === 2 && extname(args[1]).toLowerCase() === '.png') outputs.push(args.pop()!);
  if (outputs.length + (flags.outDir === undefined ? 0 : 1) > 1) throw new UsageError('name only one output');

  const expanded = await Promise.all(args.map(expand));
  const found = expanded.flatMap((each) => each.inputs);
  const inputs = [...new Map(found.map((input) => [resolve(input.path), input])).values()];
  if (outputs.length > 0 && inputs.length > 1) {
    throw new UsageError(`${inputs.length} inputs cannot share one output; use --out-dir`);
  }
  const jobs = inputs.map((input) => ({ input: input.path, output: outputs[0] ?? outputFor(input, flags.outDir) }));
  checkOutputs(jobs);
  return { jobs, problems: expanded.flatMap((each) => each.problems) };
}

async function expand(argument: string): Promise<Expansion> {
  const itself = { inputs: [{ path: argument, name: basename(argument) }], problems: [] };
  if (argument === STANDARD_STREAM) return itself;
  if (isFolder(argument)) return search(argument, argument, SVG_FILES, { caseSensitiveMatch: false });
  // A missing file is reported when it is read.
  if (existsSync(argument) || !(await import('tinyglobby')).isDynamicPattern(argument)) return itself;

  // The folders that a glob starts with are taken by their names, though those may have brackets in them.
  let [folder, pattern] = ['', argument.replaceAll(sep, '/')];
  for (const [part] of pattern.matchAll(/[^/]*\//g)) {
    if (!isFolder(folder + part)) break;
    [folder, pattern] = [folder + part, pattern.slice(part.length)];
  }
  return search(argument, folder, pattern, { caseSensitiveMatch: true });
}

async function search(
  argument: string,
  folder: string,
  pattern: string,
  options: { caseSensitiveMatch: boolean },
): Promise<Expansion> {
  const { names, errors } = await findFiles(pattern, { cwd: folder, ...options });
  const isEmpty = names.length === 0 && errors.length === 0;
  return {
    // No output may climb out of its folder.
    inputs: names.map((name) => ({ path: join(folder, name), name: name.replace(/^(\.\.\/)+/, '') })),
    problems: isEmpty ? [`${printable(argument)}: no SVG files found`] : errors.map(explain),
  };
}

function outputFor({ path, name }: Input, outDir: string | undefined): string {
  if (path === STANDARD_STREAM) {
    if (outDir !== undefined) throw new UsageError('standard input has no name to give its output; use -o');
    return STANDARD_STREAM;
  }
  return `${(outDir === undefined ? path : join(outDir, name)).replace(/\.svgz?$/i, '')}.png`;
}

function checkOutputs(jobs: readonly Job[]): void {
  const identity = (path: string) => (IGNORES_CASE ? resolve(path).normalize().toLowerCase() : resolve(path));
  const inputs = new Set(jobs.map(({ input }) => identity(input)));
  const sources = new Map<string, string>();
  for (const { input, output } of jobs) {
    if (output === STANDARD_STREAM) {
      if (process.stdout.isTTY) throw new UsageError('a PNG is not written to a terminal; use -o, or redirect it');
      continue;
    }
    checkPngName(output);
    const key = identity(output);
    if (inputs.has(key)) throw new UsageError(`${output} is an input, and would be overwritten`);
    if (sources.has(key)) throw new UsageError(`${sources.get(key)} and ${input} would both be written to ${output}`);
    sources.set(key, input);
  }
}

/** Refuses a name that is a folder's or another format's, such as an SVG file named by a slip of the hand. */
export function checkPngName(output: string): void {
  if (/[\\/]$/.test(output) || isFolder(output)) {
    throw new UsageError(`${output} is a folder, where the name of a PNG file is needed`);
  }
  if (/^\.(svgz?|jpe?g|webp|avif|gif|pdf)$/i.test(extname(output))) {
    throw new UsageError(`only PNG is written, so the output cannot be named ${output}`);
  }
}
