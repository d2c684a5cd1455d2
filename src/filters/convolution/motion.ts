/** Motion blur. A long one is done on the grid of wgsl/filters/slant.wgsl, where its length costs nothing. */
import { kernel as fromSlant } from '../../generated/filters/from_slant.ts';
import { Slant } from '../../generated/filters/slant.ts';
import { kernel as toSlant } from '../../generated/filters/to_slant.ts';
import { type Box, inflate, roundOut } from '../../geometry/box.ts';
import { cropped, isNothing, type Picture, resultOf } from '../picture.ts';
import { convolved, type Convolving, withEdges } from './convolve.ts';
import { polygonWeights, profileWeights, rowWeights } from './weights.ts';

type Pair = readonly [x: number, y: number];

/** The fewest cells to the length. A cell softens each end of the line, which is under 2 levels from here on. */
const CELLS_PER_LENGTH = 64;

const NEAR_AXIS = 1 / 16;

/** A motion that strays from an axis by less than this many pixels is along it. */
const STRAIGHT = 1 / 512;

/** Each point becomes a line one pixel wide, from half of `move` before it to half after. */
export function motionBlurred(picture: Picture, move: Pair, options: Convolving): Picture {
  const length = Math.hypot(...move);
  if (length <= 1) return picture;
  const transposed = Math.abs(move[1]) > Math.abs(move[0]);
  const [along, across] = transposed ? [move[1], move[0]] : move;
  const slope = Math.abs(across) < STRAIGHT ? 0 : across / along;
  const lines = linesFor(slope);
  const cell = Math.floor(Math.abs(along) / CELLS_PER_LENGTH);
  const reach: Pair = [Math.ceil(Math.abs(move[0]) / 2), Math.ceil(Math.abs(move[1]) / 2)];
  return withEdges(picture, reach, options, (whole) => {
    // Only a grid of fewer cells than pixels is cheaper than an FFT.
    if (options.method !== 'auto' || cell < Math.max(lines, 2)) {
      return convolved(whole, polygonWeights(cornersOf(move, length), options.maxWork), options);
    }
    const slant = { lines, cell, climb: Math.fround(slope * lines), transposed: Number(transposed) };
    return cropped(blurredOnSlant(whole, slant, Math.abs(along), options), inflate(whole.box, ...reach));
  });
}

/**
 * Lines to a pixel. Mixing two softens what lies along the motion, by under 2 levels. Near an axis the errors of one
 * pixel after another are alike, so they do not cancel and the lines must be closer.
 */
function linesFor(slope: number): number {
  if (slope === 0) return 1;
  return Math.abs(slope) < NEAR_AXIS ? 16 : 8;
}

function cornersOf(move: Pair, length: number): Pair[] {
  const [x, y] = [move[0] / 2, move[1] / 2];
  const [sideX, sideY] = [-y / length, x / length];
  return [
    [x + sideX, y + sideY],
    [x - sideX, y - sideY],
    [-x - sideX, -y - sideY],
    [-x + sideX, -y + sideY],
  ];
}

function blurredOnSlant(picture: Picture, slant: Slant, pixelsAlong: number, options: Convolving): Picture {
  if (isNothing(picture)) return picture;
  const { space } = options;
  const settings = Slant.pack(slant);
  const grid = resultOf({
    inputs: [picture],
    space,
    covers: cellsNear(picture.box, slant),
    operation: {
      kernel: toSlant,
      settings,
      cost: 1 + slant.cell / slant.lines,
      needs: (cells) => pixelsNear(cells, slant),
    },
  });
  const thick = slant.lines > 1 ? convolved(grid, profileWeights(slant.climb, slant.lines), options) : grid;
  const summed = convolved(thick, rowWeights(pixelsAlong / slant.cell), options);
  return resultOf({
    inputs: [summed],
    space,
    covers: pixelsNear(summed.box, slant),
    operation: { kernel: fromSlant, settings, cost: 3, needs: (pixels) => cellsNear(pixels, slant) },
  });
}

const oriented = (box: Box, { transposed }: Slant): Box => (transposed ? [box[1], box[0], box[3], box[2]] : box);

/** A box around the cells that `pixels` are shared with or read from. */
function cellsNear(pixels: Box, slant: Slant): Box {
  const { lines, cell, climb } = slant;
  const [start, top, end, bottom] = oriented(pixels, slant);
  const climbs = [start * climb, end * climb];
  const exact: Box = [
    start / cell,
    top * lines - Math.max(...climbs),
    end / cell,
    bottom * lines - Math.min(...climbs),
  ];
  return inflate(roundOut(exact), 1, lines - 1);
}

/** A box around the pixels that are shared with `cells` or read from them. */
function pixelsNear(cells: Box, slant: Slant): Box {
  const { lines, cell, climb } = slant;
  const [left, top, right, bottom] = inflate(cells, 1, lines - 1);
  const climbs = [left * cell * climb, right * cell * climb];
  const [low, high] = [top + Math.min(...climbs), bottom + Math.max(...climbs)];
  return oriented(roundOut([left * cell, low / lines, right * cell, high / lines]), slant);
}
