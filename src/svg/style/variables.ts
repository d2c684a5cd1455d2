import type { Budget } from '../budget.ts';
import { hasVariable } from './declarations.ts';
import { findOutside } from './syntax.ts';

/** The custom properties that one element declares, in front of those that it inherits. */
export class Variables {
  readonly #parent: Variables | undefined;
  readonly #budget: Budget;
  /** As declared. A value is worked out only when something uses it. */
  readonly #declared: ReadonlyMap<string, string>;
  readonly #values = new Map<string, string | undefined>();
  /** The properties being worked out, outermost first. */
  readonly #pending: string[] = [];

  constructor(declared: ReadonlyMap<string, string>, parent: Variables | undefined, budget: Budget) {
    this.#declared = declared;
    this.#parent = parent;
    this.#budget = budget;
  }

  /** `text` with each `var()` replaced, or undefined if one has neither a value nor a fallback. */
  substitute(text: string, depth: number = 0): string | undefined {
    if (!hasVariable(text)) return text;
    this.#budget.check('nesting', depth);
    let result = '';
    let from = 0;
    for (const opening = /"[^"]*"|'[^']*'|\b(var)\(/gi; ;) {
      const match = opening.exec(text);
      if (!match) return result + text.slice(from);
      if (!match[1]) continue;
      const end = findOutside(text, ')', opening.lastIndex);
      const body = text.slice(opening.lastIndex, end);
      const comma = findOutside(body, ',');
      const value =
        this.#get(body.slice(0, comma).trim(), depth + 1) ??
        (comma < body.length ? this.substitute(body.slice(comma + 1).trim(), depth + 1) : undefined);
      if (value === undefined) return undefined;
      result += text.slice(from, match.index) + value;
      this.#budget.check('entityGrowth', result.length - text.length);
      this.#budget.spend(0, body.length + value.length);
      from = opening.lastIndex = Math.min(end + 1, text.length);
    }
  }

  #get(name: string, depth: number): string | undefined {
    this.#budget.spend(0, 2);
    if (this.#values.has(name)) return this.#values.get(name);
    const declared = this.#declared.get(name);
    if (declared === undefined || /^(?:inherit|unset)$/i.test(declared)) {
      return this.#parent && this.#parent.#get(name, depth);
    }
    const cycleStart = this.#pending.indexOf(name);
    if (cycleStart >= 0) {
      // Every property on a cycle is invalid, whatever fallbacks it has.
      for (const member of this.#pending.slice(cycleStart)) this.#values.set(member, undefined);
      return undefined;
    }
    this.#pending.push(name);
    const value = /^initial$/i.test(declared) ? undefined : this.substitute(declared, depth);
    this.#pending.pop();
    if (!this.#values.has(name)) this.#values.set(name, value);
    return this.#values.get(name);
  }
}
