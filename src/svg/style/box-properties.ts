import { TRANSPARENT } from '../../image/color.ts';
import type { Length, Units } from './length.ts';
import { type Property, color, inherited, length, orKeyword, reset, size } from './property.ts';
import { oneOf } from './syntax.ts';

const BORDER_WIDTHS = new Map([
  ['thin', 1],
  ['medium', 3],
  ['thick', 5],
]);

export const borderWidth = (text: string, units: Units): Length | undefined =>
  BORDER_WIDTHS.get(text.toLowerCase()) ?? size(text, units);

export const borderStyle = oneOf(
  ...(['none', 'hidden', 'solid', 'dashed', 'dotted', 'double', 'groove', 'ridge', 'inset', 'outset'] as const),
);

const alignmentKeyword = oneOf(
  ...(['normal', 'stretch', 'start', 'end', 'center', 'flex-start', 'flex-end', 'left', 'right', 'baseline'] as const),
  ...(['space-between', 'space-around', 'space-evenly'] as const),
);
const alignment = (text: string) => alignmentKeyword(text.replace(/^(?:un)?safe\s+/i, ''));

const textAlign = oneOf('start', 'end', 'left', 'right', 'center', 'justify');
const lengthOrAuto = orKeyword(length, 'auto');

/** Whether a value asks for anything. */
const hasEffect = (text: string): boolean =>
  !/^(?:none|normal|auto|clip|nowrap|(?:0[a-z%]*\s*)+(?:none.*|auto)?)$/i.test(text);

/** Properties that labels are laid out without. They are read only to warn of them. */
export const IGNORED_PROPERTIES = [
  ...([
    'float',
    'flex',
    'flexGrow',
    'flexWrap',
    'gap',
    'top',
    'right',
    'bottom',
    'left',
    'textIndent',
    'textOverflow',
  ] as const),
  ...(['borderTop', 'borderRight', 'borderBottom', 'borderLeft', 'boxShadow', 'backgroundImage'] as const),
];

const IGNORED = Object.fromEntries(IGNORED_PROPERTIES.map((name) => [name, reset(hasEffect, false)])) as Record<
  (typeof IGNORED_PROPERTIES)[number],
  Property<boolean>
>;

/** The properties of the HTML boxes in `foreignObject`. Borders are alike on all four sides. */
export const BOX_PROPERTIES = {
  textAlign: inherited((text) => textAlign(text.replace(/^-(?:webkit|moz)-/, '')), 'start'),
  overflowWrap: inherited(oneOf('normal', 'break-word', 'anywhere'), 'normal'),
  wordBreak: inherited(oneOf('normal', 'break-all', 'keep-all', 'break-word'), 'normal'),
  listStyleType: inherited((text) => text.toLowerCase(), 'disc'),

  ...IGNORED,
  backgroundColor: reset(color, TRANSPARENT),
  boxSizing: reset(oneOf('content-box', 'border-box'), 'content-box'),
  minWidth: reset(size, 0),
  minHeight: reset(size, 0),
  maxWidth: reset(orKeyword(size, 'none'), 'none'),
  maxHeight: reset(orKeyword(size, 'none'), 'none'),
  marginTop: reset(lengthOrAuto, 0),
  marginRight: reset(lengthOrAuto, 0),
  marginBottom: reset(lengthOrAuto, 0),
  marginLeft: reset(lengthOrAuto, 0),
  paddingTop: reset(size, 0),
  paddingRight: reset(size, 0),
  paddingBottom: reset(size, 0),
  paddingLeft: reset(size, 0),
  borderWidth: reset(borderWidth, 3),
  borderStyle: reset(borderStyle, 'none'),
  borderColor: reset(color, 'currentColor'),
  borderRadius: reset(size, 0),
  flexDirection: reset(oneOf('row', 'column', 'row-reverse', 'column-reverse'), 'row'),
  alignItems: reset(alignment, 'normal'),
  justifyContent: reset(alignment, 'normal'),
  verticalAlign: reset(
    orKeyword(length, 'baseline', 'sub', 'super', 'top', 'middle', 'bottom', 'text-top', 'text-bottom'),
    'baseline',
  ),
};
