// Foresees the work of a raster node from the draws' boxes, so that too much is refused before any kernel has run.
import type { CameraView } from '../binning/views.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { MAX_CHORDS } from '../generated/raster/curve.ts';
import { DrawTag, NONE, Shape } from '../generated/scene/draw.ts';
import {
  type Box,
  boxHeight,
  boxWidth,
  EVERYWHERE,
  inflate,
  intersect,
  isEmpty,
  roundOut,
  transformBox,
} from '../geometry/box.ts';
import { maxScale } from '../geometry/transform.ts';
import { LimitError } from '../host/errors.ts';
import type { Level } from '../scene/encode/level.ts';
import type { Records } from '../scene/encode/records.ts';
import type { Allowance } from './limits.ts';

/** The kernels number a level's segments in 32 bits. */
const MOST_SEGMENTS = 2 ** 31;
/** A segment in view nearly always makes a piece of an edge, which counts twice this. */
const SEGMENT_WORK = 4;
/** A curve, or a round part of a stroke, has about this many chords to the square root of its length in pixels. */
const CHORDS_A_ROOT = 2;
/** So many draws are looked at to learn whether all of them are worth a look. */
const SAMPLED_DRAWS = 61;

/** Throws if the segments, chords and tiles of the draws in view are more than is left of `rasterWork`. */
export function checkForeseenWork(allowance: Allowance, level: Level, views: readonly CameraView[]): void {
  const { segments, length } = level.workload;
  if (segments > MOST_SEGMENTS) {
    throw new LimitError('segments', `The scene draws more than ${MOST_SEGMENTS} segments, the most there can be`);
  }
  const mostTiles = views.reduce((most, { window }) => Math.max(most, tilesIn(window)), 0);
  const mostScale = views.reduce((most, { camera }) => Math.max(most, maxScale(camera)), 0);
  const flattening = flatteningOf(segments, length * mostScale);
  if (level.count * mostTiles + flattening <= allowance.left) return;
  const stride = Math.ceil(level.count / SAMPLED_DRAWS);
  const guess = Math.max(stride * workOf(level, views, stride), flattening);
  if (guess > allowance.left / 2) allowance.check(workOf(level, views));
}

/** The work on segments that are `length` pixels long in all. Chords are made even where none of them will show. */
function flatteningOf(segments: number, length: number): number {
  // No segments under an infinite scale would give NaN.
  const chords = CHORDS_A_ROOT * Math.sqrt(segments * length) || 0;
  return SEGMENT_WORK * segments + Math.min(chords, MAX_CHORDS * segments);
}

function tilesIn(box: Box): number {
  const tiles = roundOut(box, TILE_PIXELS);
  return isEmpty(box) ? 0 : (boxWidth(tiles) * boxHeight(tiles)) / TILE_PIXELS ** 2;
}

const boxAt = ({ floats }: Records, index: number): Box =>
  index === NONE
    ? EVERYWHERE
    : [floats[4 * index], floats[4 * index + 1], floats[4 * index + 2], floats[4 * index + 3]];

/** The tiles of its view's window that a draw's box touches. */
export function tilesInView(
  { tags, pathBoxes, clipBoxes }: Level,
  draw: number,
  { camera, window }: CameraView,
): number {
  const at = draw * DrawTag.words;
  const { path, clip } = DrawTag.offsets;
  const box = intersect(boxAt(pathBoxes, tags.words[at + path]), boxAt(clipBoxes, tags.words[at + clip]));
  // A stroke whose width is in pixels has a box that may be flat, and a margin.
  const margin = tags.floats[at + DrawTag.offsets.margin];
  return margin === 0 && isEmpty(box) ? 0 : tilesIn(intersect(inflate(transformBox(camera, box), margin), window));
}

/** The work of every `stride`th draw. */
export function workOf(level: Level, views: readonly CameraView[], stride: number = 1): number {
  const { tags, shapes, lengths } = level;
  let work = 0;
  for (let draw = 0; draw < level.count; draw += stride) {
    const view = views[tags.words[draw * DrawTag.words + DrawTag.offsets.view]];
    const tiles = tilesInView(level, draw, view);
    if (tiles === 0) continue;
    const segments = shapes.words[draw * Shape.words + Shape.offsets.segment_count];
    work += tiles + flatteningOf(segments, lengths.floats[draw] * maxScale(view.camera));
  }
  return work;
}
