import type { Budget } from './budget.ts';
import type { FontFaceRule, Source, TextResolver } from './hooks.ts';
import type { SvgLimits } from './limits.ts';
import type { ReadOptions } from './options.ts';
import type { Markup } from './parse/builder.ts';
import type { SourceElement } from './parse/element.ts';
import { DEFAULT_VIEWPORT, naturalSize } from './resolve/viewport.ts';
import { workOfAttributes, workOfValue } from './rereading.ts';
import { isRecoverable, loadResource } from './resources/load.ts';
import { quoteUrl } from './resources/pictures.ts';
import { Cascade } from './style/cascade.ts';
import type { Environment } from './style/length.ts';
import { type Style, StyleStore } from './style/style.ts';
import { splitList } from './style/syntax.ts';
import type { Warnings } from './warnings.ts';

/** For each character of `systemLanguage` and `requiredExtensions`. */
const CONDITION_WORK = 8;

const SUPPORTED_EXTENSIONS = new Set(['http://www.w3.org/1999/xhtml']);

/** One file: its elements, their styles, and the way to what it links to. */
export class SourceFile implements Source {
  readonly markup: Markup;
  readonly options: ReadOptions;
  readonly budget: Budget;
  fontFaces: readonly FontFaceRule[] = [];
  /** Whether anything may set the `filter` property. */
  mayUseFilters: boolean;
  /** Whether a length has needed a font, and has had to do without. */
  needsFonts = false;
  #text: TextResolver | undefined;
  readonly #warnings: Warnings;
  readonly #cascade: Cascade;
  /** The styles of elements that have been looked up where they stand, such as gradients and their ancestors. */
  readonly #styles = new Map<SourceElement, Style>();
  #initialStyle: Style;
  /** Editors give every element an id, and many of their files refer to none. */
  #ids: Map<string | undefined, SourceElement> | undefined;

  constructor(markup: Markup, warnings: Warnings, options: ReadOptions, budget: Budget) {
    this.options = options;
    this.budget = budget;
    this.markup = markup;
    this.#warnings = warnings;
    this.mayUseFilters = this.markup.hasFilters;
    this.#cascade = new Cascade(budget, (element, property, value) =>
      this.warn(element, `has ${property}: ${quoteUrl(value)}, which was not understood`),
    );
    const { dpi = 96, fonts } = options;
    const fontSize = fonts?.size ?? 16;
    this.#initialStyle = StyleStore.initial({
      dpi,
      defaultFontSize: fontSize,
      rootFontSize: fontSize,
      ...DEFAULT_VIEWPORT,
      zeroWidth: (style) => this.#zeroWidth(style),
    });
    this.#measureRoot();
  }

  get root(): SourceElement {
    return this.markup.root;
  }

  get limits(): SvgLimits {
    return this.budget.limits;
  }

  /** Reads the file's style sheets and then the caller's. */
  async readSheets(): Promise<void> {
    const { root, styles, linkedSheets } = this.markup;
    const { styleSheet } = this.options;
    if (styles.length === 0 && linkedSheets.length === 0 && !styleSheet) return;
    const { SheetReader } = await import('./style/sheets.ts');
    const reader = new SheetReader(this, this.#initialStyle.environment, this.budget);
    const origin = { element: root, urls: [] };
    for (const url of linkedSheets) await reader.readLink(url, origin);
    for (const element of styles) await reader.readElement(element);
    if (styleSheet) await reader.readText(styleSheet, origin);
    this.#cascade.rules = reader.rules;
    this.fontFaces = reader.fontFaces;
    this.mayUseFilters ||= reader.hasFilters;
    this.#measureRoot();
  }

  /** From now on, styles measure `ch` in the fonts of `text`. */
  measureWith(text: TextResolver): void {
    this.#text = text;
    this.#cascade.settlesFontFirst = true;
    this.#styles.clear();
    this.#measureRoot();
  }

  warn(element: SourceElement, message: string): void {
    this.#warnings.about(element, message);
  }

  find(link: string | undefined, from: SourceElement): SourceElement | undefined {
    const url = link?.trim();
    this.budget.spend(0, workOfValue(link ?? ''));
    if (!url) return undefined;
    if (!url.startsWith('#')) {
      this.warn(from, `refers to ${quoteUrl(url)}, but only <use> can refer to an element of another file`);
      return undefined;
    }
    const element = this.elementById(url.slice(1));
    if (element) this.budget.spend(0, workOfAttributes(element));
    else this.warn(from, `refers to ${quoteUrl(url)}, but no element has that id`);
    return element;
  }

  /** The first element with this id, which may be escaped as in a URL. */
  elementById(id: string): SourceElement | undefined {
    this.#ids ??= new Map(this.markup.identified.toReversed().map((element) => [element.attributes.id, element]));
    return this.#ids.get(id) ?? this.#ids.get(decodeFragment(id));
  }

  styleOf(element: SourceElement, parent?: Style): Style {
    if (parent) return this.#cascade.compute(element, parent);
    let style = this.#styles.get(element);
    if (!style) {
      style = this.#cascade.compute(element, element.parent ? this.styleOf(element.parent) : this.#initialStyle);
      this.#styles.set(element, style);
    }
    return style;
  }

  passesConditions({ attributes }: SourceElement): boolean {
    const { systemLanguage, requiredExtensions } = attributes;
    if (systemLanguage === undefined && requiredExtensions === undefined) return true;
    this.budget.spend(0, ((systemLanguage?.length ?? 0) + (requiredExtensions?.length ?? 0) + 2) * CONDITION_WORK);
    if (requiredExtensions !== undefined) {
      const extensions = splitList(requiredExtensions);
      if (extensions.length === 0 || !extensions.every((name) => SUPPORTED_EXTENSIONS.has(name))) return false;
    }
    if (systemLanguage === undefined) return true;
    const languages = this.options.languages ?? ['en'];
    return splitList(systemLanguage, ',').some((tag) => languages.some((language) => sameLanguage(tag, language)));
  }

  async load(url: string, from: SourceElement): Promise<Uint8Array | undefined> {
    try {
      return await loadResource(url.trim(), this.options, this.budget);
    } catch (error) {
      if (!isRecoverable(error)) throw error;
      this.warn(from, `${quoteUrl(url)} ${error.message}`);
      return undefined;
    }
  }

  #zeroWidth(style: Style): number {
    this.needsFonts = !this.#text;
    return this.#text?.zeroWidth(style) ?? style.fontSize / 2;
  }

  /** `rem`, `vw` and media queries depend on the root's style, which is therefore worked out ahead of the rest. */
  #measureRoot(): void {
    const { environment: before } = this.#initialStyle;
    const provisional = { ...before, rootFontSize: before.defaultFontSize };
    const style = this.#cascade.compute(this.root, StyleStore.initial(provisional));
    const { width = before.width, height = before.height } = naturalSize(this.root, style, this.options);
    const environment: Environment = { ...before, width, height, rootFontSize: style.fontSize };
    this.#initialStyle = StyleStore.initial(environment);
  }
}

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Whether two language tags are equal, or one is the other with a region or script added. */
function sameLanguage(a: string, b: string): boolean {
  const [first, second] = [`${a.toLowerCase()}-`, `${b.toLowerCase()}-`];
  return first.startsWith(second) || second.startsWith(first);
}
