/** Works out which files `render` reads, and where each goes. */
import { statSync } from 'node:fs';
import { basename, extname, join, relative, resolve } from 'node:path';
import { STANDARD_STREAM } from './flags.ts';
import { UsageError } from './messages.ts';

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

const SVG_FILES = '**/*.{svg,svgz}';
const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';

/** The jobs, and the folders and globs that gave none. */
export async function planJobs(args: string[], flags: OutputFlags): Promise<{ jobs: Job[]; unmatched: string[] }> {
  const outputs = [flags.output, flags.stdout ? STANDARD_STREAM : undefined].filter((output) => output !== undefined);
  // `render in.svg out.png`, as resvg has it.
  if (args.length === 2 && extname(args[1]).toLowerCase() === '.png') outputs.push(args.pop()!);
  if (outputs.length + (flags.outDir === undefined ? 0 : 1) > 1) throw new UsageError('name only one output');

  const expanded = await Promise.all(args.map(expand));
  const unmatched = args.filter((_, index) => expanded[index].length === 0);
  const inputs = [...new Map(expanded.flat().map((input) => [resolve(input.path), input])).values()];
  if (outputs.length > 0 && inputs.length > 1) {
    throw new UsageError(`${inputs.length} inputs cannot share one output; use --out-dir`);
  }
  const jobs = inputs.map((input) => ({ input: input.path, output: outputs[0] ?? outputFor(input, flags.outDir) }));
  checkOutputs(jobs);
  return { jobs, unmatched };
}

async function expand(argument: string): Promise<Input[]> {
  const itself = [{ path: argument, name: basename(argument) }];
  const entry = statSync(argument, { throwIfNoEntry: false });
  if (argument === STANDARD_STREAM || (entry && !entry.isDirectory())) return itself;

  const { glob, isDynamicPattern } = await import('tinyglobby');
  if (entry) {
    const names = await glob(SVG_FILES, { cwd: argument, caseSensitiveMatch: false });
    return names.toSorted().map((name) => ({ path: join(argument, name), name }));
  }
  // A missing file is reported when it is read.
  if (!isDynamicPattern(argument)) return itself;
  const parts = argument.split('/');
  const firstWildPart = parts.findIndex((part) => isDynamicPattern(part));
  const base = parts.slice(0, firstWildPart).join('/');
  const paths = await glob(argument, { expandDirectories: false });
  return paths.toSorted().map((path) => ({ path, name: relative(base, path) }));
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
  if (/[\\/]$/.test(output) || statSync(output, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(`${output} is a folder, where the name of a PNG file is needed`);
  }
  if (/^\.(svgz?|jpe?g|webp|avif|gif|pdf)$/i.test(extname(output))) {
    throw new UsageError(`only PNG is written, so the output cannot be named ${output}`);
  }
}
