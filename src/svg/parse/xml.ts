import type { Budget } from '../budget.ts';
import { SvgError } from '../errors.ts';
import type { Warnings } from '../warnings.ts';
import { type Markup, MarkupBuilder } from './builder.ts';
import { Entities, MARKUP_FENCE } from './entities.ts';
import { XmlParser } from './saxes.ts';

/** Templates often leave a blank line above the declaration, which changes nothing about the picture. */
const HARMLESS = /XML declaration must (?:be|appear) at the start/;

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
  const document = new XmlParser({ position: false });
  let entities: Entities | undefined;

  function fail(problem: string): never {
    throw new SvgError(lines.locate(Math.max(0, Math.min(document.position, text.length) - 1)), problem);
  }

  function explain(message: string): string {
    if (message !== 'undefined entity.') return message.replace(/\.$/, '');
    const reference = text.slice(text.lastIndexOf('&', document.position - 1), document.position);
    return `the entity ${reference} is not defined; write the character itself, or its number as in &#160;`;
  }

  function addText(data: string, depth: number): void {
    if (!entities) return builder.text(data);
    for (const [index, part] of data.split(MARKUP_FENCE).entries()) {
      if (index % 2 === 0) builder.text(part);
      else
        listen(new XmlParser({ position: false, fragment: true }), depth + 1)
          .write(entities.markup(part, depth))
          .close();
    }
  }

  function listen(parser: XmlParser, depth: number): XmlParser {
    entities?.define(parser.ENTITIES);
    parser.on('error', ({ message }) => HARMLESS.test(message) || fail(explain(message)));
    parser.onAttribute((name, value) => builder.attribute(name, value));
    parser.on('opentag', ({ name }) => builder.open(name, document.position));
    parser.on('closetag', () => builder.close());
    parser.on('text', (data) => addText(data, depth));
    parser.on('cdata', (data) => builder.text(data));
    return parser;
  }

  // With an eighth handler V8 turns the parser into a hash table, and it runs at a fifth of the speed.
  document.on('doctype', (doctype) => {
    const warn = (message: string): void => warnings.at(document.position, message);
    entities = new Entities(doctype, budget, { fail, warn });
    entities.define(document.ENTITIES);
  });
  listen(document, 0);
  const step = budget.hasSignal ? CHUNK_LENGTH : text.length;
  for (let start = 0; start < text.length; start += step) {
    document.write(text.slice(start, start + step));
    await budget.checkpoint();
  }
  document.close();
  if (builder.hasQuotes && !keepsAllText) return parseMarkup(text, warnings, budget, true);

  const { root } = builder;
  if (!root) return fail('there is no <svg> element');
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
