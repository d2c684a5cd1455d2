// Foresees the work of a raster node from the draws' boxes, so that too much is refused before any kernel has run.
import type { CameraView } from '../binning/views.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { DrawTag, NONE, Shape } from '../generated/scene/draw.ts';
import {
  type Box,
  boxHeight,
  boxWidth,
  EVERYWHERE,
  intersect,
  isEmpty,
  roundOut,
  transformBox,
} from '../geometry/box.ts';
import { LimitError } from '../host/errors.ts';
import type { Level } from '../scene/encode/level.ts';
import type { Records } from '../scene/encode/records.ts';
import type { Allowance } from './limits.ts';

/** The kernels number a level's segments in 32 bits. */
const MOST_SEGMENTS = 2 ** 31;
/** A segment in view nearly always makes a piece of an edge, which counts twice this. */
const SEGMENT_WORK = 4;
/** So many draws are looked at to learn whether all of them are worth a look. */
const SAMPLED_DRAWS = 61;

/** Throws if the segments in view and the tiles under the draws' boxes are more than is left of `rasterWork`. */
export function checkForeseenWork(allowance: Allowance, level: Level, views: readonly CameraView[]): void {
  const { segments } = level.workload;
  if (segments > MOST_SEGMENTS) {
    throw new LimitError('segments', `The scene draws more than ${MOST_SEGMENTS} segments, the most there can be`);
  }
  const mostTiles = views.reduce((most, { window }) => Math.max(most, tilesIn(window)), 0);
  if (level.count * mostTiles + SEGMENT_WORK * segments <= allowance.left) return;
  const stride = Math.ceil(level.count / SAMPLED_DRAWS);
  const guess = Math.max(stride * workOf(level, views, stride), SEGMENT_WORK * segments);
  if (guess > allowance.left / 2) allowance.check(workOf(level, views, 1));
}

function tilesIn(box: Box): number {
  const tiles = roundOut(box, TILE_PIXELS);
  return isEmpty(box) ? 0 : (boxWidth(tiles) * boxHeight(tiles)) / TILE_PIXELS ** 2;
}

const boxAt = ({ floats }: Records, index: number): Box =>
  index === NONE
    ? EVERYWHERE
    : [floats[4 * index], floats[4 * index + 1], floats[4 * index + 2], floats[4 * index + 3]];

/** The work of every `stride`th draw. */
function workOf(level: Level, views: readonly CameraView[], stride: number): number {
  const { tags, pathBoxes, clipBoxes, shapes } = level;
  const { path, clip, view } = DrawTag.offsets;
  let work = 0;
  for (let draw = 0; draw < level.count; draw += stride) {
    const at = draw * DrawTag.words;
    const box = intersect(boxAt(pathBoxes, tags.words[at + path]), boxAt(clipBoxes, tags.words[at + clip]));
    const { camera, window } = views[tags.words[at + view]];
    const tiles = isEmpty(box) ? 0 : tilesIn(intersect(transformBox(camera, box), window));
    if (tiles > 0) work += tiles + SEGMENT_WORK * shapes.words[draw * Shape.words + Shape.offsets.segment_count];
  }
  return work;
}
