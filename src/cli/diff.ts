/** `tilewright diff`. */
import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { decodePng } from '../node/decode-png.ts';
import { encodePng } from '../node/png.ts';
import { htmlReport, type ReportEntry } from '../node/report/report.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import { compareImages, describeComparison, drawDifference, type CompareOptions } from '../testing/index.ts';
import { findFiles } from './files.ts';
import { checkPngName } from './jobs.ts';
import { UsageError, counted, explain, print, printable } from './messages.ts';

interface DiffFlags extends CompareOptions {
  readonly output?: string;
  readonly report?: string;
}

interface Pair {
  readonly name: string;
  readonly expected: string;
  readonly actual: string;
  /** Where the picture of the difference goes. */
  readonly output?: string;
}

export async function diff(expected: string, actual: string, flags: DiffFlags): Promise<void> {
  const areFolders = (await stat(expected)).isDirectory();
  if (areFolders !== (await stat(actual)).isDirectory()) throw new UsageError('compare two files, or two folders');
  if (!areFolders && flags.output) checkPngName(flags.output);
  const pairs = areFolders
    ? await pairFolders(expected, actual, flags.output)
    : [{ name: actual, expected, actual, output: flags.output }];
  refuseToOverwrite(pairs, flags.report);

  const failures: ReportEntry[] = [];
  for (const pair of pairs) {
    const { name } = pair;
    const failure = await comparePair(pair, flags, { alwaysDraw: !areFolders }).catch((error: unknown) => ({
      name,
      description: explain(error),
    }));
    if (!failure) continue;
    print(printable(`${name}: ${failure.description.replaceAll('\n', '\n  ')}`));
    // Only the report needs the images kept.
    failures.push(flags.report ? failure : { name, description: failure.description });
  }

  if (areFolders) print(`${failures.length} of ${counted(pairs.length, 'image')} differ.`);
  else if (failures.length === 0) print('The images match.');
  if (flags.report) await writeFileAtomically(flags.report, htmlReport(failures));
  if (failures.length > 0) process.exitCode = 1;
}

async function pairFolders(expected: string, actual: string, outDir: string | undefined): Promise<Pair[]> {
  const list = async (cwd: string) => {
    const found = await findFiles('**/*.png', { cwd, caseSensitiveMatch: false });
    if (found.errors.length > 0) throw found.errors[0];
    return found.names;
  };
  const names = new Set([...(await list(expected)), ...(await list(actual))]);
  if (names.size === 0) throw new UsageError(`neither ${expected} nor ${actual} holds a PNG file`);
  return [...names].toSorted().map((name) => ({
    name,
    expected: join(expected, name),
    actual: join(actual, name),
    output: outDir && join(outDir, name),
  }));
}

function refuseToOverwrite(pairs: readonly Pair[], report: string | undefined): void {
  const inputs = new Set(pairs.flatMap(({ expected, actual }) => [resolve(expected), resolve(actual)]));
  const clash = [report, ...pairs.map(({ output }) => output)].find((path) => path && inputs.has(resolve(path)));
  if (clash) throw new UsageError(`${clash} is an input, and would be overwritten`);
  if (report && pairs.some(({ output }) => output && resolve(output) === resolve(report))) {
    throw new UsageError(`${report} cannot be both the report and the picture of a difference`);
  }
}

/** Undefined where the images match. With `alwaysDraw` the picture is written even then, so that none is stale. */
async function comparePair(
  pair: Pair,
  flags: DiffFlags,
  { alwaysDraw }: { alwaysDraw: boolean },
): Promise<ReportEntry | undefined> {
  const { name, output } = pair;
  const read = async (path: string) => (existsSync(path) ? readFile(path) : undefined);
  const [expected, actual] = [await read(pair.expected), await read(pair.actual)];
  if (!expected || !actual) {
    return { name, description: `${expected ? pair.actual : pair.expected} is missing.`, expected, actual };
  }

  const comparison = compareImages(decodePng(actual, pair.actual), decodePng(expected, pair.expected), flags);
  const isDrawn = comparison.pass ? alwaysDraw && output : (output ?? flags.report);
  const picture = isDrawn ? await encodePng(drawDifference(comparison)) : undefined;
  if (output && picture) await writeFileAtomically(output, picture);
  if (comparison.pass) return undefined;
  return { name, description: await describeComparison(comparison), expected, actual, diff: picture };
}
