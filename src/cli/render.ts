/** `tilewright render`. */
import { pipeline } from 'node:stream/promises';
import { sharedRenderer } from '../node/shared-renderer.ts';
import { svgToPngStream, type SvgToPngOptions } from '../node/svg-to-png.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import { STANDARD_STREAM, readInput, sharedOptions, type DrawingFlags } from './flags.ts';
import { planJobs, type Job, type OutputFlags } from './jobs.ts';
import { counted, explain, inCommandTerms, printable, standardOutput } from './messages.ts';
import { startProgress } from './progress.ts';

interface RenderFlags extends DrawingFlags, OutputFlags {
  readonly effort?: number;
  readonly quiet?: boolean;
}

/** While one file is drawn, others are read and parsed, or compressed and written. */
const JOBS_AT_ONCE = 4;

export async function render(args: string[], flags: RenderFlags): Promise<void> {
  const start = performance.now();
  const { jobs, problems } = await planJobs(args, flags);
  const shared = { ...(await sharedOptions(flags)), effort: flags.effort };
  // A missing GPU is one error, not one for each file.
  if (flags.backend === 'gpu') await sharedRenderer('gpu');
  for (const problem of problems) console.error(`error: ${problem}`);

  const isBatch = jobs.length > 1 && !flags.quiet;
  const progress = await startProgress(jobs.length, { visible: isBatch && process.stderr.isTTY });
  let failures = 0;
  let warnings = 0;
  const onWarning = ({ message }: { message: string }) => {
    warnings++;
    if (!flags.quiet) progress.log(`warning: ${inCommandTerms(message)}`);
  };

  const queue = jobs.values();
  const work = async () => {
    for (const job of queue) {
      await runJob(job, { ...shared, onWarning }).catch((error: unknown) => {
        failures++;
        progress.log(`error: ${aboutJob(job, explain(error))}`);
      });
      progress.advance();
      // A small file is done without a turn of the event loop, which the progress bar and Ctrl-C need.
      await new Promise(setImmediate);
    }
  };
  await Promise.all(Array.from({ length: JOBS_AT_ONCE }, work));
  progress.stop();

  if (isBatch) {
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    const trouble = [failures && `${failures} failed`, warnings && counted(warnings, 'warning')].filter(Boolean);
    console.error([`Rendered ${counted(jobs.length - failures, 'file')} in ${seconds} s`, ...trouble].join('; '));
  }
  if (failures > 0 || problems.length > 0) process.exitCode = 1;
}

async function runJob({ input, output }: Job, shared: SvgToPngOptions): Promise<void> {
  const { source, options } = await readInput(input, shared);
  const png = svgToPngStream(source, options);
  await (output === STANDARD_STREAM ? pipeline(png, standardOutput()) : writeFileAtomically(output, png));
}

/** In a batch, a message is of no use unless it names its file. */
function aboutJob({ input }: Job, message: string): string {
  const name = printable(input === STANDARD_STREAM ? '<stdin>' : input);
  return message.startsWith(name) ? message : `${name}: ${message}`;
}
