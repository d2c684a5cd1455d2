/** The way from a file's bytes to its resolved tree: parse, style, load what it needs, resolve. */
import type { Budget } from './budget.ts';
import type { SvgOptions } from './options.ts';
import { decodeSource } from './parse/decode.ts';
import type { Extras } from './resolve/resolution.ts';
import { resolveRoot } from './resolve/root.ts';
import { loadPictures } from './resources/pictures.ts';
import { SourceFile } from './source.ts';
import type { Drawing } from './tree.ts';

/** A styled file, with all that resolving it needs. */
export async function readSource(
  input: string | Uint8Array,
  fileName: string,
  options: SvgOptions,
  budget: Budget,
): Promise<{ source: SourceFile; extras: Extras }> {
  const { signal } = options;
  signal?.throwIfAborted();
  const source = new SourceFile(await decodeSource(input, fileName, budget), fileName, options, budget);
  await source.readSheets();

  // As in a browser, an SVG image stands alone: it reads no files, and the caller's style sheet does not reach it.
  const imageOptions = { ...options, baseDir: undefined, styleSheet: undefined };
  const readImage = (bytes: Uint8Array, name: string): Promise<Drawing> =>
    readDrawing(bytes, name, imageOptions, budget);
  const [pictures, text, filters] = await Promise.all([
    loadPictures(source.markup.images, source, budget, readImage),
    source.markup.hasText
      ? import('./text/index.ts').then(({ prepareText }) => prepareText(source, budget))
      : undefined,
    source.mayUseFilters ? import('./filters/index.ts') : undefined,
  ]);
  signal?.throwIfAborted();
  return { source, extras: { pictures, text, filters } };
}

export async function readDrawing(
  input: string | Uint8Array,
  fileName: string,
  options: SvgOptions,
  budget: Budget,
): Promise<Drawing> {
  const { source, extras } = await readSource(input, fileName, options, budget);
  const drawing = budget.withinStack(() => resolveRoot(source, extras));
  await extras.text?.finish();
  return drawing;
}
