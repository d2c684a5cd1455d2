import { readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { TilewrightError } from '../errors.ts';
import type { ResourceAccess } from '../host.ts';

const OUTSIDE = 'is outside the resource root and was not read; pass resourceRoot to allow it';

function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

export async function readResource(url: string, access: ResourceAccess): Promise<Uint8Array | undefined> {
  try {
    const [root, base] = await Promise.all([realpath(access.resourceRoot), realpath(access.baseDir)]);
    const path = fileURLToPath(new URL(url, pathToFileURL(join(base, sep))));
    // The name is judged before the disk is touched, so that a warning never tells what exists outside the root.
    if (!isWithin(root, path) && !isWithin(resolve(access.resourceRoot), path)) throw new TilewrightError(OUTSIDE);
    const file = await realpath(path);
    if (!isWithin(root, file)) throw new TilewrightError(OUTSIDE);
    const status = await stat(file);
    if (!status.isFile()) throw new TilewrightError('is not a file');
    return status.size > access.maxBytes ? undefined : await readFile(file);
  } catch (cause) {
    if (cause instanceof TilewrightError) throw cause;
    const { code } = cause as NodeJS.ErrnoException;
    throw new TilewrightError(code === 'ENOENT' ? 'does not exist' : `could not be read (${code})`, { cause });
  }
}
