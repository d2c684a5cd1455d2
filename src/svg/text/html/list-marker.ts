/** The numbers and bullets of list items. */
import type { Box } from '../../../geometry/box.ts';
import { type SourceElement, isElement } from '../../parse/element.ts';

export type Bullet = 'disc' | 'circle' | 'square';

export const isBullet = (type: string): type is Bullet => type === 'disc' || type === 'circle' || type === 'square';

/** The least room between a bullet's place and its item, in px. */
const BULLET_GAP = 7;

/**
 * Browsers draw a bullet as a shape, sized by the font's `ascent` in whole pixels. Its box is given from the point where
 * the baseline meets the item's edge, for a list that runs left to right.
 */
export function bulletBox(ascent: number): Box {
  const reach = Math.floor((2 * ascent) / 3);
  const size = Math.ceil(reach / 2);
  const [left, top] = [-reach - BULLET_GAP, Math.floor(1.5 * (ascent - reach)) - ascent];
  return [left, top, left + size, top + size];
}

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});
const LARGEST_ROMAN = 3999;

/** After z come aa, ab and so on. */
const inLetters = (count: number): string =>
  count > 0 ? inLetters(Math.floor((count - 1) / LETTERS.length)) + LETTERS[(count - 1) % LETTERS.length] : '';

function inRoman(count: number): string {
  const largest = ROMAN.find(([, worth]) => worth <= count);
  return largest ? largest[0] + inRoman(count - largest[1]) : '';
}

/** A number that `type` cannot write is in decimal, as is any in a type that is not known here. */
function numeral(type: string, ordinal: number): string {
  if (/alpha$|latin$/.test(type) && ordinal > 0) return inLetters(ordinal);
  if (type.endsWith('-roman') && ordinal > 0 && ordinal <= LARGEST_ROMAN) return inRoman(ordinal);
  return String(ordinal).padStart(type === 'decimal-leading-zero' ? 2 : 0, '0');
}

/** What stands before the numbered list item, with the room that follows it. */
export function numberLabel(type: string, ordinal: number): string {
  const number = numeral(type, ordinal);
  return `${type.startsWith('upper') ? number.toUpperCase() : number}.\u00a0`;
}

/** The number in the `start` of a list or the `value` of an item, if there is one. */
function readOrdinal(text: string = ''): number | undefined {
  const ordinal = parseInt(text, 10);
  return Number.isSafeInteger(ordinal) ? ordinal : undefined;
}

/** Gives a function that numbers the items of `list`, when it is called with each in turn. */
export function numbering(list: SourceElement): (item: SourceElement) => number {
  const { start, reversed } = list.attributes;
  const step = reversed === undefined ? 1 : -1;
  const countItems = (): number => list.children.filter((child) => isElement(child) && child.name === 'li').length;
  let last = (readOrdinal(start) ?? (step > 0 ? 1 : countItems())) - step;
  return (item) => (last = readOrdinal(item.attributes.value) ?? last + step);
}
