/** Selectors as a browser reads them. css-what and css-select also take jQuery's, and lack some of the standard's. */
import {
  AttributeAction,
  type AttributeSelector,
  type PseudoSelector,
  type Selector,
  SelectorType,
  isTraversal,
  parse,
  stringify,
} from 'css-what';

/** A selector in the parts that css-select reads rightly. */
export interface ReadSelector {
  readonly parts: Selector[];
  readonly specificity: number;
}

/** States that nothing is in, in a still picture with no forms. */
const NEVER = new Set(
  `active hover visited focus focus-within focus-visible target host host-context state fullscreen modal open
  popover-open autofill default indeterminate placeholder-shown valid invalid user-valid user-invalid in-range
  out-of-range`.split(/\s+/),
);

/** The other standard pseudo-classes that css-select knows, but for those that take selectors. */
const KNOWN = new Set(
  `root scope empty lang link any-link first-child last-child only-child first-of-type last-of-type only-of-type
  nth-child nth-last-child nth-of-type nth-last-of-type checked disabled enabled required optional read-only
  read-write`.split(/\s+/),
);

const ANYTHING: Selector = { type: SelectorType.Universal, namespace: null };
const NOTHING: Selector = { type: SelectorType.Pseudo, name: 'not', data: [[ANYTHING]] };
const [ID, CLASS, TYPE] = [1 << 20, 1 << 10, 1];

/** A string or an escape, to be passed over; an attribute's value that is no name; an id or class that is none. */
const LOOSE_NAME = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|\\.|([~|^$*]?=\s*(?=-?\d|[#./]))|([#.](?=-?\d))/gs;

/** The selectors of a list that can select an element. Throws if the list is not valid. */
export function readSelectors(list: string): ReadSelector[] {
  // css-what takes `[x=1]` and `#1a`, which are not valid. They are made into parts that are refused below.
  const strict = list.replace(LOOSE_NAME, (text, value, name) => (value ? '!=' : name ? ':' : text));
  return parse(strict)
    .filter((selector) => !selector.some(({ type }) => type === SelectorType.PseudoElement))
    .map(readSelector);
}

function readSelector(selector: Selector[]): ReadSelector {
  if (isTraversal(selector.at(-1)!)) throw new SyntaxError('A selector ends with a combinator');
  const read = selector.map(readPart);
  return { parts: read.map(([part]) => part), specificity: read.reduce((sum, [, weight]) => sum + weight, 0) };
}

/** css-select refuses namespaces. Elements are known here by their local names, and `xlink:href` as `href`. */
function readPart(part: Selector): [part: Selector, specificity: number] {
  switch (part.type) {
    case SelectorType.Universal:
      return [ANYTHING, 0];
    case SelectorType.Tag:
      return [{ ...part, namespace: null }, TYPE];
    case SelectorType.Attribute:
      if (part.action === AttributeAction.Not) break;
      return [{ ...part, namespace: null }, isId(part) ? ID : CLASS];
    case SelectorType.Pseudo:
      return readPseudoClass(part);
    case SelectorType.Descendant:
    case SelectorType.Child:
    case SelectorType.Adjacent:
    case SelectorType.Sibling:
      return [part, 0];
  }
  throw new SyntaxError(`This ${part.type} selector is not valid`);
}

function readPseudoClass(part: PseudoSelector): [part: Selector, specificity: number] {
  const { name, data } = part;
  if (NEVER.has(name)) return [NOTHING, CLASS];
  if (name === 'defined') return [ANYTHING, CLASS];
  if (Array.isArray(data) && name !== 'matches') {
    const inner = name === 'is' || name === 'where' ? data.flatMap(readIfValid) : data.map(readSelector);
    const read = inner.length > 0 ? { ...part, data: inner.map(({ parts }) => parts) } : NOTHING;
    return [read, name === 'where' ? 0 : greatestSpecificity(inner)];
  }
  if (!KNOWN.has(name)) throw new SyntaxError(`There is no pseudo-class :${name}`);
  // css-what leaves the list in `:nth-child(2n of .a)` as text.
  const [, formula, list] = (typeof data === 'string' && /^(.*?\sof\s)(.*)/is.exec(data)) || [];
  if (!list) return [part, CLASS];
  const counted = readSelectors(list);
  return [
    { ...part, data: formula + stringify(counted.map(({ parts }) => parts)) },
    CLASS + greatestSpecificity(counted),
  ];
}

function readIfValid(selector: Selector[]): ReadSelector[] {
  try {
    return [readSelector(selector)];
  } catch (error) {
    if (error instanceof SyntaxError) return [];
    throw error;
  }
}

const greatestSpecificity = (selectors: readonly ReadSelector[]): number =>
  selectors.reduce((most, { specificity }) => Math.max(most, specificity), 0);

/** css-what writes `#a` as an attribute selector, and marks it by how it treats letter case. */
const isId = ({ name, ignoreCase }: AttributeSelector): boolean => name === 'id' && ignoreCase === 'quirks';
