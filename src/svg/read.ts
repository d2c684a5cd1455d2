/** The way from a file's bytes to its resolved tree: parse, style, load what it needs, resolve. */
import type { Budget } from './budget.ts';
import type { TextResolver } from './hooks.ts';
import type { ReadOptions } from './options.ts';
import { decodeSource } from './parse/decode.ts';
import { Lines } from './parse/lines.ts';
import { parseMarkup } from './parse/xml.ts';
import type { PreparedFile } from './resolve/resolution.ts';
import { walkRoot } from './resolve/root.ts';
import { loadPictures } from './resources/pictures.ts';
import { loadSprites } from './resources/sprites.ts';
import { SourceFile } from './source.ts';
import type { Drawing } from './tree.ts';
import { Warnings } from './warnings.ts';

async function loadText(source: SourceFile): Promise<TextResolver> {
  const { prepareText } = await import('./text/index.ts');
  return prepareText(source, source.budget);
}

/** A styled file, with all that resolving it needs. */
export async function readSource(
  input: string | Uint8Array,
  fileName: string,
  options: ReadOptions,
  budget: Budget,
): Promise<PreparedFile> {
  await budget.checkpoint();
  const content = await decodeSource(input, fileName, budget);
  const warnings = new Warnings(new Lines(content, fileName), options.onWarning);
  const source = new SourceFile(await parseMarkup(content, warnings, budget), warnings, options, budget);
  await source.readSheets();

  // As in a browser, a linked SVG file stands alone: it reads no files, and the caller's style sheet does not reach it.
  const linked = { ...options, styleSheet: undefined, width: undefined, height: undefined, isLinked: true };
  const { images, externalUses, hasText } = source.markup;
  const [pictures, sprites, text, filters] = await Promise.all([
    loadPictures(images, source, budget, (bytes, name) => readDrawing(bytes, name, linked, budget)),
    loadSprites(externalUses, source, (bytes, name) => readSource(bytes, name, linked, budget)),
    hasText ? loadText(source) : undefined,
    source.mayUseFilters ? import('./filters/index.ts') : undefined,
  ]);
  await budget.checkpoint();
  return { source, extras: { pictures, sprites, text, filters } };
}

export async function readDrawing(
  input: string | Uint8Array,
  fileName: string,
  options: ReadOptions,
  budget: Budget,
): Promise<Drawing> {
  const { source, extras } = await readSource(input, fileName, options, budget);
  const { elements, work, dashes } = budget;
  let drawing = await budget.follow(walkRoot(source, extras));
  // Few files measure in `ch`. Those that turn out to are resolved again, so that no other need load a font for it.
  if (source.needsFonts) {
    const text = extras.text ?? (await loadText(source));
    source.measureWith(text);
    Object.assign(budget, { elements, work, dashes });
    drawing = await budget.follow(walkRoot(source, extras));
  }
  await extras.text?.finish();
  for (const { file } of extras.sprites.values()) await file.extras.text?.finish();
  return drawing;
}
