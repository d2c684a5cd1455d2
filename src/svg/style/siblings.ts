/** Where elements stand among their siblings. css-select counts afresh for each, which is quadratic in a large group. */
import { type Selector, SelectorType } from 'css-what';
import nthCheck from 'nth-check';
import { type SourceElement, isElement } from '../parse/element.ts';

const COUNTS = ['nth-child', 'nth-last-child', 'nth-of-type', 'nth-last-of-type'] as const;

/** How many siblings each pseudo-class counts before an element. */
interface Position extends Record<(typeof COUNTS)[number], number> {
  readonly previous: SourceElement | null;
}

export class Siblings {
  readonly #positions = new Map<SourceElement, Position>();
  readonly #tests: ((element: SourceElement) => boolean)[] = [];

  /** For css-select: the pseudo-class that `replaceCounting` puts in. */
  readonly pseudos = {
    'counted sibling': (element: SourceElement, test?: string | null): boolean => this.#tests[Number(test)](element),
  };

  previous(element: SourceElement): SourceElement | null {
    return this.#positionOf(element).previous;
  }

  /** `part`, or for the likes of `:nth-child(2n)`, a part that selects the same. Throws if the formula is not valid. */
  replaceCounting(part: Selector): Selector {
    if (part.type !== SelectorType.Pseudo || typeof part.data !== 'string' || /\sof\s/i.test(part.data)) return part;
    const count = COUNTS.find((name) => name === part.name);
    if (!count) return part;
    const passes = nthCheck(part.data);
    const test = this.#tests.push((element) => passes(this.#positionOf(element)[count])) - 1;
    return { ...part, name: 'counted sibling', data: `${test}` };
  }

  #positionOf(element: SourceElement): Position {
    if (!this.#positions.has(element)) this.#count(element.parent?.children.filter(isElement) ?? [element]);
    return this.#positions.get(element)!;
  }

  #count(siblings: readonly SourceElement[]): void {
    const totals = new Map<string, number>();
    const ofType = siblings.map(({ name }) => {
      const before = totals.get(name) ?? 0;
      totals.set(name, before + 1);
      return before;
    });
    siblings.forEach((sibling, index) =>
      this.#positions.set(sibling, {
        previous: siblings[index - 1] ?? null,
        'nth-child': index,
        'nth-last-child': siblings.length - 1 - index,
        'nth-of-type': ofType[index],
        'nth-last-of-type': totals.get(sibling.name)! - 1 - ofType[index],
      }),
    );
  }
}
