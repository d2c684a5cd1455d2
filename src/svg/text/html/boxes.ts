/** The box tree of some HTML: blocks that hold blocks and paragraphs, with the paragraphs already shaped. */
import type { Span } from '../../../text/itemize.ts';
import { type Cluster, shapeText } from '../../../text/shape.ts';
import type { Source } from '../../hooks.ts';
import { type SourceElement, isElement } from '../../parse/element.ts';
import { resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import type { DecorationLine } from '../decoration.ts';
import { type Setting, type Typesetter, extendSpans, preservesSpaces, transformCase } from '../typesetter.ts';
import { breakOpportunities } from './line-breaks.ts';
import { listMarker, readOrdinal } from './list-marker.ts';
import { ignoredCss, isSupported } from './support.ts';

/** An element as the text within it sees it. The outermost one of a paragraph is its block. */
export interface Inline {
  readonly style: Style;
  readonly setting: Setting;
  readonly parent: Inline | undefined;
  /** How many elements of its paragraph are around it. */
  readonly depth: number;
  /** The lines that it and its ancestors ask for, each with the style of the element that does. */
  readonly decorations: readonly (readonly [DecorationLine, Style])[];
}

/** What a line is made of. */
export interface Item {
  /** `edge` is the margin, border and padding at one end of an inline element. */
  readonly kind: 'text' | 'space' | 'break' | 'edge' | 'block';
  readonly inline: Inline;
  readonly cluster: Cluster;
  readonly level: number;
  readonly mayBreakBefore: boolean;
  /** The width of text or of an edge. */
  readonly width: number;
  readonly block?: Block;
}

export interface Paragraph {
  readonly kind: 'paragraph';
  readonly root: Inline;
  readonly items: readonly Item[];
}

export interface Block {
  readonly kind: 'block';
  readonly style: Style;
  readonly children: readonly (Block | Paragraph)[];
  /** The bullet or number of a list item. */
  readonly marker?: Paragraph;
}

/** In the text that is shaped, these stand for what is not text. */
const OBJECT = '\ufffc';
const EDGE = '\u2060';
/** A line visits all the elements around each character on it. */
const DEPTH_OF_DOUBLE_WORK = 16;
const TAB_STOP = ' '.repeat(8);

const wraps = ({ whiteSpace }: Style): boolean => whiteSpace !== 'nowrap' && whiteSpace !== 'pre';

export const borderOf = ({ borderStyle, borderWidth }: Style): number =>
  borderStyle === 'none' || borderStyle === 'hidden' ? 0 : resolveLength(borderWidth, 0);

interface Part {
  readonly end: number;
  readonly inline: Inline;
  readonly block?: Block;
  readonly edge?: number;
}

/** Gathers the inline content between two blocks. */
class ParagraphBuilder {
  #text = '';
  #last = '\n';
  readonly #parts: Part[] = [];

  addText(data: string, inline: Inline): void {
    const { style } = inline;
    let text = data.replaceAll('\t', TAB_STOP);
    if (!preservesSpaces(style)) {
      text = text.replace(/[ \r\n]+/g, (run) => (style.whiteSpace === 'pre-line' && run.replace(/[ \r]/g, '')) || ' ');
      if (text[0] === ' ' && (this.#last === ' ' || this.#last === '\n')) text = text.slice(1);
    }
    if (text) this.add(transformCase(text, style, this.#last), inline);
  }

  add(text: string, inline: Inline, extra?: Pick<Part, 'block' | 'edge'>): void {
    this.#text += text;
    if (text !== EDGE) this.#last = text[text.length - 1];
    this.#parts.push({ end: this.#text.length, inline, ...extra });
  }

  build(root: Inline): Paragraph | undefined {
    const text = this.#text;
    if (text === '') return undefined;
    const spans: Span[] = [];
    for (const { inline, end } of this.#parts) extendSpans(spans, inline.setting, end);
    const breaks = breakOpportunities(text);
    let index = 0;
    let before = root;
    const clusters = shapeText(text.replace(/[\n\ufffc\u2060]/g, ' '), spans, root.style.direction);
    const items = clusters.map((cluster): Item => {
      while (this.#parts[index].end <= cluster.start) index++;
      const { inline, block, edge } = this.#parts[index];
      const character = text[cluster.start];
      const kind = block
        ? 'block'
        : edge
          ? 'edge'
          : character === '\n'
            ? 'break'
            : character === ' '
              ? 'space'
              : 'text';
      const isOpen = breaks.has(cluster.start) || (before.style.wordBreak === 'break-all' && kind === 'text');
      const mayBreakBefore = isOpen && wraps(before.style);
      const width = edge ?? (kind === 'break' || character === EDGE ? 0 : cluster.advance + cluster.spacing);
      before = inline;
      return { kind, inline, cluster, level: cluster.level, mayBreakBefore, width, block };
    });
    return { kind: 'paragraph', root, items };
  }
}

/** The children of a block as they are gathered. */
interface Flow {
  readonly root: Inline;
  readonly children: (Block | Paragraph)[];
  paragraph: ParagraphBuilder;
  /** The number of its last list item. */
  count: number;
}

class TreeBuilder {
  readonly #source: Source;
  readonly #typesetter: Typesetter;

  constructor(source: Source, typesetter: Typesetter) {
    this.#source = source;
    this.#typesetter = typesetter;
  }

  /** `outer` is what it takes decoration lines from. */
  block(element: SourceElement, style: Style, outer?: Inline, ordinal?: number): Block {
    const root = { ...this.#inline(style, outer), parent: undefined, depth: 0 };
    const count = (readOrdinal(element.attributes.start) ?? 1) - 1;
    const flow: Flow = { root, children: [], paragraph: new ParagraphBuilder(), count };
    this.#addChildren(element, root, flow);
    this.#endParagraph(flow);
    const marker = new ParagraphBuilder();
    const label = ordinal === undefined ? '' : listMarker(style.listStyleType, ordinal);
    if (label) marker.add(label, root);
    return { kind: 'block', style, children: flow.children, marker: marker.build(root) };
  }

  #inline(style: Style, parent?: Inline): Inline {
    const setting = this.#typesetter.setting(style, (length) => resolveLength(length, style.fontSize), parent?.setting);
    const own = style.textDecorationLine.map((line) => [line, style] as const);
    const inherited = parent?.decorations.filter(([line]) => !style.textDecorationLine.includes(line)) ?? [];
    return { style, setting, parent, depth: (parent?.depth ?? 0) + 1, decorations: [...inherited, ...own] };
  }

  #endParagraph(flow: Flow): void {
    const paragraph = flow.paragraph.build(flow.root);
    if (paragraph) flow.children.push(paragraph);
    flow.paragraph = new ParagraphBuilder();
  }

  #addChildren(element: SourceElement, inline: Inline, flow: Flow): void {
    for (const child of element.children) {
      this.#typesetter.spend((isElement(child) ? 1 : child.length) * (1 + inline.depth / DEPTH_OF_DOUBLE_WORK));
      if (isElement(child)) this.#addElement(child, inline, flow);
      else flow.paragraph.addText(child, inline);
    }
  }

  #addElement(element: SourceElement, parent: Inline, flow: Flow): void {
    if (!isSupported(element)) this.#source.warn(element, 'is not supported in foreignObject; only its text is drawn');
    if (element.namespace !== 'html') return;
    const style = this.#source.styleOf(element, parent.style);
    const { display } = style;
    if (display === 'none') return;
    const ignored = ignoredCss(style);
    if (ignored.length > 0) this.#source.warn(element, `was laid out without ${ignored.join(', ')}`);
    const isFlexItem = parent === flow.root && parent.style.display.endsWith('flex');
    if (element.name === 'br') {
      flow.paragraph.add('\n', parent);
    } else if (element.name === 'wbr') {
      flow.paragraph.add('\u200b', parent);
    } else if (isFlexItem || !(display.startsWith('inline') || display === 'contents')) {
      this.#endParagraph(flow);
      const isItem = display === 'list-item';
      if (isItem) flow.count = readOrdinal(element.attributes.value) ?? flow.count + 1;
      flow.children.push(this.block(element, style, parent, isItem ? flow.count : undefined));
    } else if (display.startsWith('inline-')) {
      flow.paragraph.add(OBJECT, parent, { block: this.block(element, style) });
    } else {
      this.#addInline(element, this.#inline(style, parent), flow);
    }
  }

  #addInline(element: SourceElement, inline: Inline, flow: Flow): void {
    const { style, parent = inline } = inline;
    const addEdge = (owner: Inline, length: Style['marginLeft'], border: number = 0): void => {
      const edge = border + (length === 'auto' ? 0 : resolveLength(length, 0));
      if (edge !== 0) flow.paragraph.add(EDGE, owner, { edge });
    };
    addEdge(parent, style.marginLeft);
    addEdge(inline, style.paddingLeft, borderOf(style));
    this.#addChildren(element, inline, flow);
    addEdge(inline, style.paddingRight, borderOf(style));
    addEdge(parent, style.marginRight);
  }
}

/** The `foreignObject` itself becomes a plain block, with none of its own size or effects. */
export const buildBoxes = (element: SourceElement, style: Style, source: Source, typesetter: Typesetter): Block =>
  new TreeBuilder(source, typesetter).block(element, style.derive());
