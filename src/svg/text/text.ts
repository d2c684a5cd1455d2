/** A `text` element, from its characters to nodes of the resolved tree. */
import { type Box, NOWHERE, transformBox, unite } from '../../geometry/box.ts';
import { BLACK } from '../../image/color.ts';
import type { Glyph } from '../../scene/items.ts';
import type { Place } from '../hooks.ts';
import type { SourceElement } from '../parse/element.ts';
import type { Style } from '../style/style.ts';
import type { Painted, TreeNode } from '../tree.ts';
import { fitTextLengths, shapeChunks } from './chunks.ts';
import { type Content, type Frame, type Piece, readContent } from './content.ts';
import { type DecorationLine, decorationPath } from './decoration.ts';
import { type PlacedCell, positionChunks } from './position.ts';
import type { Typesetter } from './typesetter.ts';
import { WORK } from './work.ts';

/** The box around the cells of one piece, each as wide as its advance and as high as its font. */
function boundsOf(cells: readonly PlacedCell[]): Box {
  let bounds = NOWHERE;
  for (let index = 0; index < cells.length; index++) {
    const { cell, transform, follows } = cells[index];
    // Within a straight stretch that keeps moving forward, the ends say all.
    if (follows && cells[index + 1]?.follows && cell.gap >= 0) continue;
    const { metrics, font } = cell.cluster.chain;
    const box: Box = [0, -metrics.ascent * font.size, cell.cluster.advance, metrics.descent * font.size];
    bounds = unite(bounds, transformBox(transform, box));
  }
  return bounds;
}

/** Cuts the cells into stretches of one piece each. */
function byPiece(cells: readonly PlacedCell[]): Map<Piece, PlacedCell[]> {
  const pieces = new Map<Piece, PlacedCell[]>();
  cells.forEach((placed, index) => {
    const { piece } = placed.cell;
    const own = pieces.get(piece);
    // Reordering can put another piece between two parts of this one.
    if (own) own.push(cells[index - 1].cell.piece === piece ? placed : { ...placed, follows: false });
    else pieces.set(piece, [placed]);
  });
  return pieces;
}

const knownLines = new WeakMap<SourceElement, readonly DecorationLine[]>();

/** The decoration lines that the ancestors of `element` ask for. */
function linesAround({ parent }: SourceElement, place: Place): readonly DecorationLine[] {
  if (!parent) return [];
  let lines = knownLines.get(parent);
  if (!lines) {
    lines = [...new Set([...linesAround(parent, place), ...place.source.styleOf(parent).textDecorationLine])];
    knownLines.set(parent, lines);
  }
  return lines;
}

/** What a piece draws. */
interface Part {
  readonly frame: Frame;
  readonly start: number;
  readonly nodes: readonly TreeNode[];
}

/** Turns placed cells into nodes. Paints that depend on a bounding box take that of the whole element. */
class TextPainter {
  readonly #place: Place;
  readonly #typesetter: Typesetter;
  readonly #bounds: Box;
  readonly #root: Frame;
  readonly #vertical: boolean;
  /** The lines that the `text` element has, from itself or from the groups around it. */
  readonly #rootLines: DecorationLine[];

  constructor({ frames: [root], vertical }: Content, bounds: Box, place: Place, typesetter: Typesetter) {
    this.#typesetter = typesetter;
    this.#place = place;
    this.#bounds = bounds;
    this.#root = root;
    this.#vertical = vertical;
    this.#rootLines = [...root.style.textDecorationLine, ...linesAround(root.element, place)];
  }

  paint({ frame }: Piece, cells: readonly PlacedCell[]): TreeNode[] {
    const painted = this.#painted(frame);
    const paint = painted.fill?.paint;
    const run: Glyph[] = [];
    for (const { cell, transform } of cells) {
      this.#typesetter.append(
        run,
        cell.cluster,
        transform,
        typeof paint === 'object' && !('kind' in paint) ? paint : BLACK,
      );
    }
    const nodes: TreeNode[] = [];
    this.#decorate(frame, cells, 'overline', nodes);
    this.#decorate(frame, cells, 'underline', nodes);
    nodes.push(
      ...this.#typesetter.withShadows({ kind: 'glyphs', run, bounds: boundsOf(cells), ...painted }, frame.style),
    );
    this.#decorate(frame, cells, 'line-through', nodes);
    return nodes;
  }

  /** The nodes of `parts`, which are in document order and all within `frame`, with the effects of inner elements. */
  nest(frame: Frame, parts: readonly Part[]): TreeNode[] {
    const nodes: TreeNode[] = [];
    for (let index = 0; index < parts.length;) {
      let child = parts[index].frame;
      if (child === frame) {
        nodes.push(...parts[index++].nodes);
        continue;
      }
      while (child.parent !== frame) child = child.parent as Frame;
      const first = index++;
      while (index < parts.length && parts[index].start < child.end) index++;
      const children = this.nest(child, parts.slice(first, index));
      const node = this.#place.withEffects(child.element, child.style, { kind: 'group', children });
      if (node) nodes.push(node);
    }
    return nodes;
  }

  #painted({ element, style }: Frame): Painted {
    const painted = this.#place.painted(element, style, () => this.#bounds);
    return this.#root.style.textRendering === 'optimizeSpeed' ? { ...painted, antialias: false } : painted;
  }

  /** A line is painted like the element that asks for it, not like the text that it runs along. */
  #decorate(frame: Frame, cells: readonly PlacedCell[], line: DecorationLine, out: TreeNode[]): void {
    if (frame.style.visibility !== 'visible') return;
    let owner = frame;
    while (owner.parent && !owner.style.textDecorationLine.includes(line)) owner = owner.parent;
    if (owner.parent || this.#rootLines.includes(line)) {
      this.#typesetter.spend(cells.reduce((bars, { follows }) => bars + (follows ? 0 : 1), 0) * WORK.shape);
      const { outline } = decorationPath(cells, line, this.#vertical);
      out.push({ kind: 'shape', outline, ...this.#painted(owner) });
    }
  }
}

export function resolveText(
  element: SourceElement,
  style: Style,
  place: Place,
  typesetter: Typesetter,
): TreeNode | undefined {
  const content = readContent(element, style, place, typesetter);
  const chunks = shapeChunks(content, typesetter);
  fitTextLengths(content, chunks, place, typesetter);
  const cells = positionChunks(content, chunks);
  if (cells.length === 0) return undefined;
  const pieces = [...byPiece(cells)];
  const bounds = pieces.reduce((box, [, own]) => unite(box, boundsOf(own)), NOWHERE);
  const painter = new TextPainter(content, bounds, place, typesetter);
  const parts = pieces.map(([piece, own]) => ({
    frame: piece.frame,
    start: piece.start,
    nodes: painter.paint(piece, own),
  }));
  const children = painter.nest(
    content.frames[0],
    parts.toSorted((a, b) => a.start - b.start),
  );
  return children.length === 1 ? children[0] : { kind: 'group', children, bounds };
}
