import type { Source } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import type { PreparedFile } from '../resolve/resolution.ts';
import { isRecoverable } from './load.ts';
import { quoteUrl } from './pictures.ts';

/** An element of another file, as in `<use href="icons.svg#tick">`. */
export interface Sprite {
  readonly file: PreparedFile;
  readonly element: SourceElement;
}

/** Loads what `use` elements link to in other files, each file once. One that cannot be read is a warning. */
export async function loadSprites(
  uses: readonly SourceElement[],
  source: Source,
  readFile: (bytes: Uint8Array, name: string) => Promise<PreparedFile>,
): Promise<Map<SourceElement, Sprite>> {
  async function load(url: string, use: SourceElement): Promise<PreparedFile | undefined> {
    const bytes = await source.load(url, use);
    try {
      return bytes && (await readFile(bytes, quoteUrl(url).slice(1, -1)));
    } catch (error) {
      if (!isRecoverable(error)) throw error;
      source.warn(use, `refers to a file that is not well-formed SVG (${error.message})`);
      return undefined;
    }
  }

  const files = new Map<string, PreparedFile | undefined>();
  const sprites = new Map<SourceElement, Sprite>();
  for (const use of uses) {
    const link = use.attributes.href!.trim();
    const [url, id] = link.split('#');
    if (!files.has(url)) files.set(url, await load(url, use));
    const file = files.get(url);
    if (!file) continue;
    const element = id ? file.source.elementById(id) : file.source.root;
    if (element) sprites.set(use, { file, element });
    else source.warn(use, `refers to ${quoteUrl(link)}, but no element of that file has that id`);
  }
  return sprites;
}
