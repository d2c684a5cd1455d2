/** `@font-face` rules. */
import { Cache } from '../../common/cache.ts';
import { LimitError, TilewrightError } from '../../host/errors.ts';
import { parseFontFamily, parseFontStretch, parseFontStyle, parseFontWeight } from '../../text/css-font.ts';
import type { FaceDescriptors, Fonts } from '../../text/fonts.ts';
import type { Range } from '../../text/sfnt.ts';
import type { FontFaceRule, Source } from '../hooks.ts';
import { parseCall, splitList, unquote } from '../style/syntax.ts';

const FONTS_KEPT = 16;
const UNREADABLE_FORMAT = /format\(\s*["']?(svg|embedded-opentype)/i;

/** Fonts are parsed once for each array of bytes, so a font that comes again must come as the same array. */
const recentFonts = new Cache<string, { bytes: Uint8Array }>(FONTS_KEPT);

function asSeenBefore(bytes: Uint8Array, family: string): Uint8Array {
  const seen = recentFonts.obtain(`${bytes.length} ${family}`, () => ({ bytes }));
  for (let index = 0; seen.bytes !== bytes && index < bytes.length; index++) {
    if (seen.bytes[index] !== bytes[index]) seen.bytes = bytes;
  }
  return seen.bytes;
}

function parseRange(text: string | undefined, parse: (word: string) => number | undefined): Range | undefined {
  const [first, last = first] = splitList(text ?? '').map((word) => parse(word));
  return first === undefined || last === undefined ? undefined : [Math.min(first, last), Math.max(first, last)];
}

function parseUnicodeRange(text: string | undefined): Range[] | undefined {
  const ranges = Array.from(
    (text ?? '').matchAll(/u\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?/gi),
    ([, first, last]): Range => [
      parseInt(first.replaceAll('?', '0'), 16),
      parseInt(last ?? first.replaceAll('?', 'f'), 16),
    ],
  );
  return ranges.length > 0 ? ranges : undefined;
}

/** Tries the rule's sources in turn, until one gives a font. */
async function addFontFace({ descriptors, element }: FontFaceRule, fonts: Fonts, source: Source): Promise<void> {
  const [family] = parseFontFamily(descriptors['font-family'] ?? '');
  if (family === undefined) return;
  const style = parseFontStyle(descriptors['font-style'] ?? '');
  const face: FaceDescriptors = {
    family,
    weight: parseRange(descriptors['font-weight'], parseFontWeight),
    stretch: parseRange(descriptors['font-stretch'], parseFontStretch),
    slanted: style && style !== 'normal',
    unicodeRange: parseUnicodeRange(descriptors['unicode-range']),
  };
  for (const call of splitList(descriptors.src ?? '', ',').map(parseCall)) {
    if (call?.name === 'local' && fonts.addLocal(unquote(call.body), face)) return;
    if (call?.name !== 'url' || UNREADABLE_FORMAT.test(call.rest)) continue;
    const bytes = await source.load(unquote(call.body).trim(), element);
    if (!bytes) continue;
    try {
      return await fonts.add(asSeenBefore(bytes, family), face);
    } catch (error) {
      if (error instanceof LimitError || !(error instanceof TilewrightError)) throw error;
      source.warn(element, error.message);
    }
  }
}

export async function addFontFaces(fonts: Fonts, source: Source): Promise<void> {
  for (const rule of source.fontFaces) await addFontFace(rule, fonts, source);
}
