/** From the inline content between two blocks to shaped items, which know where a line may break. */
import { covers } from '../../../text/chain.ts';
import type { Span } from '../../../text/itemize.ts';
import { type Cluster, shapeText } from '../../../text/shape.ts';
import type { Style } from '../../style/style.ts';
import { type Setting, type Typesetter, extendSpans, preservesSpaces, transformCase } from '../typesetter.ts';
import type { Block, Inline, Item, Paragraph } from './boxes.ts';
import { breakOpportunities } from './line-breaks.ts';

/** In a paragraph's text, these stand for what is not text. */
const OBJECT = '\ufffc';
const EDGE = '\u2060';

const SOFT_HYPHEN = '\u00ad';
const HYPHEN = '\u2010';
const SPACES_A_TAB = 8;

interface Part {
  readonly end: number;
  readonly inline: Inline;
  readonly block?: Block;
  readonly edge?: number;
}

const wraps = ({ whiteSpace }: Style): boolean => whiteSpace !== 'nowrap' && whiteSpace !== 'pre';

/** A ligature across a soft hyphen would leave no place to break, so between Latin letters it is a non-joiner. */
const forShaping = (text: string): string =>
  text.replace(/[\t\ufffc\u2060]/g, ' ').replace(/(?<=\p{sc=Latin})\u00ad/gu, '\u200c');

function kindOf({ block, edge }: Part, character: string): Item['kind'] {
  if (block) return 'block';
  if (edge) return 'edge';
  if (character === '\n') return 'break';
  return character === ' ' || character === '\t' ? 'space' : 'text';
}

const hyphens = new WeakMap<Setting, Cluster>();

/** The hyphen that shows where a line ends at a soft one. A font that has no true hyphen gives its hyphen-minus. */
function hyphenOf(inline: Inline, level: number): Item {
  const { setting } = inline;
  let cluster = hyphens.get(setting);
  if (!cluster) {
    const { chain } = setting;
    [cluster] = shapeText(covers(chain.primary.member, HYPHEN.charCodeAt(0)) ? HYPHEN : '-', [{ end: 1, chain }]);
    hyphens.set(setting, cluster);
  }
  return { kind: 'text', inline, cluster, level, mayBreakBefore: false, width: cluster.advance };
}

/** Gathers the inline content between two blocks. */
export class ParagraphBuilder {
  #text = '';
  #last = '\n';
  readonly #parts: Part[] = [];
  readonly #typesetter: Typesetter;

  constructor(typesetter: Typesetter) {
    this.#typesetter = typesetter;
  }

  /** Adds character data, with its white space and its case as its style asks. */
  addText(data: string, inline: Inline): void {
    const { style } = inline;
    let text = data;
    if (!preservesSpaces(style)) {
      const keepsBreaks = style.whiteSpace === 'pre-line';
      text = text.replace(/[ \t\r\n]+/g, (run) => (keepsBreaks && run.replace(/[ \t\r]/g, '')) || ' ');
      if (text[0] === ' ' && (this.#last === ' ' || this.#last === '\n')) text = text.slice(1);
    }
    if (text) this.add(transformCase(text, style, this.#last), inline);
  }

  addBlock(block: Block, inline: Inline): void {
    this.add(OBJECT, inline, { block });
  }

  addEdge(edge: number, inline: Inline): void {
    this.add(EDGE, inline, { edge });
  }

  /** Adds `text` as it is. */
  add(text: string, inline: Inline, extra?: Pick<Part, 'block' | 'edge'>): void {
    this.#text += text;
    if (text !== EDGE) this.#last = text[text.length - 1];
    this.#parts.push({ end: this.#text.length, inline, ...extra });
  }

  build(root: Inline): Paragraph | undefined {
    const text = this.#text;
    if (text === '') return undefined;
    this.#typesetter.foresee(text.length);
    const spans: Span[] = [];
    for (const { inline, end } of this.#parts) extendSpans(spans, inline.setting, end);
    const breaks = breakOpportunities(text, this.#typesetter);
    let index = 0;
    let before = root;
    const items = shapeText(forShaping(text), spans, root.style.direction).map((cluster): Item => {
      const { start, end, level } = cluster;
      while (this.#parts[index].end <= start) index++;
      const { inline, block, edge } = this.#parts[index];
      const character = text[start];
      const kind = kindOf(this.#parts[index], character);
      const isOpen = breaks.has(start) || (before.style.wordBreak === 'break-all' && kind === 'text');
      const mayBreakBefore = isOpen && wraps(before.style);
      const hasNoWidth = kind === 'break' || character === EDGE || character === SOFT_HYPHEN;
      const width = edge ?? (hasNoWidth ? 0 : cluster.advance + cluster.spacing);
      const hyphen = text[end - 1] === SOFT_HYPHEN ? hyphenOf(inline, level) : undefined;
      const tabStop = character === '\t' ? SPACES_A_TAB * width : undefined;
      before = inline;
      return { kind, inline, cluster, level, mayBreakBefore, width, block, hyphen, tabStop };
    });
    return { kind: 'paragraph', root, items, typesetter: this.#typesetter };
  }
}
