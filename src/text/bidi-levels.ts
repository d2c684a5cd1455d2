/** The Unicode bidirectional algorithm, by bidi-js, with the text rewritten where that would be wrong or slow. */
import bidiFactory, { type Bidi } from 'bidi-js';
import { type Spend, WORK } from './work.ts';

export type Direction = 'ltr' | 'rtl';

/** A character of each class that is also found above U+FFFF. The rest of those are neutral. */
const STAND_INS: Readonly<Record<string, string | undefined>> = {
  L: 'a',
  R: '\u05d0',
  AL: '\u0627',
  EN: '0',
  AN: '\u0660',
  ET: '$',
  NSM: '\u0300',
  BN: '\u200b',
};

/** The classes of the controls that open and close embeddings. */
const CONTROL = /^(?:[LR]..|FSI|PD.)$/;

/** The classes of letters, digits and punctuation. */
const INK = new Set(['L', 'R', 'AL', 'EN', 'AN', 'ES', 'ET', 'CS', 'ON']);

/** The search over white space looks each character up again, and so takes this many times as long. */
const SLOW_SEARCH = 4;

/** How far a digit may lie from the letter before it, in code units, until that letter is repeated. */
export const LONGEST_SEARCH = 256;

let library: Bidi | undefined;

// The package's types describe an ES module, but Node loads its CommonJS build.
const bidi = (): Bidi => (library ??= (bidiFactory as unknown as () => Bidi)());

/** bidi-js works out levels by code units, so each pair of surrogates is replaced by two characters of its class. */
function standIn(character: string): string {
  // Its tables are those of Unicode 13, and it takes any later emoji for a letter.
  const name = /\p{Extended_Pictographic}/u.test(character) ? 'ON' : bidi().getBidiCharTypeName(character);
  return (STAND_INS[name] ?? '!').repeat(2);
}

/**
 * bidi-js searches back from each digit to a letter, which is quadratic in a long row of numbers. So now and then a
 * digit is doubled, with that letter between the two, which changes no level. Gives those digits and their letters.
 *
 * That cannot be done where the letter is not known, nor for its two other searches: on from a first-strong isolate, and
 * back from a separator over white space. The most that those can take is charged.
 */
function reminders(text: string, direction: Direction, spend: Spend): [at: number, letter: string][] {
  const found: [number, string][] = [];
  const first = STAND_INS[direction === 'ltr' ? 'L' : 'R'];
  let [letter, letterAt] = [first, 0];
  let [paragraphAt, inkAt, searched] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const name = bidi().getBidiCharTypeName(text[at]);
    if (name === 'EN' && !letter) searched += at - paragraphAt;
    else if (name === 'FSI') searched += text.length - at;
    else if (name === 'B' || name === 'S') searched += (at - inkAt) * SLOW_SEARCH;
    if (INK.has(name)) inkAt = at;

    if (name === 'L' || name === 'R' || name === 'AL') [letter, letterAt] = [text[at], at];
    else if (name === 'B') [letter, letterAt, paragraphAt] = [first, at, at];
    else if (CONTROL.test(name)) letter = undefined;
    else if (name === 'EN' && letter && at - letterAt > LONGEST_SEARCH) found.push([(letterAt = at), letter]);
  }
  spend(searched * WORK.bidiSearch);
  return found;
}

/** The embedding level of each code unit. */
export function levelsOf(text: string, direction: Direction, spend: Spend = () => {}): Uint8Array {
  const plain = text.replace(/[\u{10000}-\u{10ffff}]/gu, standIn);
  const cuts = plain.length > LONGEST_SEARCH ? reminders(plain, direction, spend) : [];
  const starts = [0, ...cuts.map(([at]) => at)];
  const pieces = starts.map((start, index) => plain.slice(start, starts[index + 1]));
  const padded = pieces.map((piece, index) => (index < cuts.length ? `${piece}0${cuts[index][1]}` : piece)).join('');
  const { levels } = bidi().getEmbeddingLevels(padded, direction);
  starts.forEach((start, index) =>
    levels.copyWithin(start, start + 2 * index, start + 2 * index + pieces[index].length),
  );
  return levels.subarray(0, text.length);
}
