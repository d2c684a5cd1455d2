/** Which HTML and CSS can be laid out. The rest gives way to a file's own fallback, or is warned of. */
import { type SourceElement, isElement } from '../../parse/element.ts';
import { IGNORED_PROPERTIES } from '../../style/box-properties.ts';
import type { Style } from '../../style/style.ts';

const SUPPORTED = new Set(
  `a abbr address article aside b big blockquote body br center cite code dd del dfn div dl dt em figcaption figure
  font footer h1 h2 h3 h4 h5 h6 head header hr html i ins kbd label li main mark meta nav nobr ol p pre s samp script
  section small span strike strong style sub sup time title tt u ul var wbr`.split(/\s+/),
);

/** Elements of other vocabularies, such as editors' private ones, draw nothing in a browser either. */
export const isSupported = ({ namespace, name }: SourceElement): boolean =>
  namespace === 'html' ? SUPPORTED.has(name) : name !== 'svg' && name !== 'math';

const holdsOnlySupported = (element: SourceElement): boolean =>
  element.children.filter(isElement).every((child) => isSupported(child) && holdsOnlySupported(child));

/** Each copy of a `switch` asks again. */
const known = new WeakMap<SourceElement, boolean>();

/** Whether all the elements within `element` are ones that can be laid out. */
export function supportsHtml(element: SourceElement): boolean {
  const answer = known.get(element) ?? holdsOnlySupported(element);
  known.set(element, answer);
  return answer;
}

/** What `style` asks for in vain, in the words of CSS. */
export function ignoredCss(style: Style): string[] {
  const names: string[] = IGNORED_PROPERTIES.filter((name) => style[name]);
  if (style.transform !== 'none') names.push('transform');
  if (style.writingMode !== 'horizontal-tb') names.push('writingMode');
  if (/dashed|dotted|double/.test(style.borderStyle)) names.push(`border-style: ${style.borderStyle}`);
  if (/grid|table-row/.test(style.display)) names.push(`display: ${style.display}`);
  return names.map((name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
}
