/** Where a line may break: the rules of Unicode's line breaking that labels meet, as browsers apply them. */
import type { Typesetter } from '../typesetter.ts';
import { WORK } from '../work.ts';

const IDEOGRAPHIC = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60\ufffc`;
const NEVER_FIRST = String.raw` \t\n\p{Pe}\p{Pf}\p{M},.:;!?/\u00a0\u200d\u3001\u3002\u3005\u30fb\uff01\uff0c\uff0e\uff1a\uff1b\uff1f`;
const NEVER_LAST = String.raw`\p{Ps}\p{Pi}\u00a0\u200d`;

const OPPORTUNITY = new RegExp(
  [
    String.raw`(?<=[ \t\u200b])(?![ \t\n])`,
    // After a dash or a question mark, but not within a negative number.
    String.raw`(?<=[-?\u2010\u2013\u2014\u00ad])(?![${NEVER_FIRST}"'])(?:(?!\d)|(?<=[\p{L}\d].))`,
    String.raw`(?<=[${IDEOGRAPHIC}])(?<![${NEVER_LAST}])(?![${NEVER_FIRST}])`,
    String.raw`(?<![${NEVER_LAST}\u2060])(?=[${IDEOGRAPHIC}])(?![${NEVER_FIRST}])`,
  ].join('|'),
  'gu',
);

/** Scripts that are written without spaces, whose words only a dictionary can find. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

let segmenter: Intl.Segmenter | undefined;

/** The indices of the characters that may begin a line. */
export function breakOpportunities(text: string, typesetter: Typesetter): Set<number> {
  const breaks = new Set(Array.from(text.matchAll(OPPORTUNITY), (match) => match.index));
  for (const run of text.matchAll(UNSPACED)) {
    // V8 copies the whole run for each word of it.
    typesetter.spend(WORK.line + run[0].length ** 2 * WORK.copiedCharacter);
    const words = (segmenter ??= new Intl.Segmenter('th', { granularity: 'word' })).segment(run[0]);
    for (const { index } of words) if (index > 0) breaks.add(run.index + index);
  }
  return breaks;
}
