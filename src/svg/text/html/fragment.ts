/** What layout makes of a box, and the measures that block and inline layout share. */
import type { Cluster } from '../../../text/shape.ts';
import { type Length, resolveLength } from '../../style/length.ts';
import type { Style } from '../../style/style.ts';
import { type Inline, borderOf } from './boxes.ts';
import type { Bullet } from './list-marker.ts';

/** A rectangle of known size, whose contents are placed from its top left corner. */
export interface Fragment {
  readonly width: number;
  readonly height: number;
  /** Whose background, border and opacity it has. A line has none. */
  readonly style?: Style;
  /** From the top to the baselines of its first and last lines, if it has any. */
  readonly baselines?: readonly [first: number, last: number];
  readonly children: readonly Placed[];
  readonly text?: readonly TextFragment[];
  /** A bullet that fills it, and the style of the list item. */
  readonly bullet?: readonly [Bullet, Style];
}

export interface Placed {
  readonly x: number;
  readonly y: number;
  readonly fragment: Fragment;
}

/** Text of one element on one line. */
export interface TextFragment {
  readonly inline: Inline;
  readonly left: number;
  right: number;
  readonly baseline: number;
  readonly clusters: { readonly x: number; readonly cluster: Cluster }[];
}

/** The content box of a parent. Its height is known only if it was stated. */
export interface Room {
  readonly width: number;
  readonly height?: number;
}

/** The narrowest that content can be without overflowing, and its width if it never wraps. */
export type Widths = readonly [least: number, most: number];

export interface Sides {
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly left: number;
}

function sides(lengths: readonly (Length | 'auto')[], whole: number, extra: number): Sides {
  const [top, right, bottom, left] = lengths.map(
    (length) => extra + (length === 'auto' ? 0 : resolveLength(length, whole)),
  );
  return { top, right, bottom, left };
}

/** `auto` counts as 0. `whole` is the width of the parent. */
export const marginsOf = (style: Style, whole: number): Sides =>
  sides([style.marginTop, style.marginRight, style.marginBottom, style.marginLeft], whole, 0);

/** Padding and border together. */
export const insetsOf = (style: Style, whole: number): Sides =>
  sides([style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft], whole, borderOf(style));

/** The first and last baselines among `children`. */
export function baselinesOf(children: readonly Placed[]): Fragment['baselines'] {
  const all = children.flatMap(({ y, fragment }) => fragment.baselines?.map((baseline) => y + baseline) ?? []);
  return all.length > 0 ? [all[0], all[all.length - 1]] : undefined;
}
