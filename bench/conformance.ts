/** `npm run conformance -- FOLDER`: draws each SVG file that has a PNG beside it, and counts those that agree. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { globSync } from 'tinyglobby';
import { addDrawingOptions, numberFrom, readInput, sharedOptions, type DrawingFlags } from '../src/cli/flags.ts';
import { decodePng } from '../src/node/decode-png.ts';
import { encodePng, svgToPng } from '../src/node/index.ts';
import { htmlReport, type ReportEntry } from '../src/node/report/report.ts';
import { writeFileAtomically } from '../src/node/write-file.ts';
import { compareImages, drawDifference } from '../src/testing/index.ts';
import { MAX_WRONG_PIXELS, countWrongPixels } from './harness/agreement.ts';

interface Flags extends DrawingFlags {
  readonly only?: RegExp;
  readonly skip?: RegExp;
  readonly ownSize?: boolean;
  readonly exactEdges?: RegExp;
  readonly min?: number;
  readonly report?: string;
}

program
  .name('npm run conformance --')
  .argument('<folder>')
  .option('--only <regex>', 'take only the paths that match', (text) => new RegExp(text))
  .option('--skip <regex>', 'leave out the paths that match', (text) => new RegExp(text))
  .option('--own-size', "draw each file at its own size, not at its reference's")
  .option(
    '--exact-edges <regex>',
    'allow nothing extra along edges in the paths that match',
    (text) => new RegExp(text),
  )
  .option('--min <count>', 'exit with status 1 if fewer files pass', numberFrom(0))
  .option('--report <file>', 'write an HTML report of the failures');
const flags = addDrawingOptions(program).parse().opts<Flags>();
const [folder] = program.args;
const shared = { ...(await sharedOptions(flags)), resourceRoot: flags.resourceRoot ?? folder };

const referenceOf = (name: string) => join(folder, name.replace(/\.svgz?$/, '.png'));
const names = globSync('**/*.{svg,svgz}', { cwd: folder })
  .filter((name) => existsSync(referenceOf(name)) && (flags.only?.test(name) ?? true) && !flags.skip?.test(name))
  .toSorted();
if (names.length === 0) program.error(`error: ${folder} has no SVG file with a PNG of the same name beside it`);

/** Undefined where the file passes. */
async function check(name: string): Promise<ReportEntry | undefined> {
  const expected = readFileSync(referenceOf(name));
  const reference = decodePng(expected, referenceOf(name));
  const { source, options } = await readInput(join(folder, name), shared);
  const size = flags.ownSize ? {} : ({ width: reference.width, height: reference.height, fit: 'fill' } as const);
  const actual = await svgToPng(source, { ...options, ...size });
  const image = decodePng(actual, name);

  let description = `${image.width}×${image.height}, not ${reference.width}×${reference.height}`;
  if (image.width === reference.width && image.height === reference.height) {
    const wrong = countWrongPixels(image, reference, { exactEdges: flags.exactEdges?.test(name) });
    if (wrong <= MAX_WRONG_PIXELS) return undefined;
    description = `${wrong} wrong pixels`;
  }
  if (!flags.report) return { name, description };
  const diff = await encodePng(drawDifference(compareImages(image, reference, { tolerance: 8, edgeTolerance: 0.5 })));
  return { name, description, expected, actual, diff };
}

const failures: ReportEntry[] = [];
for (const name of names) {
  const failure = await check(name).catch((error: Error) => ({ name, description: error.message }));
  if (!failure) continue;
  failures.push(failure);
  console.log(`FAIL ${name}: ${failure.description}`);
}
if (flags.report) await writeFileAtomically(flags.report, htmlReport(failures));

const passed = names.length - failures.length;
console.log(`${folder}: ${passed} of ${names.length} pass (${((100 * passed) / names.length).toFixed(1)}%)`);
if (passed < (flags.min ?? 0)) program.error(`error: at least ${flags.min} must pass`);
