/** Block layout: children one below the other with collapsing margins, or in one flex line. */
import type { Style } from '../../style/style.ts';
import type { Block, Marker, Paragraph } from './boxes.ts';
import { type Fragment, type Placed, type Room, type Sides, baselinesOf, insetsOf, marginsOf } from './fragment.ts';
import { fontExtent, layOutParagraph } from './inline.ts';
import { bulletBox } from './list-marker.ts';
import { Dimension, contentWidths, isFlexRow, isTable, outerWidths, surroundWidth, usedWidth } from './sizing.ts';

/** A fragment, with the margins that it has once those of its first and last children have passed through it. */
interface Laid {
  readonly fragment: Fragment;
  readonly margins: Sides;
}

/** Children placed in a content box, and the margins that pass out of its top and bottom. */
interface Arranged {
  readonly children: Placed[];
  readonly height: number;
  readonly top?: number;
  readonly bottom?: number;
}

const NO_MARGINS: Sides = { top: 0, right: 0, bottom: 0, left: 0 };

const collapse = (a: number, b: number = 0): number => Math.max(a, b, 0) + Math.min(a, b, 0);

const outerHeight = ({ fragment, margins }: Laid): number => margins.top + fragment.height + margins.bottom;

const outerWidth = ({ fragment, margins }: Laid): number => margins.left + fragment.width + margins.right;

/** The share of spare room that an alignment keyword puts before the content. */
function shareBefore(keyword: Style['alignItems'] | Style['verticalAlign']): number {
  if (keyword === 'center' || keyword === 'middle') return 0.5;
  return keyword === 'end' || keyword === 'flex-end' || keyword === 'right' || keyword === 'bottom' ? 1 : 0;
}

function layOutChild(box: Block | Paragraph, room: Room, width: (block: Block) => number, isolated: boolean): Laid {
  if (box.kind === 'block') return layOutBox(box, room, width(box), isolated);
  const inlineBlock = (block: Block): Fragment => layOutBox(block, room, usedWidth(block, room, true), true).fragment;
  return { fragment: layOutParagraph(box, room.width, inlineBlock), margins: NO_MARGINS };
}

/** `opensTop` and `opensBottom` say whether a margin at that end passes out of the parent. */
function arrangeFlow(block: Block, room: Room, opensTop: boolean, opensBottom: boolean): Arranged {
  const children: Placed[] = [];
  let [y, pending] = [0, 0];
  let top: number | undefined;
  for (const box of block.children) {
    const laid = layOutChild(box, room, (child) => usedWidth(child, room, false), false);
    const { fragment, margins } = laid;
    pending = collapse(pending, margins.top);
    if (fragment.height === 0 && fragment.children.length === 0) {
      pending = collapse(pending, margins.bottom);
      continue;
    }
    if (children.length === 0 && opensTop) top = pending;
    else y += pending;
    const centres = box.kind === 'block' && box.style.marginLeft === 'auto';
    const share = centres ? (box.style.marginRight === 'auto' ? 0.5 : 1) : 0;
    children.push({ x: margins.left + share * Math.max(0, room.width - outerWidth(laid)), y, fragment });
    y += fragment.height;
    pending = margins.bottom;
  }
  return opensBottom ? { children, height: y, top, bottom: pending } : { children, height: y + pending, top };
}

/** Where each of the flex items with these sizes begins along a line `length` long. */
function justify(sizes: readonly number[], length: number, { justifyContent, flexDirection }: Style): number[] {
  const spare = length - sizes.reduce((sum, size) => sum + size, 0);
  const endGaps = { 'space-between': 0, 'space-around': 0.5, 'space-evenly': 1 }[justifyContent as string];
  const gap = endGaps === undefined ? 0 : Math.max(0, spare) / (sizes.length - 1 + 2 * endGaps || 1);
  let at = endGaps === undefined ? spare * shareBefore(justifyContent) : gap * endGaps;
  return sizes.map((size) => {
    const start = at;
    at += size + gap;
    return flexDirection.endsWith('reverse') ? length - start - size : start;
  });
}

/** Items start as wide as their content, and shrink in proportion where the line is too short. */
function layOutRowItems({ children }: Block, room: Room): Laid[] {
  const widths = children.map((box) => {
    const stated = box.kind === 'block' ? Dimension.width(box.style, room.width).stated : undefined;
    if (box.kind === 'paragraph' || stated === undefined) return outerWidths(box);
    const surround = surroundWidth(box.style, room.width);
    return [Math.min(stated, contentWidths(box)[0]) + surround, stated + surround];
  });
  const shrink = Math.min(1, room.width / (widths.reduce((sum, [, most]) => sum + most, 0) || 1));
  return children.map((box, index) => {
    const width = Math.max(widths[index][0], widths[index][1] * shrink);
    if (box.kind === 'paragraph') return layOutChild(box, { ...room, width }, () => width, true);
    return layOutBox(box, room, Math.max(0, width - surroundWidth(box.style, room.width)), true);
  });
}

const stretchesItems = ({ alignItems }: Style): boolean => alignItems === 'normal' || alignItems === 'stretch';

function layOutColumnItems({ children, style }: Block, room: Room): Laid[] {
  const shrinks = !stretchesItems(style);
  return children.map((box) => {
    const width = shrinks && box.kind === 'paragraph' ? Math.min(room.width, outerWidths(box)[1]) : room.width;
    return layOutChild(box, { ...room, width }, (child) => usedWidth(child, room, shrinks), true);
  });
}

/** An item of a row, with its box as high as the row unless it states a height. What it holds stays at its top. */
function stretched(item: Laid, room: Room, rowHeight: number): Laid {
  const { fragment, margins } = item;
  if (fragment.style?.height !== 'auto') return item;
  const { top, bottom } = insetsOf(fragment.style, room.width);
  const inner = Dimension.height(fragment.style, room).clamp(rowHeight - margins.top - top - bottom - margins.bottom);
  return { margins, fragment: { ...fragment, height: top + inner + bottom } };
}

function arrangeFlex(block: Block, room: Room, dimension: Dimension): Arranged {
  const { style } = block;
  const isRow = isFlexRow(style);
  const items = isRow ? layOutRowItems(block, room) : layOutColumnItems(block, room);
  const natural = items.map(outerHeight).reduce((a, b) => (isRow ? Math.max(a, b) : a + b), 0);
  const height = dimension.stated ?? dimension.clamp(natural);
  const starts = justify(items.map(isRow ? outerWidth : outerHeight), isRow ? room.width : height, style);
  const children = items.map((laid, index) => {
    const item = isRow && stretchesItems(style) ? stretched(laid, room, height) : laid;
    const cross = (isRow ? height - outerHeight(item) : room.width - outerWidth(item)) * shareBefore(style.alignItems);
    const [x, y] = isRow ? [starts[index], cross] : [cross, starts[index]];
    return { x: x + item.margins.left, y: y + item.margins.top, fragment: item.fragment };
  });
  return { children, height };
}

function layOutLabel(label: Paragraph): Fragment {
  const width = outerWidths(label)[1];
  return layOutChild(label, { width }, () => width, true).fragment;
}

/** A marker stands outside its item, which is `itemWidth` wide, on the side where lines begin. `line` is its label. */
function placeMarker({ label, bullet }: Marker, line: Fragment, itemWidth: number, baseline: number): Placed {
  const { style } = label.root;
  let placed: Placed = { x: -line.width, y: baseline - (line.baselines?.[0] ?? 0), fragment: line };
  if (bullet) {
    const [left, top, right, bottom] = bulletBox(fontExtent(label.root)[0]);
    const fragment: Fragment = { width: right - left, height: bottom - top, children: [], bullet: [bullet, style] };
    placed = { x: left, y: baseline + top, fragment };
  }
  return style.direction === 'rtl' ? { ...placed, x: itemWidth - placed.x - placed.fragment.width } : placed;
}

/** `width` is that of the content box. Margins do not pass out of a block that is `isolated`. */
function layOutBox(block: Block, outer: Room, width: number, isolated: boolean): Laid {
  const { style, marker } = block;
  const [insets, margins] = [insetsOf(style, outer.width), marginsOf(style, outer.width)];
  const dimension = Dimension.height(style, outer);
  const room = { width, height: dimension.stated };
  const isOpen = !isolated && !isTable(style) && style.overflow === 'visible';
  const content = style.display.endsWith('flex')
    ? arrangeFlex(block, room, dimension)
    : arrangeFlow(block, room, isOpen && insets.top === 0, isOpen && insets.bottom === 0 && room.height === undefined);
  const markerLine = marker && layOutLabel(marker.label);
  // An empty list item still has the line of its marker.
  const contentHeight = markerLine && content.children.length === 0 ? markerLine.height : content.height;
  let height = dimension.stated ?? dimension.clamp(contentHeight);
  if (isTable(style)) height = Math.max(height, content.height);
  const drop = style.display === 'table-cell' ? (height - content.height) * shareBefore(style.verticalAlign) : 0;
  const children = content.children.map(({ x, y, fragment }) => ({
    x: x + insets.left,
    y: y + insets.top + drop,
    fragment,
  }));
  const baselines = baselinesOf(children);
  const fullWidth = insets.left + width + insets.right;
  if (markerLine) {
    const baseline = baselines?.[0] ?? insets.top + (markerLine.baselines?.[0] ?? 0);
    children.push(placeMarker(marker, markerLine, fullWidth, baseline));
  }
  return {
    fragment: {
      width: fullWidth,
      height: insets.top + height + insets.bottom,
      style,
      baselines,
      children,
    },
    margins: { ...margins, top: collapse(margins.top, content.top), bottom: collapse(margins.bottom, content.bottom) },
  };
}

/** Lays out the outermost block, which fills `room`. */
export function layOutBlock(block: Block, room: Room): Fragment {
  return { ...arrangeFlow(block, room, false, false), width: room.width };
}
