import { host } from '#host';
import { readImageHeader, whyUndecoded } from '../../image/header.ts';
import type { Pixels } from '../../image/pixels.ts';
import type { Budget } from '../budget.ts';
import type { Source } from '../hooks.ts';
import { type SourceElement, isExternal } from '../parse/element.ts';
import type { Drawing } from '../tree.ts';
import { isRecoverable } from './load.ts';

/** A drawing in an `image`, with what its copies cost. */
export interface NestedDrawing extends Drawing {
  readonly elements: number;
  readonly work: number;
}

export type Picture = Pixels | NestedDrawing;

/** Reads an SVG image. */
export type DrawingReader = (bytes: Uint8Array, name: string) => Promise<Drawing>;

/** Loads what `image` and `feImage` elements link to, each address once. One that cannot be read is a warning. */
export async function loadPictures(
  elements: readonly SourceElement[],
  source: Source,
  budget: Budget,
  readDrawing: DrawingReader,
): Promise<Map<SourceElement, Picture | undefined>> {
  async function load(url: string, element: SourceElement): Promise<Picture | undefined> {
    const bytes = await source.load(url, element);
    if (!bytes) return undefined;
    const header = readImageHeader(bytes);
    if (header) {
      budget.check('imagePixels', (budget.imagePixels += header.pixels));
      const skip = (cause?: unknown): undefined => {
        source.warn(element, `${quoteUrl(url)} ${whyUndecoded(header, cause)}`);
      };
      return header.pixels > 0 ? host.decodeImage(bytes, header.format).catch(skip) : skip();
    }
    try {
      const { elements: elementsBefore, work: workBefore } = budget;
      const drawing = await readDrawing(bytes, quoteUrl(url).slice(1, -1));
      return { ...drawing, elements: budget.elements - elementsBefore, work: budget.work - workBefore };
    } catch (error) {
      if (!isRecoverable(error)) throw error;
      source.warn(element, `is not a PNG, JPEG, GIF, WebP or well-formed SVG image (${error.message})`);
      return undefined;
    }
  }

  const byUrl = new Map<string, Picture | undefined>();
  const pictures = new Map<SourceElement, Picture | undefined>();
  for (const element of elements) {
    const url = element.attributes.href?.trim();
    if (!isExternal(url)) continue;
    await budget.checkpoint();
    if (!byUrl.has(url)) byUrl.set(url, await load(url, element));
    pictures.set(element, byUrl.get(url));
  }
  return pictures;
}

/** An address as messages show it. */
export const quoteUrl = (url: string): string => `"${url.length > 120 ? `${url.slice(0, 40)}…` : url}"`;
