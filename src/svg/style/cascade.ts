import { Cache } from '../../common/cache.ts';
import type { Budget } from '../budget.ts';
import type { SourceElement } from '../parse/element.ts';
import { workOfAttribute, workOfValue } from '../rereading.ts';
import { presentationSlots } from './attributes.ts';
import {
  type Declaration,
  declare,
  hasVariable,
  isCustomProperty,
  isWideKeyword,
  parseDeclarations,
  stripComments,
} from './declarations.ts';
import { FONT_SIZE, SLOTS, type Slot, type Style } from './style.ts';
import { svgNamedSize } from './text-properties.ts';
import { Trie } from './trie.ts';
import { htmlDeclarations } from './user-agent.ts';
import { Variables } from './variables.ts';

/** Large files repeat a few values, and unique ones must not pile up. */
const VALUES_KEPT = 1024;

/** The rules of a file's style sheets. */
export interface Rules {
  /** The declarations of the rules that select `element`, weakest first. The same rules give the same array. */
  match(element: SourceElement): readonly Declaration[];
}

/** What all elements share that have the same name, parent's look, rules and attributes, but for where they are. */
interface Look {
  readonly style: Style;
  /** The declarations that place an element, which are applied to each. */
  readonly placing: readonly Declaration[];
  /** What it was charged. */
  readonly work: number;
}

const NO_DECLARATIONS: readonly Declaration[] = [];
const SIZES = new Set(['width', 'height']);
const OVERFLOW = SLOTS.get('overflow')!;
const TRANSFORM_ORIGIN = SLOTS.get('transform-origin')!;
const CLIPPED_BY_DEFAULT = new Set(['svg', 'symbol', 'image', 'marker', 'pattern', 'foreignObject']);

// The limit on elements covers the styling of an ordinary one. Attributes beyond these are charged as work.
const ORDINARY_ATTRIBUTES = 24;
const WORK_PER_ATTRIBUTE = 32;

/** Computes styles from attributes, style sheets and inheritance. */
export class Cascade {
  rules: Rules | undefined;
  /** Whether lengths may depend on the font, so that all of its properties must be set before them. */
  settlesFontFirst = false;
  readonly #budget: Budget;
  readonly #onInvalid: (element: SourceElement, property: string, value: string) => void;
  readonly #looks = new Trie<Look>();
  readonly #inline = new Cache<string, readonly Declaration[]>(VALUES_KEPT);
  #invalidValues = 0;
  readonly #noVariables: Variables;

  constructor(budget: Budget, onInvalid: (element: SourceElement, property: string, value: string) => void) {
    this.#budget = budget;
    this.#onInvalid = onInvalid;
    this.#noVariables = new Variables(new Map(), undefined, budget);
  }

  /** Large files draw thousands of elements in a few ways, so each look is worked out once and then found again. */
  compute(element: SourceElement, parent: Style): Style {
    const { attributes } = element;
    const matched = this.rules?.match(element) ?? NO_DECLARATIONS;
    const looks = this.#looks;
    let node = looks.next(looks.next(looks.next(looks.start(), parent.look), element.name), matched);
    const slots = presentationSlots(element);
    let isPlaced = false;
    let count = 0;
    let work = 0;
    for (const name in attributes) {
      const value = attributes[name]!;
      if (++count > ORDINARY_ATTRIBUTES) work += WORK_PER_ATTRIBUTE;
      if (name === 'd') continue;
      const slot = slots.get(name);
      if (slot?.places) isPlaced = true;
      else if (slot || name === 'style') node = looks.next(looks.next(node, name), value);
      else work += workOfAttribute(name, value);
    }
    this.#budget.spend(0, work);

    // HTML is styled by other attributes, and an `svg` by whether it is the root.
    const isOrdinary = element.namespace === 'svg' && element.name !== 'svg';
    let look = isOrdinary ? node.value : undefined;
    if (look) this.#budget.spend(0, look.work);
    else {
      const invalidBefore = this.#invalidValues;
      look = this.#lookOf(element, parent, matched);
      // Each element with a value that is not valid gets a warning of its own.
      if (isOrdinary && this.#invalidValues === invalidBefore) node.value = look;
    }
    if (!isPlaced && look.placing.length === 0) return look.style;
    const style = look.style.placed();
    this.#setAll(element, style, parent, look.placing, true);
    return style;
  }

  /** `font-size` goes before all other properties, since they may be measured in `em`. */
  #lookOf(element: SourceElement, parent: Style, matched: readonly Declaration[]): Look {
    const workBefore = this.#budget.work;
    const style = parent.derive();
    const declarations = this.#settleVariables(this.#declarationsOf(element, matched), style);
    this.#budget.spend(0, declarations.length);

    const isHtml = element.namespace === 'html';
    const fontSize = isHtml ? undefined : element.attributes['font-size'];
    if (fontSize !== undefined) this.#set(element, style, parent, FONT_SIZE, cleanAttribute(fontSize));
    for (const { slot, value } of declarations) if (slot === FONT_SIZE) this.#set(element, style, parent, slot, value);

    if (!element.parent) this.#set(element, style, parent, TRANSFORM_ORIGIN, 'center');
    else if (!isHtml && CLIPPED_BY_DEFAULT.has(element.name)) style.write(OVERFLOW, 'hidden');
    // Setting the properties again changes only the lengths that depend on the font.
    if (this.settlesFontFirst) this.#setAll(element, style, parent, declarations, false);
    this.#setAll(element, style, parent, declarations, false);
    const placing = declarations.some(isPlacing) ? declarations.filter(isPlacing) : NO_DECLARATIONS;
    return { style, placing, work: this.#budget.work - workBefore };
  }

  /**
   * Sets the properties that place an element, or else all the others but `font-size`. Values are applied weakest
   * first, so that one that is not valid leaves the one before it in force.
   */
  #setAll(
    element: SourceElement,
    style: Style,
    parent: Style,
    declarations: readonly Declaration[],
    places: boolean,
  ): void {
    if (element.namespace !== 'html') {
      const { attributes } = element;
      const slots = presentationSlots(element);
      for (const name in attributes) {
        const slot = slots.get(name);
        if (slot?.places !== places || slot === FONT_SIZE) continue;
        this.#set(element, style, parent, slot, cleanAttribute(attributes[name]!));
      }
    }
    for (const { slot, value } of declarations) {
      if (slot?.places === places && slot !== FONT_SIZE) this.#set(element, style, parent, slot, value);
    }
  }

  #declarationsOf(element: SourceElement, matched: readonly Declaration[]): readonly Declaration[] {
    const css = element.attributes.style;
    let declarations = css === undefined ? NO_DECLARATIONS : this.#parseInline(css);
    if (matched.length > 0) declarations = declarations.length > 0 ? [...matched, ...declarations] : matched;
    // Browsers do not let a rule that was meant for the root, such as `svg { width: 100% }`, size a nested one.
    if (element.name === 'svg' && element.parent) declarations = declarations.filter(({ name }) => !SIZES.has(name));
    if (element.namespace === 'html') declarations = [...htmlDeclarations(element), ...declarations];
    return declarations.some(isImportant) ? declarations.toSorted(byImportance) : declarations;
  }

  #parseInline(css: string): readonly Declaration[] {
    return this.#inline.get(css) ?? this.#inline.keep(css, parseDeclarations(css));
  }

  /** Gives `style` its custom properties, and returns `declarations` with the shorthands that use them expanded. */
  #settleVariables(declarations: readonly Declaration[], style: Style): readonly Declaration[] {
    if (declarations.every(isLonghand)) return declarations;
    const custom = declarations.filter(({ name }) => isCustomProperty(name));
    if (custom.length > 0) {
      const declared = new Map(custom.map(({ name, value }) => [name, value]));
      style.variables = new Variables(declared, style.variables, this.#budget);
    }
    const longhands: Declaration[] = [];
    for (const declaration of declarations) {
      const { name, slot, value } = declaration;
      if (slot) longhands.push(declaration);
      else if (!isCustomProperty(name)) declare(longhands, name, this.#substitute(value, style), false);
    }
    return longhands;
  }

  #substitute(value: string, style: Style): string {
    return (style.variables ?? this.#noVariables).substitute(value)?.trim() || 'unset';
  }

  #set(element: SourceElement, style: Style, parent: Style, slot: Slot, declared: string): void {
    if (declared === '') return;
    const usesVariable = hasVariable(declared);
    const text = usesVariable ? this.#substitute(declared, style) : declared;
    this.#budget.spend(0, workOfValue(text));
    const named = slot === FONT_SIZE && element.namespace === 'svg' ? svgNamedSize(text, style) : undefined;
    const value = isWideKeyword(text)
      ? keywordValue(text, slot, parent)
      : (named ?? slot.parse(text, style, parent.read(slot)));
    if (value !== undefined) return style.write(slot, value);
    this.#invalidValues++;
    this.#onInvalid(element, slot.name, text);
    // By the time `var()` is replaced, the weaker declarations have already lost.
    if (usesVariable) style.write(slot, keywordValue('unset', slot, parent));
  }
}

const isImportant = ({ important }: Declaration): boolean => important;
const isPlacing = ({ slot }: Declaration): boolean => slot?.places === true;
const isLonghand = ({ slot }: Declaration): boolean => slot !== undefined;
const byImportance = (a: Declaration, b: Declaration): number => Number(a.important) - Number(b.important);
const cleanAttribute = (value: string): string => stripComments(value).trim();

function keywordValue(keyword: string, slot: Slot, parent: Style): unknown {
  const word = keyword.toLowerCase();
  if (word === 'inherit' || (word !== 'initial' && slot.inherits)) return parent.read(slot);
  return slot === FONT_SIZE ? parent.environment.defaultFontSize : slot.initial;
}
