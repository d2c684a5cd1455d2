import type { Budget } from '../budget.ts';
import { SvgError } from '../errors.ts';
import type { Warnings } from '../warnings.ts';
import { type Markup, MarkupBuilder } from './builder.ts';
import { MarkupParser } from './parser.ts';

/** About 30 ms of parsing, after which a deadline gets its chance. A slice of a string is slower to read than the whole. */
const CHUNK_LENGTH = 1 << 22;

/** Reads XML into elements. The rare file that turns out to need all its character data is read again. */
export async function parseMarkup(
  text: string,
  warnings: Warnings,
  budget: Budget,
  keepsAllText: boolean = false,
): Promise<Markup> {
  const { lines } = warnings;
  const builder = new MarkupBuilder(budget, keepsAllText);
  const document = new MarkupParser({ text, builder, warnings, budget });
  const step = budget.hasSignal ? CHUNK_LENGTH : text.length;
  for (let start = 0; start < text.length; start += step) {
    document.read(text.slice(start, start + step));
    await budget.checkpoint();
  }
  document.read(null);
  if (builder.hasQuotes && !keepsAllText) return parseMarkup(text, warnings, budget, true);

  const { root } = builder;
  if (!root) return document.refuse('there is no <svg> element');
  if (root.name !== 'svg' || root.namespace !== 'svg') {
    const problem = root.name === 'svg' ? 'is not in the namespace http://www.w3.org/2000/svg' : 'is not <svg>';
    throw new SvgError(lines.locateTag(root.offset), `the root element <${root.name}> ${problem}`);
  }
  return Object.assign(builder, { root, linkedSheets: linkedSheets(text.slice(0, root.offset)) });
}

function linkedSheets(prolog: string): string[] {
  if (!prolog.includes('<?xml-stylesheet')) return [];
  return Array.from(prolog.matchAll(/<!--[^]*?-->|<\?xml-stylesheet\s([^>]*)>/g), ([, fields = '']) =>
    /xsl|alternate\s*=\s*.yes/.test(fields) ? undefined : /\bhref\s*=\s*(["'])(.*?)\1/.exec(fields)?.[2],
  ).filter((url) => url !== undefined);
}
