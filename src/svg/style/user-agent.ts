/** The styles that a browser gives HTML before the page's own. */
import type { SourceElement } from '../parse/element.ts';
import { type Declaration, declare, parseDeclarations } from './declarations.ts';

const heading = (size: number, margin: number): string =>
  `display:block;font-weight:bold;font-size:${size}em;margin:${margin}em 0`;

const DEFAULT_STYLES: Record<string, string> = {
  'html div section article header footer nav main figure figcaption address dl dt form': 'display:block',
  'head style script title meta link template': 'display:none',
  body: 'display:block;margin:8px',
  p: 'display:block;margin:1em 0',
  blockquote: 'display:block;margin:1em 40px',
  center: 'display:block;text-align:center',
  pre: 'display:block;margin:1em 0;white-space:pre;font-family:monospace',
  hr: 'display:block;margin:0.5em auto;border:1px inset gray',
  ul: 'display:block;margin:1em 0;padding-left:40px;list-style-type:disc',
  ol: 'display:block;margin:1em 0;padding-left:40px;list-style-type:decimal',
  li: 'display:list-item',
  table: 'display:table',
  'thead tbody tfoot': 'display:table-row-group',
  tr: 'display:table-row',
  td: 'display:table-cell;padding:1px;vertical-align:middle',
  th: 'display:table-cell;padding:1px;vertical-align:middle;font-weight:bold;text-align:center',
  h1: heading(2, 0.67),
  h2: heading(1.5, 0.83),
  h3: heading(1.17, 1),
  h4: heading(1, 1.33),
  h5: heading(0.83, 1.67),
  h6: heading(0.67, 2.33),
  'b strong': 'font-weight:bolder',
  'i em cite var dfn': 'font-style:italic',
  'u ins': 'text-decoration:underline',
  's strike del': 'text-decoration:line-through',
  'code kbd samp tt': 'font-family:monospace',
  small: 'font-size:smaller',
  big: 'font-size:larger',
  sub: 'font-size:smaller;vertical-align:sub',
  sup: 'font-size:smaller;vertical-align:super',
  mark: 'background-color:yellow;color:black',
  nobr: 'white-space:nowrap',
};

const THIN_RULE_STYLE = 'border-width:0;height:1px;background-color:gray';
const LINK_STYLE = 'color:#00e;text-decoration:underline';

const FONT_SIZES = ['x-small', 'small', 'medium', 'large', 'x-large', 'xx-large', 'xxx-large'];
const MEDIUM = 3;

/** The `size` of a `font` element is from 1 to 7, or with a sign, relative to medium. */
function legacyFontSize(text: string = ''): string | undefined {
  const size = parseInt(text, 10) + (/^\s*[+-]/.test(text) ? MEDIUM : 0);
  return FONT_SIZES[Math.min(Math.max(size, 1), FONT_SIZES.length) - 1];
}

const NUMBERINGS = new Map<string | undefined, string>([
  ['1', 'decimal'],
  ['a', 'lower-alpha'],
  ['A', 'upper-alpha'],
  ['i', 'lower-roman'],
  ['I', 'upper-roman'],
]);

let stylesByName: Map<string, string> | undefined;

/** The default style of an HTML element, then what its old presentational attributes ask for. */
export function htmlDeclarations({ name, attributes }: SourceElement): Declaration[] {
  stylesByName ??= new Map(
    Object.entries(DEFAULT_STYLES).flatMap(([names, css]) => names.split(' ').map((each) => [each, css] as const)),
  );
  const declarations = parseDeclarations(stylesByName.get(name) ?? '');
  const hint = (property: string, value: string = ''): void => declare(declarations, property, value, false);
  hint('text-align', attributes.align);
  hint('language', attributes['xml:lang'] ?? attributes.lang);
  hint('direction', attributes.dir);
  hint('background-color', attributes.bgcolor);
  if (name === 'a' && attributes.href !== undefined) declarations.push(...parseDeclarations(LINK_STYLE));
  if (name === 'hr' && attributes.size === '1') declarations.push(...parseDeclarations(THIN_RULE_STYLE));
  if (name === 'font') {
    hint('color', attributes.color);
    hint('font-family', attributes.face);
    hint('font-size', legacyFontSize(attributes.size));
  }
  if (name === 'ol' || name === 'li') hint('list-style-type', NUMBERINGS.get(attributes.type));
  return declarations;
}
