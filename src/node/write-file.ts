// Most calls are synchronous: for a small file, a trip to the thread pool for each would cost more than drawing it.
import { closeSync, mkdirSync, openSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isUint8Array } from 'node:util/types';

type Contents = string | Uint8Array | AsyncIterable<Uint8Array>;

const unfinished = new Set<string>();

/**
 * Writes a file whole or not at all, making its folder if need be: the contents go to a file beside it, which then
 * takes its place. A link is followed, and a pipe or device is written as it is.
 */
export async function writeFileAtomically(path: string, contents: Contents): Promise<void> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return writeAndClose(openSync(path, 'w'), contents);
  const target = existing ? realpathSync.native(path) : path;
  if (!existing) mkdirSync(dirname(target), { recursive: true });

  const temporary = join(dirname(target), `.tilewright-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  unfinished.add(temporary);
  try {
    await writeAndClose(openSync(temporary, 'wx', existing?.mode), contents);
    // Replacing a file may wait for the disk.
    await rename(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    // The caller knows nothing of the temporary file.
    if ((error as NodeJS.ErrnoException).path === temporary) Object.assign(error as Error, { path });
    throw error;
  } finally {
    unfinished.delete(temporary);
  }
}

async function writeAndClose(descriptor: number, contents: Contents): Promise<void> {
  try {
    if (typeof contents === 'string' || isUint8Array(contents)) writeFileSync(descriptor, contents);
    else for await (const piece of contents) writeFileSync(descriptor, piece);
  } finally {
    closeSync(descriptor);
  }
}

/** Removes what writes in progress have left on disk. For a process that is about to be stopped. */
export function discardUnfinishedFiles(): void {
  for (const temporary of unfinished) rmSync(temporary, { force: true });
}
