import { SHORTHANDS } from './shorthands.ts';
import { SLOTS, type Slot } from './style.ts';
import { splitList } from './syntax.ts';

export interface Declaration {
  readonly name: string;
  /** Undefined for a custom property, and for a shorthand that cannot be expanded until `var()` is replaced. */
  readonly slot: Slot | undefined;
  readonly value: string;
  readonly important: boolean;
}

const STRING_URL_OR_COMMENT = /("(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?|url\([^"')]*\)?)|\/\*[^]*?(?:\*\/|$)/gi;
const IMPORTANT = /!\s*important$/i;
const WIDE_KEYWORD = /^(?:inherit|initial|unset|revert(?:-layer)?)$/i;

export const isCustomProperty = (name: string): boolean => name.startsWith('--');

export const hasVariable = (value: string): boolean => value.includes('(') && /var\(/i.test(value);

/** Whether `value` is one of the keywords that every property takes, such as `inherit`. */
export const isWideKeyword = (value: string): boolean => value.length <= 12 && WIDE_KEYWORD.test(value);

export function stripComments(css: string): string {
  return css.includes('/*') ? css.replace(STRING_URL_OR_COMMENT, (_, kept: string | undefined) => kept ?? ' ') : css;
}

/** Reads the content of a `style` attribute. */
export function parseDeclarations(css: string): Declaration[] {
  const declarations: Declaration[] = [];
  for (const part of /["'(\\/]/.test(css) ? splitList(stripComments(css), ';') : css.split(';')) {
    const colon = part.indexOf(':');
    if (colon < 0) continue;
    const value = part.slice(colon + 1);
    const important = value.includes('!') && IMPORTANT.test(value);
    declare(declarations, part.slice(0, colon).trim(), important ? value.replace(IMPORTANT, '') : value, important);
  }
  return declarations;
}

/** Adds a declaration to `list`, as its longhands if it is a shorthand. Unknown properties are dropped. */
export function declare(list: Declaration[], property: string, text: string, important: boolean): void {
  const value = text.trim();
  const name = isCustomProperty(property) ? property : property.toLowerCase();
  const slot = SLOTS.get(name);
  const shorthand = SHORTHANDS.get(name);
  if (!shorthand || hasVariable(value)) {
    if (shorthand || isCustomProperty(name)) list.push({ name, slot: undefined, value, important });
    else if (slot && value) list.push({ name, slot, value, important });
    return;
  }
  const values = isWideKeyword(value) ? shorthand.longhands.map(() => value) : value && shorthand.expand(value);
  if (!values) return;
  shorthand.longhands.forEach((longhand, index) => {
    list.push({ name: longhand, slot: SLOTS.get(longhand), value: values[index] ?? 'initial', important });
  });
}
