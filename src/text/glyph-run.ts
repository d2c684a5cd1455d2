import type { Transform } from '../geometry/transform.ts';
import type { Color } from '../image/color.ts';
import type { Glyph } from '../scene/items.ts';
import type { Scene } from '../scene/scene.ts';
import { reasonOf } from './catalog.ts';
import type { Cluster } from './shape.ts';
import type { Typeface } from './typeface.ts';
import { WORK } from './work.ts';

/** Draws colour glyphs in a format that needs a layer above this one. */
export interface PictureSource {
  picture(typeface: Typeface, glyph: number): Scene | undefined;
}

function pictureOf(
  { typeface, chain }: Cluster,
  glyph: number,
  foreground: Color,
  other?: PictureSource,
): Scene | undefined {
  try {
    return typeface.picture(glyph, foreground) ?? other?.picture(typeface, glyph);
  } catch (error) {
    typeface.owed += WORK.damage;
    chain.fonts.warn(
      `glyph ${glyph} of font "${typeface.face.name}" was drawn without its colours: ${reasonOf(error)}`,
    );
    return undefined;
  }
}

/** Adds the glyphs of `cluster` to `run`. `place` maps from the cluster's own space. */
export function appendCluster(
  run: Glyph[],
  cluster: Cluster,
  place: Transform,
  foreground: Color,
  pictures?: PictureSource,
): void {
  const { typeface, size } = cluster;
  // This runs for every cluster, and destructuring an array would go through its iterator.
  const { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f } = place;
  for (const { id, x, y } of cluster.glyphs) {
    const outline = typeface.outline(id);
    const picture = typeface.face.hasColor ? pictureOf(cluster, id, foreground, pictures) : undefined;
    if (typeface.owed > 0) typeface.settle(cluster.chain.fonts.spend);
    if (!picture && outline.isEmpty) continue;
    const left = a * x + c * y + e;
    const top = b * x + d * y + f;
    const transform: Transform = cluster.upright
      ? [-c * size, -d * size, a * size, b * size, left, top]
      : [a * size, b * size, c * size, d * size, left, top];
    run.push({ outline, transform, picture });
  }
}
