/** The commands of an outline. Each is followed by its points: 1 for MOVE and LINE, 2 for QUAD, 3 for CUBIC. */
export const MOVE = 0;
export const LINE = 1;
export const QUAD = 2;
export const CUBIC = 3;
export const CLOSE = 4;

/** How many points follow a command. */
export const pointsOf = (command: number): number => (command === CLOSE ? 0 : Math.max(command, 1));

/**
 * The fixed contents of a path: `data[start]` up to `data[end]` holds each command, then the x and y of its points.
 * Every subpath begins with MOVE. Many outlines share one array, so that a path costs no allocation of its own.
 */
export interface Outline {
  readonly data: Float64Array;
  readonly start: number;
  readonly end: number;
  /** How many moves, lines and curves it has. */
  readonly steps: number;
  /** Where the last list to take this outline put it. Looking there is several times as fast as a Map. */
  slot: number;
}

/** A `Path`, or anything else that has an outline. */
export interface Outlined {
  readonly outline: Outline;
}
