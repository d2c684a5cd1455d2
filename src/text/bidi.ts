/** The Unicode bidirectional algorithm, for text in UTF-16. */
import bidiFactory, { type Bidi } from 'bidi-js';

export type Direction = 'ltr' | 'rtl';

/** The right-to-left blocks, and the controls that open right-to-left text. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

let bidi: Bidi | undefined;

/** bidi-js looks at code units, so each pair of surrogates is replaced by two characters of its class. */
function standIn(character: string): string {
  if (/\p{Mn}|\p{Cf}/u.test(character)) return '\u0300\u0300';
  if (RIGHT_TO_LEFT.test(character)) return '\u05d0\u05d0';
  return /[\p{L}\p{N}\p{Mc}]/u.test(character) ? 'aa' : '!!';
}

/** A stretch with a direction of its own, as `unicode-bidi` makes one. */
export interface Embedding {
  readonly kind: keyof typeof CONTROLS;
  readonly direction: Direction;
  readonly parent: Embedding | undefined;
}

/** The characters that open each kind from the left, open it from the right, and close it. */
const CONTROLS = {
  embed: ['\u202a', '\u202b', '\u202c'],
  'bidi-override': ['\u202d', '\u202e', '\u202c'],
  isolate: ['\u2066', '\u2067', '\u2069'],
  'isolate-override': ['\u2068\u202d', '\u2068\u202e', '\u202c\u2069'],
  plaintext: ['\u2068', '\u2068', '\u2069'],
};

const lineage = (embedding: Embedding | undefined): Embedding[] =>
  embedding ? [...lineage(embedding.parent), embedding] : [];

/** The controls that lead out of one embedding and into another. */
function controlsBetween(from: Embedding | undefined, to: Embedding | undefined): string {
  const [left, entered] = [lineage(from), lineage(to)];
  let shared = 0;
  while (shared < left.length && left[shared] === entered[shared]) shared++;
  const closing = left.slice(shared).map(({ kind }) => CONTROLS[kind][2]);
  const opening = entered.slice(shared).map(({ kind, direction }) => CONTROLS[kind][direction === 'ltr' ? 0 : 1]);
  return [...closing.toReversed(), ...opening].join('');
}

/** The embedding level of each code unit; odd ones run right to left. Undefined where all would run left to right. */
export function embeddingLevels(
  text: string,
  spans: readonly { readonly end: number; readonly embedding?: Embedding }[],
  direction: Direction,
): Uint8Array | undefined {
  if (direction === 'ltr' && !RIGHT_TO_LEFT.test(text) && !spans.some((span) => span.embedding)) return undefined;
  let marked = '';
  const places = spans.map(({ end, embedding }, index) => {
    const start = spans[index - 1]?.end ?? 0;
    marked += controlsBetween(spans[index - 1]?.embedding, embedding) + text.slice(start, end);
    return { start, from: marked.length - (end - start), to: marked.length };
  });
  // The package's types describe an ES module, but Node loads its CommonJS build.
  bidi ??= (bidiFactory as unknown as () => Bidi)();
  const all = bidi.getEmbeddingLevels(marked.replace(/[\u{10000}-\u{10ffff}]/gu, standIn), direction).levels;
  const levels = new Uint8Array(text.length);
  for (const { start, from, to } of places) levels.set(all.subarray(from, to), start);
  return levels;
}

/** The items of one line from left to right, given them in reading order (rule L2). */
export function visualOrder<Item extends { readonly level: number }>(items: readonly Item[]): readonly Item[] {
  const deepest = items.reduce((level, item) => Math.max(level, item.level), 0);
  if (deepest === 0) return items;
  const ordered = [...items];
  for (let level = deepest; level > 0; level--) {
    for (let start = 0, end = 0; start < ordered.length; start = ++end) {
      while (end < ordered.length && ordered[end].level >= level) end++;
      for (let [a, b] = [start, end - 1]; a < b; a++, b--) [ordered[a], ordered[b]] = [ordered[b], ordered[a]];
    }
  }
  return ordered;
}
