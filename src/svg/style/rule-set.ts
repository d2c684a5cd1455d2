import { type Options, compile } from 'css-select';
import { AttributeAction, type Selector, SelectorType, isTraversal, parse } from 'css-what';
import type { Budget } from '../budget.ts';
import { type SourceElement, isElement, textContent } from '../parse/element.ts';
import type { Rules } from './cascade.ts';
import type { Declaration } from './declarations.ts';
import { Trie } from './trie.ts';

type SourceNode = SourceElement | string;

/** What a selector writes before an id, a class and a name. */
type Sign = '#' | '.' | '';

interface Rule {
  readonly selects: (element: SourceElement) => boolean;
  readonly layer: number;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

/** States that nothing is in, in a still picture. css-select knows `:hover`, `:active` and `:visited` itself. */
const NEVER = Object.fromEntries(
  ['focus', 'focus-within', 'focus-visible', 'target', 'host'].map((name) => [name, () => false]),
);

/** Style rules, kept by the id, class or name that they require, so that an element is tried against few of them. */
export class RuleSet implements Rules {
  readonly #buckets: Record<Sign, Map<string, Rule[]>> = { '#': new Map(), '.': new Map(), '': new Map() };
  /** The declarations of each set of rules that has matched. */
  readonly #combined = new Trie<readonly Declaration[]>();
  readonly #budget: Budget;
  readonly #options: Options<SourceNode, SourceElement>;
  #previous: Map<SourceNode, SourceElement | null> | undefined;
  #count = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
    // Every step that a selector takes through the tree is paid for, since a short one can take very many.
    const step = <Result>(result: Result, cost: number = 8): Result => {
      budget.spend(0, cost);
      return result;
    };
    const childrenOf = (node: SourceNode | undefined): SourceNode[] =>
      node && isElement(node) ? step(node.children as SourceNode[], 1 + (node.children.length >> 2)) : [];
    this.#options = {
      xmlMode: true,
      relativeSelector: false,
      pseudos: NEVER,
      adapter: {
        isTag: isElement,
        getName: (element) => element.name,
        getAttributeValue: (element, name) => element.attributes[name],
        hasAttrib: (element, name) => element.attributes[name] !== undefined,
        getParent: (element) => step(element.parent ?? null),
        getChildren: childrenOf,
        getSiblings: (node) => (isElement(node) && node.parent ? childrenOf(node.parent) : [node]),
        prevElementSibling: (node) => step(this.#previousSibling(node)),
        getText: (node) => (isElement(node) ? textContent(node) : node),
        removeSubsets: (nodes) => nodes,
      },
    };
  }

  /** Adds a rule after those so far. Higher layers win. Throws, and adds nothing, if `selectors` is not valid. */
  add(selectors: string, declarations: readonly Declaration[], layer: number): void {
    const rules = parse(selectors)
      .filter((selector) => !selector.some(({ type }) => type === SelectorType.PseudoElement))
      .map((selector) => ({
        key: bucketOf(selector),
        specificity: specificityOf(selector),
        selects: compile([selector.map(dropNamespace)], this.#options),
      }));
    for (const {
      key: [sign, word],
      specificity,
      selects,
    } of rules) {
      const bucket = this.#buckets[sign].get(word) ?? [];
      bucket.push({ selects, layer, specificity, order: this.#count++, declarations });
      this.#buckets[sign].set(word, bucket);
    }
  }

  match(element: SourceElement): readonly Declaration[] {
    const { id, class: classes } = element.attributes;
    const matched: Rule[] = [];
    const { '#': byId, '.': byClass, '': byName } = this.#buckets;
    this.#collect(matched, byName.get(ANY), element);
    this.#collect(matched, byName.get(element.name), element);
    if (id) this.#collect(matched, byId.get(id), element);
    if (classes?.includes(' '))
      for (const name of classes.split(' ')) this.#collect(matched, byClass.get(name), element);
    else if (classes) this.#collect(matched, byClass.get(classes), element);
    if (matched.length > ORDINARY_MATCHES) this.#budget.spend(0, matched.length * WORK_PER_MATCH);
    let node = this.#combined.start();
    for (const rule of matched) node = this.#combined.next(node, rule);
    return (node.value ??= matched.sort(byPrecedence).flatMap((rule) => rule.declarations));
  }

  #collect(matched: Rule[], bucket: Rule[] | undefined, element: SourceElement): void {
    if (!bucket) return;
    for (const rule of bucket) {
      const selected = rule.selects(element);
      if (selected) matched.push(rule);
      this.#budget.spend(0, 4 + (selected ? 16 * rule.declarations.length : 0));
    }
  }

  #previousSibling(node: SourceNode): SourceElement | null {
    const previous = (this.#previous ??= new Map());
    if (!previous.has(node) && isElement(node)) {
      const siblings = node.parent?.children.filter(isElement) ?? [];
      siblings.forEach((sibling, index) => previous.set(sibling, siblings[index - 1] ?? null));
    }
    return previous.get(node) ?? null;
  }
}

const ANY = '*';

const byPrecedence = (a: Rule, b: Rule): number =>
  a.layer - b.layer || a.specificity - b.specificity || a.order - b.order;

/** An element that more rules than this select also pays for putting them in order. */
const ORDINARY_MATCHES = 16;
const WORK_PER_MATCH = 64;

/** css-what writes `#a` and `.a` as attribute selectors, and marks them by how they treat letter case. */
function shorthandOf(part: Selector): '#' | '.' | undefined {
  if (part.type !== SelectorType.Attribute || part.ignoreCase !== 'quirks') return undefined;
  return part.action === AttributeAction.Element ? '.' : '#';
}

function bucketOf(selector: Selector[]): [Sign, string] {
  let name = ANY;
  for (const part of selector.slice(selector.findLastIndex(isTraversal) + 1)) {
    const sign = shorthandOf(part);
    if (sign && part.type === SelectorType.Attribute) return [sign, part.value];
    if (part.type === SelectorType.Tag) name = part.name;
  }
  return ['', name];
}

const [ID, CLASS, TYPE] = [1 << 20, 1 << 10, 1];

function specificityOf(selector: Selector[]): number {
  let sum = 0;
  for (const part of selector) {
    if (part.type === SelectorType.Tag) sum += TYPE;
    else if (part.type === SelectorType.Attribute) sum += shorthandOf(part) === '#' ? ID : CLASS;
    else if (part.type === SelectorType.Pseudo && part.name !== 'where') {
      sum += Array.isArray(part.data) ? Math.max(0, ...part.data.map(specificityOf)) : CLASS;
    }
  }
  return sum;
}

/** css-select refuses namespaces. Elements are known here by their local names, and `xlink:href` as `href`. */
const dropNamespace = (part: Selector): Selector => ('namespace' in part ? { ...part, namespace: null } : part);
