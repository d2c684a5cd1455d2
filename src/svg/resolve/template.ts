import type { Source } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';

/** Real files chain two or three templates. */
const MAX_TEMPLATES = 64;

/** `element`, then the elements named `names` that it takes attributes and children from through `href`. */
export function templateChain(element: SourceElement, source: Source, names: readonly string[]): SourceElement[] {
  const chain = [element];
  for (let last = element; ;) {
    const next = source.find(last.attributes.href, last);
    if (!next) return chain;
    if (chain.includes(next) || chain.length > MAX_TEMPLATES || !names.includes(next.name)) {
      source.warn(last, `cannot take its attributes from the <${next.name}> that it refers to`);
      return chain;
    }
    chain.push((last = next));
  }
}

/** The attribute `name` of the first element in `chain` that has it. */
export function inheritedAttribute(chain: readonly SourceElement[], name: string): string | undefined {
  for (const { attributes } of chain) if (attributes[name] !== undefined) return attributes[name];
  return undefined;
}
