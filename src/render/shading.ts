// Foresees what paints and blend modes add to the work of a raster node. The kernels count a painted tile as one of a
// plain colour, which takes from a fifth to a thousandth as long.
import type { CameraView } from '../binning/views.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import {
  DrawTag,
  KIND_PAINT,
  Shape,
  TAG_BLEND_SHIFT,
  TAG_KIND,
  TAG_NON_SCALING,
  TAG_STROKE,
} from '../generated/scene/draw.ts';
import { maxScale, multiply, type Transform } from '../geometry/transform.ts';
import type { Level, PaintUse } from '../scene/encode/level.ts';
import { tilesInView } from './forecast.ts';

/** For a tile of an image, a pattern or a blend mode. It is on the low side, since a draw seldom fills its box. */
const COSTLY_TILE = 64;
/** For each step of the search among a gradient's stops. */
const GRADIENT_STEP = 8;
/** A squeezed image takes more texels for each pixel, up to this many times as many. */
const MOST_SQUEEZE = 16;

/** It looks at every draw, so it is too slow for each frame of a large scene. */
export function shadingWorkOf(level: Level, views: readonly CameraView[]): number {
  if (level.paints.length === 0 && !level.blends) return 0;
  const { tags, shapes, paints } = level;
  let work = 0;
  for (let draw = 0; draw < level.count; draw++) {
    const tag = tags.words[draw * DrawTag.words + DrawTag.offsets.tag];
    const view = views[tags.words[draw * DrawTag.words + DrawTag.offsets.view]];
    let weight = tag >>> TAG_BLEND_SHIFT === 0 ? 0 : COSTLY_TILE;
    if ((tag & TAG_KIND) === KIND_PAINT) {
      weight += weightOf(paints[shapes.words[draw * Shape.words + Shape.offsets.brush]], view.camera);
    }
    if (weight === 0) continue;
    const tiles = tilesInView(level, draw, view);
    work += weight * (tag & TAG_STROKE ? Math.min(tiles, tilesAlong(level, draw, tag, view.camera)) : tiles);
  }
  return work;
}

/** A filter's result has been counted among its pixels. */
function weightOf(use: PaintUse, camera: Transform): number {
  if (use.kind === 'filter') return 0;
  if ('stops' in use.paint) return GRADIENT_STEP * Math.log2(Math.max(use.paint.stops.length, 1));
  const placed = multiply(camera, use.transform);
  const squeeze = maxScale(placed) ** 2 / Math.abs(placed[0] * placed[3] - placed[1] * placed[2]);
  return COSTLY_TILE * (squeeze < MOST_SQUEEZE ? squeeze : MOST_SQUEEZE);
}

/** About how many tiles a stroke passes, which for a thin one is far fewer than its box has. */
function tilesAlong({ shapes, lengths }: Level, draw: number, tag: number, camera: Transform): number {
  const at = draw * Shape.words;
  const [a, b, c, d] = shapes.floats.subarray(at + Shape.offsets.linear);
  const penScale = tag & TAG_NON_SCALING ? 1 : maxScale(multiply(camera, [a, b, c, d, 0, 0]));
  const width = 2 * shapes.floats[at + Shape.offsets.half_width] * penScale;
  return ((lengths.floats[draw] * maxScale(camera)) / TILE_PIXELS + 1) * (width / TILE_PIXELS + 1) || 0;
}
