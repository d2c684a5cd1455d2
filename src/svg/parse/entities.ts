import type { Budget } from '../budget.ts';

const DECLARATION = /<!--[^]*?(?:-->|$)|<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g;
const REFERENCE = /&([^\s&;#]+);/g;
const CHARACTER_REFERENCE = /&#(x[\da-f]+|\d+);/gi;
const MAX_DEPTH = 32;

/**
 * Stands on both sides of the name of an entity that holds markup, until the text around it is complete and the
 * markup can be parsed in its place. XML forbids this character, so no file can forge one.
 */
export const MARKUP_FENCE = '\uffff';

interface EntityEvents {
  warn(message: string): void;
  fail(message: string): never;
}

/** The general entities of a document's internal DTD. External ones are never read. */
export class Entities {
  readonly #values = new Map<string, string | undefined>();
  readonly #budget: Budget;
  readonly #events: EntityEvents;
  #growth = 0;

  constructor(doctype: string, budget: Budget, events: EntityEvents) {
    this.#budget = budget;
    this.#events = events;
    for (const [, name, doubleQuoted, singleQuoted] of doctype.matchAll(DECLARATION)) {
      const value: string | undefined = doubleQuoted ?? singleQuoted;
      if (name && !this.#values.has(name)) this.#values.set(name, value && replaceCharacters(value));
    }
  }

  /** Adds the entities to a parser's table. Each is expanded, and counted, when the parser looks it up. */
  define(table: Record<string, string>): void {
    for (const name of this.#values.keys()) {
      if (!(name in table)) Object.defineProperty(table, name, { get: () => this.#expand(name, table, 0) });
    }
  }

  /** The source text of an entity that holds markup, within `depth` others. */
  markup(name: string, depth: number): string {
    this.#checkDepth(name, depth);
    return this.#values.get(name) ?? '';
  }

  #expand(name: string, table: Record<string, string>, depth: number): string {
    const value = this.#values.get(name);
    if (value === undefined) {
      this.#events.warn(`the external entity &${name}; was not read`);
      return '';
    }
    this.#checkDepth(name, depth);
    this.#budget.check('entityGrowth', (this.#growth += value.length));
    if (value.includes('<')) return MARKUP_FENCE + name + MARKUP_FENCE;
    return replaceCharacters(value).replace(REFERENCE, (_, inner: string) => {
      if (this.#values.has(inner) && !PREDEFINED.has(inner)) return this.#expand(inner, table, depth + 1);
      return table[inner] ?? this.#events.fail(`the entity &${inner}; is not defined`);
    });
  }

  #checkDepth(name: string, depth: number): void {
    if (depth > MAX_DEPTH) this.#events.fail(`the entity &${name}; refers to itself or is nested too deeply`);
  }
}

const PREDEFINED = new Set(['lt', 'gt', 'amp', 'quot', 'apos']);

function replaceCharacters(text: string): string {
  return text.replace(CHARACTER_REFERENCE, (reference, digits: string) => {
    const code = Number(`0${digits}`);
    return code <= 0x10ffff && code !== MARKUP_FENCE.charCodeAt(0) ? String.fromCodePoint(code) : reference;
  });
}
