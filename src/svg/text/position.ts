/**
 * Gives each cell its place. Positions are worked out along and across the line, which for vertical text is the page
 * turned a quarter clockwise.
 */
import { type Transform, multiply, rotation, transformPoint } from '../../geometry/transform.ts';
import { visualOrder } from '../../text/bidi.ts';
import { type Cell, type Chunk, cellWidth } from './chunks.ts';
import { type Content, baselineOffset } from './content.ts';
import { type TextPath, spaceOnPath } from './text-path.ts';

export interface PlacedCell {
  readonly cell: Cell;
  /** From the cluster's own space to the text's. */
  readonly transform: Transform;
  /** Whether it simply continues the line of the cell before it. */
  readonly follows: boolean;
}

interface LinePosition {
  readonly cell: Cell;
  along: number;
  readonly across: number;
  readonly moved: boolean;
}

const TURN: Transform = [0, 1, -1, 0, 0, 0];
const UNTURN: Transform = [0, -1, 1, 0, 0, 0];

/** The shift of the character that begins `cell`, and those of the characters that the cell before it took in. */
function shiftOf(values: readonly (number | undefined)[], cell: Cell, before: Cell | undefined): number {
  let sum = 0;
  for (let at = before ? before.start + 1 : cell.start; at <= cell.start && at < values.length; at++)
    sum += values[at] ?? 0;
  return sum;
}

class Positioner {
  readonly placed: PlacedCell[] = [];
  readonly #content: Content;
  /** The current text position. */
  #along = 0;
  #across = 0;

  constructor(content: Content) {
    this.#content = content;
  }

  addChunk(chunk: Chunk, continuesPath: boolean): void {
    const { positions, vertical } = this.#content;
    const { start, piece } = chunk[0];
    const { path } = piece.frame;
    const [x, y] = [positions.x[start], positions.y[start]];
    if (path && !continuesPath) this.#along = this.#across = 0;
    this.#along = (vertical ? y : x) ?? this.#along;
    if (!path) this.#across = (vertical ? x && -x : y) ?? this.#across;
    const line = this.#setLine(chunk);
    line.forEach((position, index) => {
      const follows = index > 0 && !position.moved && !path;
      if (path) this.#placeOnPath(position, path);
      else this.#place(position.cell, [1, 0, 0, 1, position.along, position.across], vertical, follows);
    });
  }

  /** Text after a path goes on from the last glyph that is on it. */
  leavePath(): void {
    const last = this.placed.at(-1);
    if (!last) return;
    const toLine = this.#content.vertical ? multiply(UNTURN, last.transform) : last.transform;
    const [along, across] = transformPoint(
      toLine,
      last.cell.cluster.advance / 2,
      -baselineOffset(last.cell.piece.frame),
    );
    [this.#along, this.#across] = [along + cellWidth(last.cell) + last.cell.gap, across];
  }

  /** Moves the pen over the chunk, and anchors what it has passed. */
  #setLine(chunk: Chunk): readonly LinePosition[] {
    const { positions, vertical, frames } = this.#content;
    const [alongShifts, acrossShifts] = vertical ? [positions.dy, positions.dx] : [positions.dx, positions.dy];
    const isRtl = frames[0].style.direction === 'rtl';
    const anchor = (this.#along += shiftOf(alongShifts, chunk[0], undefined));
    // Shifts across the line add up in reading order. Those along it open a gap on the side that the line comes from.
    const inReadingOrder = chunk.map((cell, index) => {
      const drop = shiftOf(acrossShifts, cell, chunk[index - 1]);
      this.#across += vertical ? -drop : drop;
      const shift = index === 0 ? 0 : shiftOf(alongShifts, cell, chunk[index - 1]);
      return { cell, level: cell.level, shift, along: 0, across: this.#across, moved: drop !== 0 || shift !== 0 };
    });
    const line = visualOrder(inReadingOrder);
    let [least, most] = [anchor, anchor];
    for (const position of line) {
      position.along = this.#along + (isRtl ? 0 : position.shift);
      const end = position.along + cellWidth(position.cell);
      [least, most] = [Math.min(least, position.along), Math.max(most, end)];
      this.#along = end + position.cell.gap - (isRtl ? position.shift : 0);
    }
    const { textAnchor } = chunk[0].piece.frame.style;
    const share = textAnchor === 'middle' ? 0.5 : (textAnchor === 'end') !== isRtl ? 1 : 0;
    const shift = share === 0 ? 0 : anchor - (least + (most - least) * share);
    for (const position of line) position.along += shift;
    return line;
  }

  #placeOnPath({ cell, along, across }: LinePosition, path: TextPath): void {
    const half = cellWidth(cell) / 2;
    const space = spaceOnPath(path, path.startOffset + along + half);
    if (space) this.#place(cell, multiply(space, [1, 0, 0, 1, -half, across]), false, false);
  }

  #place(cell: Cell, origin: Transform, turned: boolean, follows: boolean): void {
    const degrees = this.#content.positions.rotate[cell.start];
    const drop = baselineOffset(cell.piece.frame);
    let transform = turned ? multiply(TURN, origin) : origin;
    if (drop !== 0) transform = multiply(transform, [1, 0, 0, 1, 0, drop]);
    if (degrees) transform = multiply(transform, rotation((degrees * Math.PI) / 180));
    if (cell.stretch !== 1) transform = multiply(transform, [cell.stretch, 0, 0, 1, 0, 0]);
    this.placed.push({ cell, transform, follows: follows && !degrees });
  }
}

/** The cells that are drawn, in visual order within each chunk. */
export function positionChunks(content: Content, chunks: readonly Chunk[]): PlacedCell[] {
  const positioner = new Positioner(content);
  let previous: TextPath | undefined;
  for (const chunk of chunks) {
    const { path } = chunk[0].piece.frame;
    if (previous && !path) positioner.leavePath();
    positioner.addChunk(chunk, path === previous);
    previous = path;
  }
  return positioner.placed;
}
