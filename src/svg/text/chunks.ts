/** Text chunks: the stretches between absolute positions, each shaped, reordered and anchored by itself. */
import type { Orientation, Span } from '../../text/itemize.ts';
import { type Cluster, shapeText } from '../../text/shape.ts';
import type { Place } from '../hooks.ts';
import { parseLength } from '../style/length.ts';
import type { Content, Frame, Piece } from './content.ts';
import { type Typesetter, extendSpans } from './typesetter.ts';
import { WORK } from './work.ts';

/** A cluster of a `text` element. */
export interface Cell {
  readonly cluster: Cluster;
  readonly piece: Piece;
  /** Its characters, in code units of the element's text. */
  readonly start: number;
  readonly end: number;
  readonly level: number;
  /** The room after it, from letter spacing and `textLength`. The last cell of a chunk does without. */
  gap: number;
  /** How much `textLength` widens its glyphs. */
  stretch: number;
  /** Whether an element's `textLength` has settled it, so that an outer one must leave it alone. */
  fitted: boolean;
}

/** In reading order. It is never empty. */
export type Chunk = readonly Cell[];

export const cellWidth = (cell: Cell): number => cell.cluster.advance * cell.stretch;

/** The pieces of each chunk, cut where it begins and ends. `whole` is the piece before it was cut. */
function splitPieces(
  { text, pieces, positions, vertical }: Content,
  typesetter: Typesetter,
): { whole: Piece; start: number; end: number }[][] {
  const chunks: { whole: Piece; start: number; end: number }[][] = [];
  const [along, across] = vertical ? [positions.y, positions.x] : [positions.x, positions.y];
  let lastPath: Frame['path'];
  for (const whole of pieces) {
    const { path } = whole.frame;
    for (let at = whole.start; at < whole.end; at++) {
      const isPlaced = along[at] !== undefined || (!path && across[at] !== undefined);
      const changesPath = at === 0 || path !== lastPath;
      lastPath = path;
      const begins = changesPath || (isPlaced && (at === whole.start || !/[\p{M}\u200d]/u.test(text[at])));
      if (begins && chunks.push([]) > 1) typesetter.spend(WORK.chunk);
      const parts = chunks[chunks.length - 1];
      if (begins || at === whole.start) parts.push({ whole, start: at, end: at });
      parts[parts.length - 1].end++;
    }
  }
  return chunks;
}

const isSameList = (a: readonly string[], b: readonly string[]): boolean =>
  a === b || (a.length === b.length && a.every((name, index) => name === b[index]));

/**
 * The kerning between neighbours that were shaped apart, for being in two sizes or weights of one family. CSS asks that
 * shaping go on across such a change where it can; the pair is kerned as it would be in the first one's font.
 */
function kerningAcross(text: string, before: Cell, after: Cell, typesetter: Typesetter): number {
  const [first, second] = [before.piece.frame, after.piece.frame];
  const { chain } = first.setting;
  const isOneLine = first.shift === second.shift && first.setting.embedding === second.setting.embedding;
  if (chain === second.setting.chain || !isOneLine || before.level !== 0 || after.level !== 0) return 0;
  if (before.cluster.upright || !isSameList(first.style.fontFamily, second.style.fontFamily)) return 0;
  typesetter.spend(WORK.kerning);
  const shape = (end: number): Cluster[] =>
    shapeText(text.slice(before.start, end), [{ end: end - before.start, chain }]);
  const [[alone], [paired]] = [shape(before.end), shape(after.end)];
  // A ligature is no kerning.
  return alone.end === paired.end ? paired.advance - alone.advance : 0;
}

export function shapeChunks(content: Content, typesetter: Typesetter): Chunk[] {
  const { style } = content.frames[0];
  const orientation: Orientation = content.vertical ? style.textOrientation : 'sideways';
  const chunks = splitPieces(content, typesetter).map((parts) => {
    const origin = parts[0].start;
    const spans: Span[] = [];
    for (const { whole, end } of parts) extendSpans(spans, whole.frame.setting, end - origin);
    const text = content.text.slice(origin, parts[parts.length - 1].end);
    let part = 0;
    const cells = shapeText(text, spans, style.direction, orientation).map((cluster): Cell => {
      const [start, end] = [origin + cluster.start, origin + cluster.end];
      while (parts[part].end <= start) part++;
      const { level, spacing: gap } = cluster;
      return { cluster, piece: parts[part].whole, start, end, level, gap, stretch: 1, fitted: false };
    });
    for (let index = 1; spans.length > 1 && index < cells.length; index++) {
      cells[index - 1].cluster.advance += kerningAcross(content.text, cells[index - 1], cells[index], typesetter);
    }
    return cells;
  });
  return chunks.filter((chunk) => chunk.length > 0);
}

/** Widens or narrows `cells`, which are those of `frame`, to take up `length`. */
function fitCells(cells: readonly Cell[], frame: Frame, length: number): void {
  const measure = (some: readonly Cell[]): number => some.reduce((sum, cell) => sum + cellWidth(cell) + cell.gap, 0);
  const last = cells[cells.length - 1];
  const surplus = length - (measure(cells) - last.gap);
  const free = cells.filter((cell) => !cell.fitted);
  const lastIsFree = !last.fitted;
  if (frame.element.attributes.lengthAdjust === 'spacingAndGlyphs') {
    const stretch = 1 + surplus / (measure(free) - (lastIsFree ? last.gap : 0));
    for (const cell of stretch >= 0 && stretch < Infinity ? free : []) {
      cell.stretch = stretch;
      cell.gap *= stretch;
    }
  } else {
    // As in browsers, the last cell gains the same room as the others, which moves what follows it.
    const gaps = free.length - (lastIsFree ? 1 : 0);
    for (const cell of gaps > 0 ? free : []) cell.gap += surplus / gaps;
  }
  for (const cell of free) cell.fitted = true;
}

/** Applies each `textLength`, from the innermost outward. */
export function fitTextLengths(
  { frames, vertical }: Content,
  chunks: readonly Chunk[],
  place: Place,
  typesetter: Typesetter,
): void {
  let cellAt: (Cell | undefined)[] | undefined;
  for (let index = frames.length - 1; index >= 0; index--) {
    const frame = frames[index];
    const stated = parseLength(frame.element.attributes.textLength, frame.style);
    const length = stated === undefined ? -1 : place.length(stated, vertical ? 'y' : 'x');
    if (length < 0) continue;
    if (!cellAt) {
      cellAt = [];
      for (const cell of chunks.flat()) cellAt[cell.start] = cell;
    }
    typesetter.spend((frame.end - frame.start) * WORK.visit);
    const cells = cellAt.slice(frame.start, frame.end).filter((cell) => cell !== undefined);
    if (cells.length > 0) fitCells(cells, frame, length);
  }
}
