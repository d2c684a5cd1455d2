import { getSystemErrorMap } from 'node:util';
import { TilewrightError } from '../host/errors.ts';

/** The arguments ask for something that cannot be done. Nothing has been written. */
export class UsageError extends TilewrightError {
  override name = 'UsageError';
}

/** An error as one message. Only what is neither the input's fault nor the machine's comes with a stack. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, path } = error as NodeJS.ErrnoException;
  const systemReason = errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1];
  if (systemReason) return printable(path ? `${path}: ${systemReason}` : systemReason);
  return error instanceof TilewrightError ? inCommandTerms(error.message) : (error.stack ?? error.message);
}

let isOutputWatched = false;

/** Standard output. It is not touched until it is needed, since setting it up takes as long as drawing an icon. */
export function standardOutput(): NodeJS.WriteStream {
  if (isOutputWatched) return process.stdout;
  isOutputWatched = true;
  // A reader such as `head` may leave early, which is no reason for a stack trace.
  return process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') console.error(`error: ${explain(error)}`);
    process.exit(1);
  });
}

export function print(line: string): void {
  standardOutput().write(`${line}\n`);
}

/** A message of the library, with the options that it advises spelled as flags. */
export function inCommandTerms(message: string): string {
  return printable(message)
    .replace(/raise limits\.(\w+)/, 'pass --limit $1=N')
    .replace(/\bresourceRoot\b/, '--resource-root')
    .replace(/\bbaseDir\b/, '--resources-dir');
}

/** Spells out control characters, which a file or its name could otherwise use to command the terminal. */
export function printable(text: string): string {
  return text.replace(/(?!\n)\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** `1 file`, `1,000 files`. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
