// The sizes of the bump-allocated buffers: guessed for a first frame, then set by what the passes asked for.
import { BIN_PIXELS, TILE_PIXELS } from '../generated/binning/bins.ts';
import { Command, Line, Piece, TileRecord, Used } from '../generated/raster/frame.ts';
import type { Level } from '../scene/encode/level.ts';

/** The bytes that one element of each buffer stands for. */
export const ELEMENT_BYTES = {
  entries: 4,
  tiles: TileRecord.bytes,
  lines: Line.bytes,
  longLines: 2 * Line.bytes,
  pieces: Piece.bytes,
  commands: Command.bytes,
} as const;

/** A number of elements for each buffer. */
export type Capacities = Readonly<Record<keyof typeof ELEMENT_BYTES, number>>;

export const BUFFER_NAMES = Object.keys(ELEMENT_BYTES) as (keyof Capacities)[];

const eachBuffer = (size: (name: keyof Capacities) => number): Capacities =>
  Object.fromEntries(BUFFER_NAMES.map((name) => [name, Math.ceil(size(name))])) as Capacities;

/** Room to spare, so that a moving camera seldom overflows. It also covers the lines that threads reserve and leave. */
const withRoom = (count: number): number => 1.25 * count + 4096;

/**
 * A generous guess, since memory that is never touched costs little and a second run costs a frame.
 *
 * @param scale Pixels to a unit of the scene.
 * @param mostBytes The most that the buffers may take together.
 */
export function guessCapacities(
  level: Level,
  scale: number,
  [columns, rows]: readonly [number, number],
  mostBytes: number,
): Capacities {
  const { workload, count } = level;
  const tiles = columns * rows;
  const bins = Math.ceil((columns * TILE_PIXELS) / BIN_PIXELS) * Math.ceil((rows * TILE_PIXELS) / BIN_PIXELS);
  // However long a line is, only what crosses the target counts.
  const length = Math.min(workload.length * scale, workload.lines * (columns + rows) * TILE_PIXELS);
  const cells = (size: number): number =>
    (workload.boxArea * scale ** 2) / size ** 2 + (workload.boxSides * scale) / size + count;
  const records = Math.min(cells(TILE_PIXELS), count * tiles);
  const lines = 1.5 * workload.lines + 1.5 * Math.sqrt(workload.lines * length) + length / 100;
  const guesses = {
    entries: Math.min(2 * cells(BIN_PIXELS), count * bins),
    tiles: records,
    lines,
    longLines: length / 256 + workload.lines / 16,
    pieces: lines + length / TILE_PIXELS,
    commands: 1.5 * records + tiles,
  };
  const bytesOf = (name: keyof Capacities): number => withRoom(guesses[name] || 0) * ELEMENT_BYTES[name];
  const share = fairShare(BUFFER_NAMES.map(bytesOf), mostBytes);
  return eachBuffer((name) => Math.min(bytesOf(name), share) / ELEMENT_BYTES[name]);
}

/** The most that any one can have of `total`, if those who want less than that get all they want. */
function fairShare(wanted: readonly number[], total: number): number {
  let left = total;
  for (const [served, least] of wanted.toSorted((a, b) => a - b).entries()) {
    const share = left / (wanted.length - served);
    if (least > share) return share;
    left -= least;
  }
  return Infinity;
}

/** What a run asked for, from its counters. */
export function demandOf(binDemand: ArrayBuffer, rasterDemand: ArrayBuffer): Capacities {
  const words = new Uint32Array(rasterDemand);
  const counter = (name: keyof typeof Used.offsets): number => words[Used.offsets[name]];
  return {
    entries: new Uint32Array(binDemand)[0],
    tiles: counter('wrapped') ? 2 ** 32 : counter('tiles'),
    lines: counter('lines'),
    longLines: counter('long_lines'),
    pieces: counter('lines') + counter('extra_pieces'),
    commands: counter('commands'),
  };
}

export const fits = (demand: Capacities, capacities: Capacities): boolean =>
  BUFFER_NAMES.every((name) => demand[name] <= capacities[name]);

/**
 * Sizes for the next run. A buffer keeps its size unless it was too small, or a whole frame left it mostly empty.
 *
 * @param isPart Whether the run drew only part of the picture, and so says nothing of what the next part needs.
 */
export function adjusted(capacities: Capacities, demand: Capacities, isPart: boolean): Capacities {
  const wasWhole = !isPart && fits(demand, capacities);
  return eachBuffer((name) => {
    const isOversized = wasWhole && capacities[name] > 8 * withRoom(demand[name]);
    if (isOversized) return 2 * withRoom(demand[name]);
    return demand[name] > capacities[name] ? withRoom(demand[name]) : capacities[name];
  });
}
