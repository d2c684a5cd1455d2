import type { Budget } from '../budget.ts';
import { type Namespace, type SourceElement, isExternal } from './element.ts';
import { type Bindings, IMPLIED_BINDINGS, bind, namespaceOf } from './namespaces.ts';

/** A file's elements, with those that later steps would otherwise have to search for. */
export interface Markup {
  readonly root: SourceElement;
  /** The elements that have an `id`. */
  readonly identified: readonly SourceElement[];
  readonly styles: readonly SourceElement[];
  /** `image` and `feImage` elements. */
  readonly images: readonly SourceElement[];
  /** `use` elements that link to other files. */
  readonly externalUses: readonly SourceElement[];
  readonly hasText: boolean;
  /** Whether any attribute may set the `filter` property. */
  readonly hasFilters: boolean;
  /** The addresses in `<?xml-stylesheet?>` instructions. */
  readonly linkedSheets: readonly string[];
}

/** What attributes inherit from. An object with no prototype at all would be kept as a slow hash table. */
const NO_ATTRIBUTES = Object.create(null) as object;
/** Past this many on one element, attributes are charged as work, since no other limit counts them. */
const MANY_ATTRIBUTES = 64;
const WORK_PER_ATTRIBUTE = 256;
const NO_CHILDREN: (SourceElement | string)[] = [];

/** The parser makes a new string for each name. A literal takes no memory, and is compared by its address. */
const COMMON_NAMES = new Map(
  ['path', 'g', 'use', 'rect', 'circle', 'ellipse', 'line', 'polyline', 'polygon'].map((name) => [name, name]),
);

interface OpenElement extends SourceElement {
  children: (SourceElement | string)[];
  readonly parent: OpenElement | undefined;
}

/** Builds elements from a parser's events. */
export class MarkupBuilder {
  root: SourceElement | undefined;
  readonly identified: SourceElement[] = [];
  readonly styles: SourceElement[] = [];
  readonly images: SourceElement[] = [];
  readonly externalUses: SourceElement[] = [];
  hasText = false;
  hasFilters = false;
  /** Whether there is a `tref`, which may quote the character data of any element. */
  hasQuotes = false;

  readonly #budget: Budget;
  readonly #keepsAllText: boolean;
  readonly #bindings: Bindings[] = [IMPLIED_BINDINGS];
  #current: OpenElement | undefined;
  /** The outermost open element whose character data matters. */
  #textual: SourceElement | undefined;
  #count = 0;
  #attributeCount = 0;
  #attributes = Object.create(NO_ATTRIBUTES) as Record<string, string | undefined>;
  readonly #declarations: [prefix: string, uri: string][] = [];
  readonly #links: [prefix: string, url: string][] = [];

  constructor(budget: Budget, keepsAllText: boolean) {
    this.#budget = budget;
    this.#keepsAllText = keepsAllText;
  }

  /** Whether the character data at this point can matter. */
  get wantsText(): boolean {
    return this.#textual !== undefined || this.#keepsAllText;
  }

  /** Adds an attribute of the element that opens next. Returns false if it has one of that name already. */
  attribute(name: string, value: string): boolean {
    if (++this.#attributeCount > MANY_ATTRIBUTES) this.#budget.spend(0, WORK_PER_ATTRIBUTE);
    if (this.#attributes[name] !== undefined) return false;
    this.#attributes[name] = value;
    if (name.length >= 5) this.#notice(name, value);
    return true;
  }

  #notice(name: string, value: string): void {
    if (name === 'filter' || (name === 'style' && /filter\s*:/i.test(value))) this.hasFilters = true;
    else if (name.startsWith('xmlns')) {
      if (name.length === 5 || name[5] === ':') this.#declarations.push([name.slice(6), value]);
    } else if (name.endsWith(':href')) this.#links.push([name.slice(0, -5), value]);
  }

  open(tag: string, offset: number): void {
    const { limits } = this.#budget;
    if (++this.#count > limits.elements) throw this.#budget.exceeded('elements');
    if (this.#bindings.length > limits.nesting) throw this.#budget.exceeded('nesting');

    const attributes = this.#attributes;
    this.#attributeCount = 0;
    this.#attributes = Object.create(NO_ATTRIBUTES) as Record<string, string | undefined>;
    const bindings = this.#applyPrefixes(attributes);
    this.#bindings.push(bindings);

    const colon = tag.indexOf(':');
    const written = colon < 0 ? tag : tag.slice(colon + 1);
    const name = COMMON_NAMES.get(written) ?? written;
    const parent = this.#current;
    let namespace: Namespace = namespaceOf(colon < 0 ? '' : tag.slice(0, colon), bindings);
    if (namespace === 'svg' && name !== 'svg' && holdsHtml(parent)) namespace = 'html';
    const element: OpenElement = { name, namespace, attributes, parent, children: NO_CHILDREN, offset };
    this.#append(element);
    this.#current = element;
    this.root ??= element;
    this.#index(element);
  }

  close(): void {
    if (this.#textual === this.#current) this.#textual = undefined;
    this.#current = this.#current?.parent;
    this.#bindings.pop();
  }

  text(text: string): void {
    if (this.wantsText && text) this.#append(text);
  }

  #applyPrefixes(attributes: Record<string, string | undefined>): Bindings {
    let bindings = this.#bindings[this.#bindings.length - 1];
    if (this.#declarations.length > 0) bindings = bind(bindings, this.#declarations.splice(0));
    for (let link; (link = this.#links.pop());) if (bindings.get(link[0]) === 'xlink') attributes.href ??= link[1];
    return bindings;
  }

  #append(child: SourceElement | string): void {
    const parent = this.#current;
    if (parent?.children === NO_CHILDREN) parent.children = [child];
    else parent?.children.push(child);
  }

  #index(element: SourceElement): void {
    if (element.namespace === 'other') return;
    if (element.attributes.id !== undefined) this.identified.push(element);
    switch (element.name) {
      case 'style':
        this.styles.push(element);
        this.#textual ??= element;
        break;
      case 'text':
      case 'foreignObject':
        this.hasText = true;
        this.#textual ??= element;
        break;
      case 'tref':
        this.hasQuotes = true;
        break;
      case 'use':
        if (isExternal(element.attributes.href)) this.externalUses.push(element);
        break;
      case 'image':
      case 'feImage':
        this.images.push(element);
    }
  }
}

/** As in an HTML page, what is in a `foreignObject` is HTML even if it does not say so. */
const holdsHtml = (parent: SourceElement | undefined): boolean =>
  parent !== undefined && (parent.namespace === 'html' || parent.name === 'foreignObject');
