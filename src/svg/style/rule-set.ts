import { type Options, compile } from 'css-select';
import type { Selector } from 'css-what';
import type { Budget } from '../budget.ts';
import { type SourceElement, isElement, textContent } from '../parse/element.ts';
import type { Rules } from './cascade.ts';
import type { Declaration } from './declarations.ts';
import { RuleIndex, isOneMark } from './rule-index.ts';
import { readSelectors } from './selectors.ts';
import { Siblings } from './siblings.ts';
import { Trie } from './trie.ts';

type SourceNode = SourceElement | string;

interface Rule {
  readonly selects: (element: SourceElement) => boolean;
  readonly layer: number;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

/** Style rules, and which of them select an element. */
export class RuleSet implements Rules {
  readonly #index: RuleIndex<Rule>;
  readonly #siblings = new Siblings();
  /** The declarations of each set of rules that has matched. */
  readonly #combined = new Trie<readonly Declaration[]>();
  readonly #budget: Budget;
  readonly #options: Options<SourceNode, SourceElement>;
  #count = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
    this.#index = new RuleIndex(budget);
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
      pseudos: this.#siblings.pseudos,
      adapter: {
        isTag: isElement,
        getName: (element) => step(element.name, 1),
        getAttributeValue: ({ attributes }, name) => step(attributes[name], 1 + (attributes[name]?.length ?? 0)),
        hasAttrib: ({ attributes }, name) => step(attributes[name] !== undefined, 1),
        getParent: (element) => step(element.parent ?? null),
        getChildren: childrenOf,
        getSiblings: (node) => (isElement(node) && node.parent ? childrenOf(node.parent) : [node]),
        prevElementSibling: (node) => step(isElement(node) ? this.#siblings.previous(node) : null),
        getText: (node) => (isElement(node) ? textContent(node) : node),
        removeSubsets: (nodes) => nodes,
      },
    };
  }

  /** Adds a rule after those so far. Higher layers win. Throws, and adds nothing, if `selectors` is not valid. */
  add(selectors: string, declarations: readonly Declaration[], layer: number): void {
    const rules = readSelectors(selectors).map((read) => ({ ...read, selects: this.#compile(read.parts) }));
    for (const { parts, specificity, selects } of rules) {
      this.#index.add(parts, { selects, layer, specificity, order: this.#count++, declarations });
    }
  }

  #compile(selector: Selector[]): Rule['selects'] {
    // css-select would make a regular expression of each class.
    if (isOneMark(selector)) return ALWAYS;
    return compile([selector.map((part) => this.#siblings.replaceCounting(part))], this.#options);
  }

  match(element: SourceElement): readonly Declaration[] {
    const matched: Rule[] = [];
    for (const rules of this.#index.candidates(element)) {
      for (const rule of rules) {
        const selected = rule.selects(element);
        if (selected) matched.push(rule);
        this.#budget.spend(0, 4 + (selected ? 16 * rule.declarations.length : 0));
      }
    }
    if (matched.length > ORDINARY_MATCHES) this.#budget.spend(0, matched.length * WORK_PER_MATCH);
    let node = this.#combined.start();
    for (const rule of matched) node = this.#combined.next(node, rule);
    return (node.value ??= matched.sort(byPrecedence).flatMap((rule) => rule.declarations));
  }
}

const ALWAYS = (): boolean => true;

const byPrecedence = (a: Rule, b: Rule): number =>
  a.layer - b.layer || a.specificity - b.specificity || a.order - b.order;

/** An element that more rules than this select also pays for putting them in order. */
const ORDINARY_MATCHES = 16;
const WORK_PER_MATCH = 64;
