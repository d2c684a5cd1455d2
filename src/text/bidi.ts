/** Text of both directions: the levels of its characters, within the embeddings of CSS, and their order on a line. */
import { type Direction, levelsOf } from './bidi-levels.ts';
import { type Spend, WORK } from './work.ts';

export type { Direction };

/** The right-to-left blocks, and the controls that open right-to-left text. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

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

/** The outermost comes first. */
function lineage(innermost: Embedding | undefined): Embedding[] {
  const embeddings: Embedding[] = [];
  for (let embedding = innermost; embedding; embedding = embedding.parent) embeddings.push(embedding);
  return embeddings.reverse();
}

/** The controls that lead out of one embedding and into another. */
function controlsBetween(from: Embedding | undefined, to: Embedding | undefined, spend: Spend): string {
  if (from === to) return '';
  const [left, entered] = [lineage(from), lineage(to)];
  spend((left.length + entered.length) * WORK.embedding);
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
  spend: Spend,
): Uint8Array | undefined {
  if (direction === 'ltr' && !RIGHT_TO_LEFT.test(text) && !spans.some((span) => span.embedding)) return undefined;
  let marked = '';
  let start = 0;
  let open: Embedding | undefined;
  const places: { start: number; from: number; to: number }[] = [];
  for (const { end, embedding } of spans) {
    // A line feed ends a paragraph, and with it every embedding.
    for (const part of text.slice(start, end).split(/(?<=\n)/)) {
      marked += controlsBetween(open, embedding, spend) + part;
      places.push({ start, from: marked.length - part.length, to: marked.length });
      start += part.length;
      open = part.endsWith('\n') ? undefined : embedding;
    }
  }
  const all = levelsOf(marked, direction, spend);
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
