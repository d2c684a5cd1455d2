/** The box tree of some HTML: blocks that hold blocks and paragraphs, with the paragraphs already shaped. */
import type { Cluster } from '../../../text/shape.ts';
import type { Source } from '../../hooks.ts';
import { type SourceElement, isElement } from '../../parse/element.ts';
import { resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import type { DecorationLine } from '../decoration.ts';
import type { Setting, Typesetter } from '../typesetter.ts';
import { WORK } from '../work.ts';
import { type Bullet, isBullet, numberLabel, numbering } from './list-marker.ts';
import { ParagraphBuilder } from './paragraph.ts';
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
  /** For a soft hyphen: what is drawn after it where a line ends there. */
  readonly hyphen?: Item;
  /** For a tab, whose width is that of a space: the distance between its stops. */
  readonly tabStop?: number;
}

export interface Paragraph {
  readonly kind: 'paragraph';
  readonly root: Inline;
  readonly items: readonly Item[];
  /** Is charged for its lines. */
  readonly typesetter: Typesetter;
}

export interface Block {
  readonly kind: 'block';
  readonly style: Style;
  readonly children: readonly (Block | Paragraph)[];
  readonly marker?: Marker;
}

/** The number or bullet of a list item. The label of a bullet is blank, and only makes a line for it. */
export interface Marker {
  readonly label: Paragraph;
  readonly bullet?: Bullet;
}

const ZERO_WIDTH_SPACE = '\u200b';
/** A line visits all the elements around each character on it. */
const DEPTH_OF_DOUBLE_WORK = 16;
const READ_ATTRIBUTES = ['start', 'value', 'size', 'dir', 'type'];

export const borderOf = ({ borderStyle, borderWidth }: Style): number =>
  borderStyle === 'none' || borderStyle === 'hidden' ? 0 : resolveLength(borderWidth, 0);

/** The children of a block as they are gathered. */
interface Flow {
  readonly root: Inline;
  readonly children: (Block | Paragraph)[];
  paragraph: ParagraphBuilder;
  readonly numberOf: (item: SourceElement) => number;
}

/** The lines that decorate a list item leave its marker alone. */
function markerOf(item: Inline, ordinal: number, typesetter: Typesetter): Marker | undefined {
  const type = item.style.listStyleType;
  if (type === 'none') return undefined;
  const root = { ...item, decorations: [] };
  const bullet = isBullet(type) ? type : undefined;
  const label = bullet ? ZERO_WIDTH_SPACE : numberLabel(type, ordinal);
  typesetter.spend(WORK.block + label.length * WORK.character);
  const builder = new ParagraphBuilder(typesetter);
  builder.add(label, root);
  return { label: builder.build(root) as Paragraph, bullet };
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
    this.#typesetter.spend(WORK.block);
    const inline = this.#inline(style, outer);
    // A block's paragraphs have its direction already, and no embedding reaches into them from outside.
    const embedding = /override|plaintext/.test(style.unicodeBidi) ? inline.setting.embedding : undefined;
    const root = { ...inline, setting: { ...inline.setting, embedding }, parent: undefined, depth: 0 };
    const flow: Flow = {
      root,
      children: [],
      paragraph: new ParagraphBuilder(this.#typesetter),
      numberOf: numbering(element),
    };
    this.#addChildren(element, root, flow);
    this.#endParagraph(flow);
    const marker = ordinal === undefined ? undefined : markerOf(root, ordinal, this.#typesetter);
    return { kind: 'block', style, children: flow.children, marker };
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
    flow.paragraph = new ParagraphBuilder(this.#typesetter);
  }

  #addChildren(element: SourceElement, inline: Inline, flow: Flow): void {
    for (const child of element.children) {
      const work = isElement(child) ? WORK.htmlElement : child.length * WORK.character;
      this.#typesetter.spend(work * (1 + inline.depth / DEPTH_OF_DOUBLE_WORK));
      if (isElement(child)) this.#addElement(child, inline, flow);
      else flow.paragraph.addText(child, inline);
    }
  }

  #addElement(element: SourceElement, parent: Inline, flow: Flow): void {
    this.#typesetter.spendOn(element, READ_ATTRIBUTES);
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
      flow.paragraph.add(ZERO_WIDTH_SPACE, parent);
    } else if (isFlexItem || !(display.startsWith('inline') || display === 'contents')) {
      this.#endParagraph(flow);
      const ordinal = display === 'list-item' ? flow.numberOf(element) : undefined;
      flow.children.push(this.block(element, style, parent, ordinal));
    } else if (display.startsWith('inline-')) {
      flow.paragraph.addBlock(this.block(element, style), parent);
    } else {
      this.#addInline(element, this.#inline(style, parent), flow);
    }
  }

  #addInline(element: SourceElement, inline: Inline, flow: Flow): void {
    const { style, parent = inline } = inline;
    const addEdge = (owner: Inline, length: Style['marginLeft'], border: number = 0): void => {
      const edge = border + (length === 'auto' ? 0 : resolveLength(length, 0));
      if (edge !== 0) flow.paragraph.addEdge(edge, owner);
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
