/** Keeps rules by something that their selectors require, so that an element is tried against few of them. */
import { AttributeAction, type Selector, SelectorType, isTraversal } from 'css-what';
import type { Budget } from '../budget.ts';
import type { SourceElement } from '../parse/element.ts';

/** An id, a class or another attribute's value that an element must have. */
type Mark = readonly [attribute: string, value: string];

const ANY_NAME = '*';
const SPACE = /[ \t\n\f\r]/;

function obtain<Value>(map: Map<string, Value>, key: string, empty: Value): Value {
  if (!map.has(key)) map.set(key, empty);
  return map.get(key)!;
}

class ByMark<Value> {
  readonly #values = new Map<string, Map<string, Value>>();

  get isEmpty(): boolean {
    return this.#values.size === 0;
  }

  obtain([attribute, value]: Mark, empty: Value): Value {
    return obtain(obtain(this.#values, attribute, new Map()), value, empty);
  }

  /** Adds to `found` the values of the marks that `element` has. */
  collect({ attributes }: SourceElement, found: Value[]): void {
    for (const name in attributes) {
      const values = this.#values.get(name);
      if (!values) continue;
      const text = attributes[name]!;
      for (const word of name === 'class' && SPACE.test(text) ? new Set(text.split(SPACE)) : [text]) {
        const value = values.get(word);
        if (value) found.push(value);
      }
    }
  }
}

/** Rules by the name that they require of the element that they select. */
type ByName<Rule> = Map<string, Rule[]>;

export class RuleIndex<Rule> {
  readonly #byOwnMark = new ByMark<Rule[]>();
  /** Rules such as `.node rect`, of which diagrams have one for each kind of node. */
  readonly #byAncestorMark = new ByMark<ByName<Rule>>();
  readonly #unmarked: readonly [ByName<Rule>] = [new Map()];
  /** For a parent, the rules that it and its ancestors open to its children. */
  readonly #opened = new Map<SourceElement, readonly ByName<Rule>[]>();
  readonly #budget: Budget;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  add(selector: readonly Selector[], rule: Rule): void {
    const subjectStart = selector.findLastIndex(isTraversal) + 1;
    const subject = selector.slice(subjectStart);
    const own = subject.map(markOf).find(Boolean);
    if (own) return void this.#byOwnMark.obtain(own, []).push(rule);
    const above = ancestorMark(selector.slice(0, subjectStart));
    const byName = above ? this.#byAncestorMark.obtain(above, new Map()) : this.#unmarked[0];
    obtain(byName, subject.find((part) => part.type === SelectorType.Tag)?.name ?? ANY_NAME, []).push(rule);
  }

  /** Lists that hold, once each, all the rules that may select `element`. */
  candidates(element: SourceElement): Rule[][] {
    const lists: Rule[][] = [];
    this.#byOwnMark.collect(element, lists);
    const opened = this.#openedBy(element.parent);
    this.#budget.spend(0, opened.length);
    for (const byName of opened) {
      const [any, named] = [byName.get(ANY_NAME), byName.get(element.name)];
      if (any) lists.push(any);
      if (named) lists.push(named);
    }
    return lists;
  }

  #openedBy(parent: SourceElement | undefined): readonly ByName<Rule>[] {
    if (!parent || this.#byAncestorMark.isEmpty) return this.#unmarked;
    let opened = this.#opened.get(parent);
    if (!opened) {
      const own: ByName<Rule>[] = [];
      this.#byAncestorMark.collect(parent, own);
      opened = this.#openedBy(parent.parent);
      if (own.length > 0) {
        this.#budget.spend(0, opened.length * WORK_PER_COPIED_LIST);
        opened = [...new Set([...opened, ...own])];
      }
      this.#opened.set(parent, opened);
    }
    return opened;
  }
}

const WORK_PER_COPIED_LIST = 16;

/** Whether `selector` selects every element that the index offers it for, as the usual `.a` or `#a` does. */
export const isOneMark = (selector: readonly Selector[]): boolean => selector.length === 1 && !!markOf(selector[0]);

/** css-what writes `#a` and `.a` as attribute selectors. */
function markOf(part: Selector): Mark | undefined {
  if (part.type !== SelectorType.Attribute || part.ignoreCase === true) return undefined;
  const action = part.name === 'class' ? AttributeAction.Element : AttributeAction.Equals;
  return part.action === action ? [part.name, part.value] : undefined;
}

/** The nearest mark that the parts before a selector's subject require of one of its ancestors. */
function ancestorMark(parts: readonly Selector[]): Mark | undefined {
  let isAncestor = false;
  for (const part of parts.toReversed()) {
    if (isTraversal(part)) isAncestor = part.type === SelectorType.Descendant || part.type === SelectorType.Child;
    const mark = isAncestor && markOf(part);
    if (mark) return mark;
  }
  return undefined;
}
