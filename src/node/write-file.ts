import { rmSync } from 'node:fs';
import { mkdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

const unfinished = new Set<string>();

/**
 * Writes a file whole or not at all, making its folder if need be: the data goes to a file beside it, which then takes
 * its place. A link is followed, and a pipe or device is written as it is.
 */
export async function writeFileAtomically(path: string, data: string | Uint8Array | AsyncIterable<Uint8Array>) {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) return writeFile(path, data);
  const target = existing ? await realpath(path) : path;
  if (!existing) await mkdir(dirname(target), { recursive: true });

  const temporary = join(dirname(target), `.tilewright-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  unfinished.add(temporary);
  try {
    await writeFile(temporary, data, { flag: 'wx', mode: existing?.mode });
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  } finally {
    unfinished.delete(temporary);
  }
}

/** Removes what writes in progress have left on disk. For a process that is about to be stopped. */
export function discardUnfinishedFiles(): void {
  for (const temporary of unfinished) rmSync(temporary, { force: true });
}
