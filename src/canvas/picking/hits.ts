// The exact half of picking: which draws of a scene cover some point of a box, within their clips.

import { outlineBounds } from '../../geometry/bounds.ts';
import { type Box, contains, inflate, touches, transformBox } from '../../geometry/box.ts';
import type { Outline } from '../../geometry/outline.ts';
import { Path } from '../../geometry/path.ts';
import { fillRegion, type Region, regionsMeetIn, strokeRegion } from '../../geometry/region.ts';
import { IDENTITY, maxScale, multiply, type Transform } from '../../geometry/transform.ts';
import type { ClipItem, InstancesItem, Item, LayerItem, ShapeItem } from '../../scene/items.ts';
import type { DrawId, Scene } from '../../scene/scene.ts';

/** A draw that was picked. */
export interface Hit {
  /** What the call that made the draw returned. */
  readonly id: DrawId;
  /** For `fillInstances`, which of the copies. */
  readonly instance?: number;
  /** For a placed scene, the draw within it. */
  readonly inner?: Hit;
}

/** Where a scene is tested: its map to the target, the box to test there, and the clips around it. */
export interface Probe {
  readonly transform: Transform;
  readonly box: Box;
  readonly clips: readonly (() => Region)[];
}

type Group = ClipItem | LayerItem;

/** A group with a clip, and the next such group around it. */
interface Enclosure {
  readonly group: Group;
  readonly outer: Enclosure | undefined;
}

const enclosures = new WeakMap<Scene, { version: number; ofItem: (Enclosure | undefined)[] }>();
const outlineBoxes = new WeakMap<Outline, Box>();

/** The hits among the items `ids` of `scene`, in the order of `ids`, and within each from the top down. */
export function* hitsAmong(scene: Scene, ids: Iterable<DrawId>, probe: Probe): Generator<Hit> {
  const ofItem = enclosuresOf(scene);
  const clipRegions = new Map<Group, Region>();
  const regionOf = (group: Group): Region => {
    if (!clipRegions.has(group)) {
      const { outline, rule } = group.clip!;
      clipRegions.set(group, fillRegion(outline, rule, multiply(probe.transform, group.transform)));
    }
    return clipRegions.get(group)!;
  };
  for (const id of ids) {
    const clips = [...probe.clips];
    for (let link = ofItem[id]; link; link = link.outer) clips.push(regionOf.bind(undefined, link.group));
    yield* hitsOf(id, scene.items[id], { ...probe, clips });
  }
}

function* hitsOf(id: DrawId, item: Item, probe: Probe): Generator<Hit> {
  if (item.kind === 'shape') {
    if (covers(item, item.outline, multiply(probe.transform, item.transform), probe)) yield { id };
  } else if (item.kind === 'glyphs') {
    const placed = multiply(probe.transform, item.shape.transform);
    const hit = item.run.some((glyph) =>
      covers(item.shape, glyph.outline.outline, multiply(placed, glyph.transform), probe),
    );
    if (hit) yield { id };
  } else if (item.kind === 'instances') {
    for (const instance of instancesHit(item, probe)) yield { id, instance };
  } else if (item.kind === 'scene') {
    const ids = Array.from(item.scene.items.keys()).reverse();
    const transform = multiply(probe.transform, item.transform);
    for (const inner of hitsAmong(item.scene, ids, { ...probe, transform })) yield { id, inner };
  }
}

function* instancesHit({ shape, positions, scales }: InstancesItem, probe: Probe): Generator<number> {
  const placed = multiply(probe.transform, shape.transform);
  const [a, b, c, d, e, f] = placed;
  const [left, top, right, bottom] = probe.box;
  const reach = Math.max(...transformBox([a, b, c, d, 0, 0], boxOf(shape.outline)).map(Math.abs));
  for (let index = positions.length / 2 - 1; index >= 0; index--) {
    const scale = scales ? scales[index] : 1;
    const x = a * positions[2 * index] + c * positions[2 * index + 1] + e;
    const y = b * positions[2 * index] + d * positions[2 * index + 1] + f;
    if (Math.max(left - x, x - right, top - y, y - bottom) > reach * Math.abs(scale)) continue;
    if (covers(shape, shape.outline, [a * scale, b * scale, c * scale, d * scale, x, y], probe)) yield index;
  }
}

function covers(shape: ShapeItem, outline: Outline, transform: Transform, { box, clips }: Probe): boolean {
  const { stroke } = shape;
  const scale = maxScale(transform);
  const penWidth = stroke ? (stroke.nonScaling ? stroke.width : stroke.width * scale) || 1 : 0;
  const bounds = inflate(transformBox(transform, boxOf(outline)), penWidth * Math.max(stroke?.miterLimit ?? 0, 1));
  if (scale === 0 || !touches(bounds, box)) return false;
  if (!stroke && clips.length === 0 && contains(box, bounds)) return true;
  const region = stroke ? penRegion(outline, stroke, transform, box) : fillRegion(outline, shape.rule, transform);
  return regionsMeetIn([region, ...clips.map((clip) => clip())], box);
}

/** A hairline and a non-scaling stroke have their width in pixels of the target. */
function penRegion(outline: Outline, stroke: NonNullable<ShapeItem['stroke']>, transform: Transform, box: Box): Region {
  if (stroke.nonScaling) {
    return strokeRegion(
      new Path().addPath({ outline }, transform).outline,
      { ...stroke, width: stroke.width || 1 },
      IDENTITY,
      box,
    );
  }
  return strokeRegion(outline, { ...stroke, width: stroke.width || 1 / maxScale(transform) }, transform, box);
}

function boxOf(outline: Outline): Box {
  if (!outlineBoxes.has(outline)) outlineBoxes.set(outline, outlineBounds(outline));
  return outlineBoxes.get(outline)!;
}

/** For each item, the innermost group around it that clips. */
function enclosuresOf(scene: Scene): (Enclosure | undefined)[] {
  const known = enclosures.get(scene);
  if (known?.version === scene.version) return known.ofItem;
  let open: Enclosure | undefined;
  const ofItem = scene.items.map((item, id) => {
    while (open && open.group.end <= id) open = open.outer;
    const outer = open;
    if ('clip' in item && item.clip) open = { group: item, outer };
    return outer;
  });
  enclosures.set(scene, { version: scene.version, ofItem });
  return ofItem;
}
