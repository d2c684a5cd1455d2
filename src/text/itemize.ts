/** Cuts text into the runs that HarfBuzz can shape: each has one font, direction, script and orientation. */
import type { Embedding } from './bidi.ts';
import type { FontChain } from './chain.ts';

/** A stretch of text in one style. It begins where the one before it ends. */
export interface Span {
  readonly end: number;
  readonly chain: FontChain;
  /** Added after each cluster, in px, except in scripts whose letters join. */
  readonly letterSpacing?: number;
  /** Added to each space, in px. */
  readonly wordSpacing?: number;
  readonly embedding?: Embedding;
}

export interface Run {
  readonly start: number;
  end: number;
  readonly span: Span;
  readonly level: number;
  /** Undefined while the run has only characters that all scripts share. */
  script: string | undefined;
  /** Whether it stands upright in a vertical line. */
  readonly upright: boolean;
  /** Whether it is drawn as small capitals that are made from the font's capitals. */
  readonly shrunk: boolean;
}

/** How characters stand in a line: `mixed` keeps East Asian ones upright in a vertical line, and turns the rest. */
export type Orientation = 'sideways' | 'mixed' | 'upright';

/** The scripts whose letters join, so that spacing would tear them. */
const CURSIVE_SCRIPTS: ReadonlySet<string | undefined> = new Set('Arab Syrc Mong Nkoo Mand Phag Rohg Adlm'.split(' '));

/** Only a change of script matters here, since HarfBuzz names a run's script itself. Rarer ones count as one. */
const SCRIPTS =
  'Latn Grek Cyrl Armn Geor Hebr Thaa Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Tibt Mymr Khmr ' +
  `Ethi Hang Hani Hira Kana Bopo Bali Java ${[...CURSIVE_SCRIPTS].join(' ')}`;

let scriptPattern: RegExp | undefined;
const scriptNames = SCRIPTS.split(' ');
const scripts = new Map<number, string | undefined>();

function scriptOf(codePoint: number): string | undefined {
  if (codePoint < 0x80) return (codePoint | 0x20) >= 0x61 && (codePoint | 0x20) <= 0x7a ? 'Latn' : undefined;
  if (!scripts.has(codePoint)) {
    scriptPattern ??= new RegExp(['Zyyy', 'Zinh', ...scriptNames].map((name) => `(\\p{sc=${name}})`).join('|'), 'u');
    const character = String.fromCodePoint(codePoint);
    const group = scriptPattern.exec(character)?.indexOf(character, 1);
    // Unassigned and private characters are many, and are not worth remembering.
    if (group === undefined) return 'other';
    scripts.set(codePoint, scriptNames[group - 3]);
  }
  return scripts.get(codePoint);
}

export const isCursive = (codePoint: number): boolean => CURSIVE_SCRIPTS.has(scriptOf(codePoint));

/** The main ranges of Unicode's Vertical_Orientation values U, Tu and Tr. */
const UPRIGHT =
  /[\u1100-\u11ff\u2460-\u24ff\u25a0-\u27bf\u2e80-\ua4cf\ua960-\ua97f\uac00-\ud7ff\ue000-\ufaff\ufe10-\ufe6f\uff01-\uff60\uffe0-\uffe7\u{1f000}-\u{1faff}\u{20000}-\u{3ffff}]/u;

/** Characters that belong to the one before them. */
const ATTACHED = /\p{Grapheme_Extend}|\p{Mc}|\p{Emoji_Modifier}|\u200d/u;

export function itemize(
  text: string,
  spans: readonly Span[],
  levels: Uint8Array | undefined,
  orientation: Orientation,
): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const span of spans) {
    const fakesCapitals = Boolean(span.chain.font.smallCaps) && !span.chain.primary.typeface.hasFeature('smcp');
    const shrinksAll = Boolean(span.chain.font.features?.c2sc);
    let run: Run | undefined;
    while (at < span.end) {
      const codePoint = text.codePointAt(at) as number;
      const end = at + (codePoint > 0xffff ? 2 : 1);
      const level = levels?.[at] ?? 0;
      const script = scriptOf(codePoint);
      let [upright, shrunk] = [false, false];
      if (fakesCapitals || orientation !== 'sideways') {
        const character = text.slice(at, end);
        const base = ATTACHED.test(character) ? run : undefined;
        upright = base?.upright ?? (orientation === 'upright' || (orientation === 'mixed' && UPRIGHT.test(character)));
        shrunk = base?.shrunk ?? (fakesCapitals && (shrinksAll || character !== character.toUpperCase()));
      }
      const sameScript = !script || !run?.script || script === run.script;
      if (run && sameScript && run.level === level && run.upright === upright && run.shrunk === shrunk) {
        run.end = end;
        run.script ??= script;
      } else {
        runs.push((run = { start: at, end, span, level, script, upright, shrunk }));
      }
      at = end;
    }
  }
  return runs;
}
