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

// A reader such as `head` may leave early, which is no reason for a stack trace.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`error: ${explain(error)}`);
  process.exit(1);
});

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
