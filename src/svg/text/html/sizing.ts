/** How wide and how high a block is, from its style and from what it holds. */
import { type Length, resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import type { Block, Paragraph } from './boxes.ts';
import { type Room, type Widths, insetsOf, marginsOf } from './fragment.ts';
import { paragraphWidths } from './inline.ts';

export const isFlexRow = (style: Style): boolean =>
  style.display.endsWith('flex') && style.flexDirection.startsWith('row');

export const isTable = (style: Style): boolean => style.display.includes('table');

/** What a style says of one dimension, in px of the content box. */
export class Dimension {
  readonly stated: number | undefined;
  readonly #least: number;
  readonly #most: number;

  /** A percentage of an unknown `whole` counts as not stated. */
  private constructor(lengths: readonly (Length | 'auto' | 'none')[], whole: number | undefined, deducted: number) {
    const [stated, least = 0, most = Infinity] = lengths.map((length) =>
      typeof length === 'string' || (typeof length === 'function' && whole === undefined)
        ? undefined
        : Math.max(0, resolveLength(length, whole ?? 0) - deducted),
    );
    this.#least = least;
    this.#most = most;
    this.stated = stated === undefined ? undefined : this.clamp(stated);
  }

  static width(style: Style, whole: number | undefined): Dimension {
    const { left, right } = insetsOf(style, whole ?? 0);
    return new Dimension(
      [style.width, style.minWidth, style.maxWidth],
      whole,
      style.boxSizing === 'border-box' ? left + right : 0,
    );
  }

  static height(style: Style, room: Room): Dimension {
    const { top, bottom } = insetsOf(style, room.width);
    return new Dimension(
      [style.height, style.minHeight, style.maxHeight],
      room.height,
      style.boxSizing === 'border-box' ? top + bottom : 0,
    );
  }

  clamp(size: number): number {
    return Math.max(this.#least, Math.min(size, this.#most));
  }
}

/** Margins, borders and padding, left and right together. */
export function surroundWidth(style: Style, whole: number): number {
  const [margins, insets] = [marginsOf(style, whole), insetsOf(style, whole)];
  return margins.left + insets.left + insets.right + margins.right;
}

const known = new WeakMap<Block, Widths>();

/** The widths of what `block` holds. */
export function contentWidths(block: Block): Widths {
  let widths = known.get(block);
  if (!widths) {
    const combine = isFlexRow(block.style) ? (a: number, b: number): number => a + b : Math.max;
    widths = block.children.map(outerWidths).reduce((a, b) => [combine(a[0], b[0]), combine(a[1], b[1])], [0, 0]);
    known.set(block, widths);
  }
  return widths;
}

/** The widths that `box` takes in its parent. */
export function outerWidths(box: Block | Paragraph): Widths {
  if (box.kind === 'paragraph') return paragraphWidths(box, outerWidths);
  const width = Dimension.width(box.style, undefined);
  const [least, most] = contentWidths(box).map(
    (content) => (width.stated ?? width.clamp(content)) + surroundWidth(box.style, 0),
  );
  return [least, most];
}

/** The width of the content box of `block`. One that `shrinks` is no wider than its content needs. */
export function usedWidth(block: Block, room: Room, shrinks: boolean): number {
  const { style } = block;
  const width = Dimension.width(style, room.width);
  const available = Math.max(0, room.width - surroundWidth(style, room.width));
  if (!shrinks && !isTable(style)) return width.stated ?? width.clamp(available);
  const [least, most] = contentWidths(block);
  const used = width.stated ?? width.clamp(Math.max(least, Math.min(available, most)));
  // A table grows to hold its content, whatever its style says.
  return style.display.endsWith('table') ? Math.max(used, least) : used;
}
