import { closeSync, openSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliDecompressSync, inflateSync } from 'node:zlib';
import type { FontFile, FontHost } from '../fonts.ts';
import { vettedPng } from './vetted-png.ts';

const require = createRequire(import.meta.url);

const FONT_NAME = /\.(ttf|otf|ttc|otc|woff2?)$/i;
const BUNDLED_STYLES = ['400Regular', '400Regular_Italic', '700Bold', '700Bold_Italic'];

const files = new Map<string, { modified: number; file: FontFile }>();

function open(path: string): FontFile {
  const { size, mtimeMs: modified } = statSync(path);
  const known = files.get(path);
  if (known?.modified === modified && known.file.size === size) return known.file;
  const read = (offset: number, length: number): Uint8Array => {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - offset)));
    const descriptor = openSync(path, 'r');
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
    } finally {
      closeSync(descriptor);
    }
  };
  const file = { name: path, size, read };
  files.set(path, { modified, file });
  return file;
}

interface Listing {
  /** Each folder that was walked (by its real path) and each font in it, with the time of its last change. */
  readonly stamps: Map<string, number>;
  readonly fonts: FontFile[];
}

const listings = new Map<string, Listing>();

/** Follows links, and visits each folder once. Entries that cannot be read are passed over, as are macOS's `._` files. */
function walk(folder: string, listing: Listing): void {
  const real = realpathSync(folder);
  if (listing.stamps.has(real)) return;
  listing.stamps.set(real, statSync(real).mtimeMs);
  for (const name of readdirSync(real).toSorted()) {
    const path = join(real, name);
    try {
      const entry = statSync(path);
      if (entry.isDirectory()) walk(path, listing);
      if (!entry.isFile() || !FONT_NAME.test(name) || name.startsWith('._')) continue;
      listing.stamps.set(path, entry.mtimeMs);
      listing.fonts.push(open(path));
    } catch {
      continue;
    }
  }
}

const isCurrent = ({ stamps }: Listing): boolean =>
  [...stamps].every(([path, modified]) => statSync(path, { throwIfNoEntry: false })?.mtimeMs === modified);

function list(folder: string): readonly FontFile[] {
  const path = resolve(folder);
  let listing = listings.get(path);
  if (!listing || !isCurrent(listing)) {
    listing = { stamps: new Map(), fonts: [] };
    walk(path, listing);
    listings.set(path, listing);
  }
  return listing.fonts;
}

function systemFolders(): string[] {
  const { env, platform } = process;
  const home = homedir();
  if (platform === 'darwin') return [join(home, 'Library/Fonts'), '/Library/Fonts', '/System/Library/Fonts'];
  if (platform === 'win32') {
    const local = env.LOCALAPPDATA ?? join(home, 'AppData/Local');
    return [join(local, 'Microsoft/Windows/Fonts'), join(env.WINDIR ?? 'C:/Windows', 'Fonts')];
  }
  const shared = [env.XDG_DATA_HOME || join(home, '.local/share'), '/usr/local/share', '/usr/share'];
  const folders = new Set([...shared, ...(env.XDG_DATA_DIRS?.split(':').filter(Boolean) ?? [])]);
  return [join(home, '.fonts'), ...[...folders].map((folder) => join(folder, 'fonts'))];
}

function listIfThere(folder: string): readonly FontFile[] {
  try {
    return list(folder);
  } catch {
    return [];
  }
}

function unpackedLength(stream: Uint8Array, format: 'zlib' | 'brotli', most: number): number {
  try {
    return (format === 'zlib' ? inflateSync : brotliDecompressSync)(stream, { maxOutputLength: most }).length;
  } catch (error) {
    if (error instanceof RangeError) return Infinity;
    throw error;
  }
}

let bundled: FontFile[] | undefined;

/** Fonts in the file system. */
export const fontHost: FontHost = {
  open: async (path) => open(typeof path === 'string' ? resolve(path) : fileURLToPath(path)),
  list,
  system: () => systemFolders().flatMap(listIfThere),
  bundled: async () =>
    (bundled ??= BUNDLED_STYLES.map((style) =>
      open(require.resolve(`@expo-google-fonts/arimo/${style}/Arimo_${style}.ttf`)),
    )),
  unpackedLength,
  decodePng: (bytes) =>
    (require('pngjs') as typeof import('pngjs')).PNG.sync.read(vettedPng(bytes), { checkCRC: false }),
};
