/** The structure of CSS, from css-tree. */
import type { Block, CssNode, Raw, StyleSheet } from 'css-tree';
import parse from 'css-tree/parser';
import type { Budget } from '../budget.ts';
import { isCustomProperty } from './declarations.ts';
import { findOutside } from './syntax.ts';

/** Only the structure is wanted: selectors go to css-select, and values to the same code as `style` attributes. */
const STRUCTURE_ONLY = { parseAtrulePrelude: false, parseRulePrelude: false, parseValue: false };
const WORK_PER_REREAD_CHARACTER = 8;

export const parseSheet = (css: string): CssNode[] => (parse(css, STRUCTURE_ONLY) as StyleSheet).children.toArray();

/**
 * What is within a style rule. css-tree takes a nested rule for one only if it starts with `&`, so any other is read
 * again behind an `&`, which is then taken off.
 */
export function contentOfRule(block: Block, budget: Budget): CssNode[] {
  const nodes: CssNode[] = [];
  const waiting = block.children.toArray().toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    const text = missedRule(node);
    if (text === undefined) {
      nodes.push(node);
      continue;
    }
    budget.spend(0, text.length * WORK_PER_REREAD_CHARACTER);
    const [rule, ...rest] = (parse(`{&${text}}`, { ...STRUCTURE_ONLY, context: 'block' }) as Block).children;
    if (rule.type !== 'Rule') continue;
    nodes.push({ ...rule, prelude: { type: 'Raw', value: (rule.prelude as Raw).value.slice(1) } });
    for (const later of rest.toReversed()) waiting.push(later);
  }
  return nodes;
}

/** The text of a node that starts with a nested rule. `a:hover { … }` comes as a declaration, and `.a { … }` unread. */
function missedRule(node: CssNode): string | undefined {
  let text = node.type === 'Raw' ? node.value : '';
  if (node.type === 'Declaration' && !isCustomProperty(node.property)) {
    const { value } = node.value as Raw;
    if (value.includes('{')) text = `${node.property}:${value}`;
  }
  return findOutside(text, '{') < text.length ? text : undefined;
}
