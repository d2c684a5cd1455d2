/** Inline layout: breaks a paragraph into lines, and aligns what is on each. */
import { visualOrder } from '../../../text/bidi.ts';
import { resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import { preservesSpaces } from '../typesetter.ts';
import { WORK } from '../work.ts';
import type { Block, Inline, Item, Paragraph } from './boxes.ts';
import {
  type Fragment,
  type Placed,
  type TextFragment,
  type Widths,
  baselinesOf,
  insetsOf,
  marginsOf,
} from './fragment.ts';

/** An item with its width settled. An inline block has its fragment, which includes its margins. */
interface Sized {
  readonly item: Item;
  readonly level: number;
  readonly width: number;
  readonly fragment?: Fragment;
}

/** Browsers measure in sixty-fourths of a pixel, so text that is over by less still fits. */
const SLACK = 1 / 64;

/** Whether an item at the end of a line may lie outside it. */
function hangs({ kind, inline: { style } }: Item): boolean {
  return kind === 'break' || (kind === 'space' && style.whiteSpace !== 'pre' && style.whiteSpace !== 'break-spaces');
}

const breaksAnywhere = ({ overflowWrap, wordBreak }: Style): boolean =>
  overflowWrap !== 'normal' || wordBreak === 'break-word';

const widthOf = (line: readonly Sized[]): number => line.reduce((sum, { width }) => sum + width, 0);

/** The item as it is `x` along a line. A tab reaches to the first stop that is half a space or more away. */
function placedAt(x: number, sized: Sized): Sized {
  const { tabStop, width } = sized.item;
  return tabStop ? { ...sized, width: Math.ceil((x + width / 2) / tabStop) * tabStop - x } : sized;
}

/** Fills each line as far as it goes. Spaces at the end of a line take no room, and a soft hyphen there shows. */
function breakLines(items: readonly Sized[], room: number, splitsWords: boolean): Sized[][] {
  const lines: Sized[][] = [];
  for (let start = 0; start < items.length;) {
    let [end, opportunity, width] = [start, start, 0];
    const line: Sized[] = [];
    for (; end < items.length && (end === start || items[end - 1].item.kind !== 'break'); end++) {
      const { item } = items[end];
      const hyphenWidth = line.at(-1)?.item.hyphen?.width;
      const hyphenOverflows = hyphenWidth !== undefined && width + hyphenWidth > room + SLACK;
      if (item.mayBreakBefore && (!hyphenOverflows || opportunity === start)) opportunity = end;
      line.push(placedAt(width, items[end]));
      width += line[line.length - 1].width;
      if (width <= room + SLACK || end === start || hangs(item)) continue;
      if (opportunity > start) end = opportunity;
      else if (!splitsWords || !breaksAnywhere(item.inline.style) || item.inline.style.whiteSpace === 'nowrap')
        continue;
      break;
    }
    line.length = end - start;
    const endsSoftly = end < items.length && items[end - 1].item.kind !== 'break';
    for (let at = line.length - 1; at >= 0 && hangs(line[at].item); at--) {
      if (endsSoftly || !preservesSpaces(line[at].item.inline.style)) line[at] = { ...line[at], width: 0 };
    }
    const { hyphen } = items[end - 1].item;
    if (hyphen && endsSoftly) line.push({ item: hyphen, level: hyphen.level, width: hyphen.width });
    lines.push(line);
    start = end;
  }
  return lines;
}

export function paragraphWidths({ items }: Paragraph, blockWidths: (block: Block) => Widths): Widths {
  const widest = (which: 0 | 1, room: number): number => {
    const sized = items.map((item) => ({
      item,
      level: 0,
      width: item.block ? blockWidths(item.block)[which] : item.width,
    }));
    return breakLines(sized, room, false).reduce((most, line) => Math.max(most, widthOf(line)), 0);
  };
  return [widest(0, 0), widest(1, Infinity)];
}

/** How far something reaches above and below its baseline. */
type Extent = readonly [above: number, below: number];

/** Browsers round a font's ascent and descent to whole pixels. */
export function fontExtent({ setting: { chain } }: Inline): Extent {
  const { metrics, font } = chain;
  return [Math.round(metrics.ascent * font.size), Math.round(metrics.descent * font.size)];
}

/** The font's extent with half the leading on each side. */
function lineExtent(inline: Inline): Extent {
  const [ascent, descent] = fontExtent(inline);
  const { lineHeight, fontSize } = inline.style;
  const normal = ascent + descent + Math.round(inline.setting.chain.metrics.lineGap * fontSize);
  const height =
    lineHeight === 'normal' ? normal : typeof lineHeight === 'number' ? lineHeight : lineHeight.factor * fontSize;
  const above = ascent + Math.floor((height - ascent - descent) / 2);
  return [above, height - above];
}

/** How far `vertical-align` raises something above the baseline of its parent. `top` and `bottom` go by the parent. */
function rise({ verticalAlign }: Style, [above, below]: Extent, parent: Inline): number {
  const { fontSize } = parent.style;
  switch (verticalAlign) {
    case 'baseline':
      return 0;
    case 'sub':
      return -(fontSize / 5 + 1);
    case 'super':
      return fontSize / 3 + 1;
    case 'middle':
      return (parent.setting.chain.metrics.xHeight * fontSize - (above - below)) / 2;
    case 'top':
      return lineExtent(parent)[0] - above;
    case 'bottom':
      return below - lineExtent(parent)[1];
    case 'text-top':
      return fontExtent(parent)[0] - above;
    case 'text-bottom':
      return below - fontExtent(parent)[1];
    default:
      return resolveLength(verticalAlign, above + below);
  }
}

/** The heights of what is on one line, above the line's baseline. */
class LineHeights {
  above = -Infinity;
  below = -Infinity;
  readonly #rises = new Map<Inline, number>();

  /** Makes room for `inline` and its ancestors, and gives the height of its baseline. */
  ofInline(inline: Inline): number {
    let height = this.#rises.get(inline);
    if (height === undefined)
      this.#rises.set(inline, (height = this.#add(inline.style, lineExtent(inline), inline.parent)));
    return height;
  }

  /** Makes room for an inline block, and gives the height of its top. */
  ofBlock({ style }: Block, { height, baselines }: Fragment, parent: Inline): number {
    const above = (style.overflow === 'visible' ? baselines?.[1] : undefined) ?? height;
    return this.#add(style, [above, height - above], parent) + above;
  }

  #add(style: Style, extent: Extent, parent: Inline | undefined): number {
    const height = parent ? this.ofInline(parent) + rise(style, extent, parent) : 0;
    this.above = Math.max(this.above, extent[0] + height);
    this.below = Math.max(this.below, extent[1] - height);
    return height;
  }
}

/** The share of a line's spare room that goes to its left. A line that overflows does so at its end. */
function alignment({ textAlign, direction }: Style, overflows: boolean): number {
  const start = direction === 'rtl' ? 1 : 0;
  if (overflows) return start;
  return { start, justify: start, end: 1 - start, left: 0, center: 0.5, right: 1 }[textAlign];
}

/** The background and border of each inline element on a line, outer ones first. */
function inlineBackgrounds(extents: Map<Inline, [left: number, right: number]>, heights: LineHeights): Placed[] {
  return Array.from(extents, ([inline, [left, right]]) => {
    const [ascent, descent] = fontExtent(inline);
    const { top, bottom } = insetsOf(inline.style, 0);
    const fragment = {
      width: right - left,
      height: top + ascent + descent + bottom,
      style: inline.style,
      children: [],
    };
    return { x: left, y: heights.above - heights.ofInline(inline) - ascent - top, fragment };
  });
}

function layOutLine(line: readonly Sized[], root: Inline, room: number, isLast: boolean): Fragment {
  const heights = new LineHeights();
  const ordered = visualOrder(line);
  const rises = ordered.map(({ item: { block, inline }, fragment }) =>
    block && fragment ? heights.ofBlock(block, fragment, inline) : heights.ofInline(inline),
  );
  const spare = room - widthOf(line);
  const isGap = ({ item, width }: Sized): boolean => item.kind === 'space' && width > 0;
  const gaps = root.style.textAlign === 'justify' && !isLast && spare > 0 ? line.filter(isGap).length : 0;
  const text: TextFragment[] = [];
  const blocks: Placed[] = [];
  const extents = new Map<Inline, [left: number, right: number]>();
  const extend = (inline: Inline, left: number, right: number): void => {
    if (!inline.parent) return;
    extend(inline.parent, left, right);
    extents.set(inline, [extents.get(inline)?.[0] ?? left, right]);
  };
  let x = gaps > 0 ? 0 : spare * alignment(root.style, spare < 0);
  ordered.forEach((sized, index) => {
    const { item, fragment } = sized;
    const [y, right] = [heights.above - rises[index], x + sized.width + (gaps > 0 && isGap(sized) ? spare / gaps : 0)];
    if (fragment) blocks.push({ x, y, fragment });
    if (item.kind === 'text' || item.kind === 'space') {
      let last = text.at(-1);
      if (last?.inline !== item.inline || last.right !== x)
        text.push((last = { inline: item.inline, left: x, right, baseline: y, clusters: [] }));
      last.clusters.push({ x, cluster: item.cluster });
      last.right = right;
    }
    extend(item.inline, x, right);
    x = right;
  });
  const { above, below } = heights;
  const children = [...inlineBackgrounds(extents, heights), ...blocks];
  return { width: room, height: above + below, baselines: [above, above], children, text };
}

function withMargins(fragment: Fragment, style: Style, room: number): Fragment {
  const { top, right, bottom, left } = marginsOf(style, room);
  const { width, height, baselines } = fragment;
  return {
    width: left + width + right,
    height: top + height + bottom,
    baselines: baselines && [top + baselines[0], top + baselines[1]],
    children: [{ x: left, y: top, fragment }],
  };
}

/** The lines of `paragraph` in a block `room` wide. `layOutBlock` gives the fragment of an inline block. */
export function layOutParagraph(
  { items, root, typesetter }: Paragraph,
  room: number,
  layOutBlock: (block: Block) => Fragment,
): Fragment {
  const sized = items.map((item): Sized => {
    const fragment = item.block && withMargins(layOutBlock(item.block), item.block.style, room);
    return { item, level: item.level, width: fragment?.width ?? item.width, fragment };
  });
  const children: Placed[] = [];
  let height = 0;
  for (const line of breakLines(sized, room, true)) {
    const { item } = line[line.length - 1];
    const fragment = layOutLine(line, root, room, item.kind === 'break' || item === items.at(-1));
    typesetter.spend(WORK.line + (fragment.children.length + (fragment.text?.length ?? 0)) * WORK.shape);
    children.push({ x: 0, y: height, fragment });
    height += fragment.height;
  }
  return { width: room, height, baselines: baselinesOf(children), children };
}
