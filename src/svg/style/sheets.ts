/** Style sheets. This module and the CSS libraries behind it load only for files that have one. */
import type { Atrule, Block, CssNode, Raw } from 'css-tree';
import { host } from '#host';
import type { Budget } from '../budget.ts';
import type { FontFaceRule, Source } from '../hooks.ts';
import { type SourceElement, textContent } from '../parse/element.ts';
import { contentOfRule, parseSheet } from './blocks.ts';
import { type Declaration, declare, parseDeclarations, stripComments } from './declarations.ts';
import type { Environment } from './length.ts';
import { evaluateCondition, matchesMedia } from './media.ts';
import { RuleSet } from './rule-set.ts';
import { parseUrl, splitList, unquote } from './syntax.ts';

/** Where some CSS comes from. */
interface Origin {
  readonly element: SourceElement;
  /** The addresses of the sheets that imported it, ending with its own; none if it is in the document. */
  readonly urls: readonly string[];
  /** The rank of the `@layer` that it is in. */
  readonly layer?: number;
}

/** Reads a file's style sheets, in order, into rules and font faces. */
export class SheetReader {
  readonly rules: RuleSet;
  readonly fontFaces: FontFaceRule[] = [];
  /** Whether any rule sets the `filter` property. */
  hasFilters = false;
  readonly #source: Source;
  readonly #environment: Environment;
  readonly #budget: Budget;
  readonly #layers = new Map<string | symbol, number>();

  constructor(source: Source, environment: Environment, budget: Budget) {
    this.rules = new RuleSet(budget);
    this.#source = source;
    this.#environment = environment;
    this.#budget = budget;
  }

  async readElement(element: SourceElement): Promise<void> {
    const { type, media = '' } = element.attributes;
    if (type && type.trim().toLowerCase() !== 'text/css') return this.#source.warn(element, `is not CSS but ${type}`);
    if (matchesMedia(media, this.#environment)) await this.readText(textContent(element), { element, urls: [] });
  }

  async readLink(link: string, { element, urls }: Origin): Promise<void> {
    const url = rebase(link, urls.at(-1));
    if (urls.includes(url) || urls.length > MAX_IMPORT_DEPTH) {
      return this.#source.warn(element, `imports "${url}" within itself`);
    }
    this.#budget.spend(0, IMPORT_WORK);
    const bytes = await this.#source.load(url, element);
    if (bytes) await this.readText(await host.decodeText(bytes), { element, urls: [...urls, url] });
  }

  async readText(css: string, origin: Origin): Promise<void> {
    // Charged before parsing, and by parts rather than by length, most of which may be an embedded font.
    for (const separator = /[{;,]/g; separator.test(css);) this.#budget.spend(0, WORK_PER_PART);
    this.#budget.spend(0, css.length);
    const children = parseSheet(css);
    for (const node of children) {
      if (node.type !== 'Atrule' || node.name.toLowerCase() !== 'import') continue;
      const [target = '', ...media] = splitList(rawText(node.prelude));
      if (!matchesMedia(media.join(' '), this.#environment)) continue;
      await this.readLink(parseUrl(target) ?? unquote(target), origin);
    }
    this.#readRules(children, origin, undefined);
  }

  /** `outer` is the selector of the rule that these are nested in. */
  #readRules(nodes: Iterable<CssNode>, origin: Origin, outer: string | undefined): void {
    for (const node of nodes) {
      if (node.type === 'Rule') {
        const selectors = rawText(node.prelude);
        this.#readBlock(node.block, origin, outer ? nest(selectors, outer) : selectors);
      } else if (node.type === 'Atrule' && node.name.toLowerCase() === 'layer') {
        const [layer = this.#rankOf(Symbol())] = splitList(rawText(node.prelude), ',').map((name) =>
          this.#rankOf(name),
        );
        if (node.block) this.#readBlock(node.block, { layer, ...origin }, outer);
      } else if (node.type === 'Atrule' && node.block) {
        if (node.name.toLowerCase() === 'font-face') this.#readFontFace(node.block, origin);
        else if (this.#applies(node)) this.#readBlock(node.block, origin, outer);
      }
    }
  }

  #readBlock(block: Block, origin: Origin, selectors: string | undefined): void {
    const content = selectors ? contentOfRule(block, this.#budget) : block.children;
    const declarations: Declaration[] = [];
    for (const node of content) {
      if (node.type !== 'Declaration') continue;
      // css-tree gives any other word after `!` as it was written. A browser drops a declaration with `!ie`.
      const { important } = node;
      if (typeof important === 'string' && important.toLowerCase() !== 'important') continue;
      declare(declarations, node.property, rawText(node.value), important !== false);
    }
    if (selectors && declarations.length > 0) {
      this.#budget.spend(0, selectors.length * WORK_PER_SELECTOR_CHARACTER);
      this.hasFilters ||= declarations.some(({ name }) => name === 'filter');
      try {
        this.rules.add(selectors, declarations, origin.layer ?? UNLAYERED);
      } catch {
        this.#source.warn(origin.element, `has the selector "${selectors.slice(0, 80)}", which was not understood`);
      }
    }
    this.#budget.check('entityGrowth', selectors?.length ?? 0);
    this.#readRules(content, origin, selectors);
  }

  /** Layers rank in the order in which they are first named. One within another takes the rank of the outer. */
  #rankOf(name: string | symbol): number {
    if (!this.#layers.has(name)) this.#layers.set(name, this.#layers.size);
    return this.#layers.get(name)!;
  }

  #applies({ name, prelude }: Atrule): boolean {
    switch (name.toLowerCase()) {
      case 'media':
        return matchesMedia(rawText(prelude), this.#environment);
      case 'supports':
        return evaluateCondition(rawText(prelude), (declaration) => parseDeclarations(declaration).length > 0);
      default:
        return false;
    }
  }

  #readFontFace(block: Block, { element, urls }: Origin): void {
    const descriptors: Record<string, string> = {};
    for (const node of block.children) {
      if (node.type === 'Declaration') descriptors[node.property.toLowerCase()] = rawText(node.value);
    }
    if (urls.length > 0 && descriptors.src) {
      descriptors.src = descriptors.src.replace(
        /url\([^)]*\)/gi,
        (call) => `url(${JSON.stringify(rebase(parseUrl(call) ?? '', urls.at(-1)))})`,
      );
    }
    this.fontFaces.push({ descriptors, element });
  }
}

const MAX_IMPORT_DEPTH = 16;
const UNLAYERED = Number.MAX_SAFE_INTEGER;
const IMPORT_WORK = 100_000;
const WORK_PER_PART = 200;
const WORK_PER_SELECTOR_CHARACTER = 16;

const rawText = (node: CssNode | null): string => (node ? stripComments((node as Raw).value).trim() : '');

/** A link in an imported sheet is relative to that sheet. */
function rebase(url: string, base: string = ''): string {
  return /^(?:[a-z][a-z\d+.-]*:|\/)/i.test(url) ? url : base.slice(0, base.lastIndexOf('/') + 1) + url;
}

function nest(selectors: string, outer: string): string {
  return splitList(selectors, ',')
    .map((selector) => (selector.includes('&') ? selector : `& ${selector}`).replaceAll('&', () => `:is(${outer})`))
    .join(',');
}
