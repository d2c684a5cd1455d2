/** The `tilewright` command. Exit status: 0 done, 1 failed or different, 2 wrong usage. */
import { CommanderError } from 'commander';
import { discardUnfinishedFiles } from '../node/write-file.ts';
import { UsageError, explain } from './messages.ts';
import { createProgram } from './program.ts';

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
  process.once(signal, () => {
    discardUnfinishedFiles();
    process.kill(process.pid, signal);
  });
}

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      // Commander has printed the help or the mistake.
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else {
      console.error(`error: ${explain(error)}`);
      process.exitCode = error instanceof UsageError ? 2 : 1;
    }
  });
