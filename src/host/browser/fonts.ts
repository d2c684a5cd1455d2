import { TilewrightError } from '../errors.ts';
import { type FontFile, type FontHost, fontFileOf } from '../fonts.ts';

const files = new Map<string, Promise<FontFile>>();

async function download(address: string): Promise<FontFile> {
  const response = await fetch(address).catch((cause: unknown) => {
    throw new TilewrightError('it could not be fetched', { cause });
  });
  if (!response.ok) throw new TilewrightError(`the server answered ${response.status}`);
  return fontFileOf(address, new Uint8Array(await response.arrayBuffer()));
}

function open(path: string | URL): Promise<FontFile> {
  const address = String(path);
  let file = files.get(address);
  if (!file) {
    file = download(address);
    files.set(address, file);
    file.catch(() => files.delete(address));
  }
  return file;
}

/** Fonts by URL. A page cannot read the fonts of the machine. */
export const fontHost: FontHost = {
  open,
  list() {
    throw new TilewrightError('a browser has no folders; give each URL in fonts.files');
  },
  system: () => [],
  // The build copies these files beside this module, where a page finds them with or without a bundler.
  bundled: () =>
    Promise.all(
      [
        new URL('../../../node_modules/@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf', import.meta.url),
        new URL('../../../node_modules/@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf', import.meta.url),
      ].map(open),
    ),
};
