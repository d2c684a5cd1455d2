const BULLETS = new Map([
  ['disc', '•'],
  ['circle', '◦'],
  ['square', '▪'],
]);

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

/** What stands before the list item with this number, with the room that follows it. */
export function listMarker(type: string, ordinal: number): string {
  if (type === 'none') return '';
  const bullet = BULLETS.get(type);
  if (bullet) return `${bullet}\u00a0\u00a0`;
  const number = numeral(type, ordinal);
  return `${type.startsWith('upper') ? number.toUpperCase() : number}.\u00a0`;
}

/** The number in the `start` of a list or the `value` of an item, if there is one. */
export function readOrdinal(text: string = ''): number | undefined {
  const ordinal = parseInt(text, 10);
  return Number.isSafeInteger(ordinal) ? ordinal : undefined;
}
