/** Style sheets. This module and the CSS libraries behind it load only for files that have one. */
import type { Atrule, Block, CssNode, Raw } from 'css-tree';
import { host } from '#host';
import type { Budget } from '../budget.ts';
import type { FontFaceRule, Source } from '../hooks.ts';
import { type SourceElement, textContent } from '../parse/element.ts';
import { contentOfRule, parseSheet } from './blocks.ts';
import { type Declaration, declare, parseDeclarations, stripComments } from './declarations.ts';
import { Layer } from './layers.ts';
import type { Environment } from './length.ts';
import { evaluateCondition, matchesMedia } from './media.ts';
import { RuleSet } from './rule-set.ts';
import { parseCall, parseUrl, splitList, unquote } from './syntax.ts';

/** Where some CSS comes from. */
interface Origin {
  readonly element: SourceElement;
  /** The addresses of the sheets that imported it, ending with its own; none if it is in the document. */
  readonly urls: readonly string[];
  /** The cascade layer that it is in, if any. */
  readonly layer?: Layer;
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
  readonly #unlayered = new Layer();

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

  async readLink(link: string, origin: Origin): Promise<void> {
    const { element, urls } = origin;
    const url = rebase(link, urls.at(-1));
    if (urls.includes(url) || urls.length > MAX_IMPORT_DEPTH) {
      return this.#source.warn(element, `imports "${url}" within itself`);
    }
    this.#budget.spend(0, IMPORT_WORK);
    const bytes = await this.#source.load(url, element);
    if (bytes) await this.readText(await host.decodeText(bytes), { ...origin, urls: [...urls, url] });
  }

  async readText(css: string, origin: Origin): Promise<void> {
    // Charged before parsing, and by parts rather than by length, most of which may be an embedded font.
    for (const separator = /[{;,]/g; separator.test(css);) this.#budget.spend(0, WORK_PER_PART);
    this.#budget.spend(0, css.length);
    let mayImport = true;
    for (const node of parseSheet(css)) {
      if ('block' in node && node.block) mayImport = false;
      if (node.type !== 'Atrule' || node.name.toLowerCase() !== 'import') this.#readRules([node], origin, undefined);
      else if (mayImport) await this.#readImport(node, origin);
      else this.#source.warn(origin.element, 'has an @import after other rules, which was skipped, as in a browser');
    }
  }

  /** Reads `@import target [layer | layer(name)] [supports(condition)] [media queries]`. */
  async #readImport({ prelude }: Atrule, origin: Origin): Promise<void> {
    const [target = '', ...words] = splitList(rawText(prelude));
    const take = (pattern: RegExp): string | undefined => (pattern.test(words[0] ?? '') ? words.shift() : undefined);
    const layerWord = take(/^layer(?:\(|$)/i);
    const supportsWord = take(/^supports\(/i);
    if (supportsWord && !isSupported(supportsWord.slice('supports'.length))) return;
    if (!matchesMedia(words.join(' '), this.#environment)) return;
    const layer = layerWord ? this.#openLayer(origin, parseCall(layerWord)?.body) : origin.layer;
    await this.readLink(parseUrl(target) ?? unquote(target), { ...origin, layer });
  }

  /** `outer` is the selector of the rule that these are nested in. */
  #readRules(nodes: Iterable<CssNode>, origin: Origin, outer: string | undefined): void {
    for (const node of nodes) {
      if (node.type === 'Rule') {
        const selectors = rawText(node.prelude);
        this.#readBlock(node.block, origin, outer ? nest(selectors, outer) : selectors);
      } else if (node.type === 'Atrule' && node.name.toLowerCase() === 'layer') {
        const names = splitList(rawText(node.prelude), ',');
        if (node.block) this.#readBlock(node.block, { ...origin, layer: this.#openLayer(origin, names[0]) }, outer);
        else for (const name of names) this.#openLayer(origin, name);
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
        this.#addRule(selectors, declarations, origin.layer);
      } catch {
        this.#source.warn(origin.element, `has the selector "${selectors.slice(0, 80)}", which was not understood`);
      }
    }
    this.#budget.check('entityGrowth', selectors?.length ?? 0);
    this.#readRules(content, origin, selectors);
  }

  #addRule(selectors: string, declarations: readonly Declaration[], layer: Layer | undefined): void {
    if (!layer) return this.rules.add(selectors, declarations, this.#unlayered.rank);
    for (const important of [false, true]) {
      const alike = declarations.filter((declaration) => declaration.important === important);
      if (alike.length > 0) this.rules.add(selectors, alike, important ? layer.importantRank : layer.rank);
    }
  }

  #openLayer({ layer = this.#unlayered }: Origin, name: string | undefined): Layer {
    this.#budget.spend(0, (name?.length ?? 0) * WORK_PER_LAYER_CHARACTER);
    return layer.open(name);
  }

  #applies({ name, prelude }: Atrule): boolean {
    switch (name.toLowerCase()) {
      case 'media':
        return matchesMedia(rawText(prelude), this.#environment);
      case 'supports':
        return isSupported(rawText(prelude));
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
const IMPORT_WORK = 100_000;
const WORK_PER_PART = 200;
const WORK_PER_SELECTOR_CHARACTER = 16;
/** Every other character of a name can begin a layer. */
const WORK_PER_LAYER_CHARACTER = 100;

const rawText = (node: CssNode | null): string => (node ? stripComments((node as Raw).value).trim() : '');

const isSupported = (condition: string): boolean =>
  evaluateCondition(condition, (declaration) => parseDeclarations(declaration).length > 0);

/** A link in an imported sheet is relative to that sheet. */
function rebase(url: string, base: string = ''): string {
  return /^(?:[a-z][a-z\d+.-]*:|\/)/i.test(url) ? url : base.slice(0, base.lastIndexOf('/') + 1) + url;
}

/** `&` selects as `:is(outer)` would, but that would forgive an outer selector that is not valid. */
function nest(selectors: string, outer: string): string {
  return splitList(selectors, ',')
    .map((selector) =>
      (selector.includes('&') ? selector : `& ${selector}`).replaceAll('&', () => `:not(:not(${outer}))`),
    )
    .join(',');
}
