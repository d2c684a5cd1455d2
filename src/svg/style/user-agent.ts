/** The styles that a browser gives HTML before the page's own. */
import type { SourceElement } from '../parse/element.ts';
import { type Declaration, declare, parseDeclarations } from './declarations.ts';

const heading = (size: number, margin: number): string =>
  `display:block;font-weight:bold;font-size:${size}em;margin:${margin}em 0`;

const DEFAULT_STYLES: Record<string, string> = {
  'html div section article header footer nav main figcaption dt form': 'display:block',
  'head style script title meta link template': 'display:none',
  body: 'display:block;margin:8px',
  'p dl': 'display:block;margin:1em 0',
  dd: 'display:block',
  'blockquote figure': 'display:block;margin:1em 40px',
  address: 'display:block;font-style:italic',
  center: 'display:block;text-align:center',
  pre: 'display:block;margin:1em 0;white-space:pre;font-family:monospace',
  hr: 'display:block;margin:0.5em auto;border:1px inset gray',
  ul: 'display:block;margin:1em 0',
  ol: 'display:block;margin:1em 0;list-style-type:decimal',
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

/** For a list within no other, within one, and within more. */
const BULLETS = ['disc', 'circle', 'square'];
const LIST_INDENT = '40px';

/** What an element and its ancestors say of the lists within it. */
interface Surroundings {
  /** How many of them are `ul` or `ol`. */
  readonly lists: number;
  /** The side that lines begin on, by their `dir` and `style` attributes. */
  readonly start: 'left' | 'right';
}

const known = new WeakMap<SourceElement, Surroundings>();

const isList = (name: string): boolean => name === 'ul' || name === 'ol';

function surroundingsWithin(element: SourceElement | undefined): Surroundings {
  if (element?.namespace !== 'html') return { lists: 0, start: 'left' };
  let own = known.get(element);
  if (!own) {
    const { lists, start } = surroundingsWithin(element.parent);
    const { attributes } = element;
    const styled = parseDeclarations(attributes.style ?? '').findLast(({ name }) => name === 'direction');
    const dir = (styled?.value ?? attributes.dir)?.toLowerCase();
    own = {
      lists: lists + Number(isList(element.name)),
      start: dir === 'rtl' ? 'right' : dir === 'ltr' ? 'left' : start,
    };
    known.set(element, own);
  }
  return own;
}

/** The part of a list's default style that depends on where it stands. */
function listStyle(element: SourceElement): string {
  const { name, parent } = element;
  if (name === 'dd') return `margin-${surroundingsWithin(element).start}:${LIST_INDENT}`;
  if (!isList(name) && name !== 'dl') return '';
  const { lists } = surroundingsWithin(parent);
  let css = lists > 0 ? 'margin-top:0;margin-bottom:0' : '';
  if (isList(name)) css += `;padding-${surroundingsWithin(element).start}:${LIST_INDENT}`;
  if (name === 'ul') css += `;list-style-type:${BULLETS[Math.min(lists, BULLETS.length - 1)]}`;
  return css;
}

let stylesByName: Map<string, string> | undefined;

/** The default style of an HTML element, then what its old presentational attributes ask for. */
export function htmlDeclarations(element: SourceElement): Declaration[] {
  const { name, attributes } = element;
  stylesByName ??= new Map(
    Object.entries(DEFAULT_STYLES).flatMap(([names, css]) => names.split(' ').map((each) => [each, css] as const)),
  );
  const declarations = parseDeclarations(`${stylesByName.get(name) ?? ''};${listStyle(element)}`);
  const hint = (property: string, value: string = ''): void => declare(declarations, property, value, false);
  hint('text-align', attributes.align);
  hint('language', attributes['xml:lang'] ?? attributes.lang);
  hint('direction', attributes.dir);
  if (attributes.dir) hint('unicode-bidi', 'isolate');
  hint('background-color', attributes.bgcolor);
  if (name === 'a' && attributes.href !== undefined) declarations.push(...parseDeclarations(LINK_STYLE));
  if (name === 'hr' && attributes.size === '1') declarations.push(...parseDeclarations(THIN_RULE_STYLE));
  if (name === 'font') {
    hint('color', attributes.color);
    hint('font-family', attributes.face);
    hint('font-size', legacyFontSize(attributes.size));
  }
  if (name === 'ol' || name === 'li') hint('list-style-type', NUMBERINGS.get(attributes.type));
  if ((name === 'ul' || name === 'li') && /^(disc|circle|square|none)$/i.test(attributes.type ?? '')) {
    hint('list-style-type', attributes.type);
  }
  return declarations;
}
