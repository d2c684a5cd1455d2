// Writes changed items over their old draws, so that a new colour or transform does not cost a new encoding.
import type { DrawId, Scene } from '../scene.ts';
import { Group } from './context.ts';
import type { Encoder } from './encoder.ts';

/** The items of `scene` that look different since `version`. Undefined if that is not known, or items were added. */
export function changedItems({ dependencies }: Encoder, scene: Scene, version: number): Set<DrawId> | undefined {
  const edits = scene.editsSince(version);
  const ids = edits && new Set(edits);
  for (const [other, dependency] of dependencies) {
    if (other.version !== dependency.version) for (const id of dependency.users) ids?.add(id);
    dependency.version = other.version;
  }
  return ids;
}

/** Returns false if the item no longer fits its place. The encoding is then spoilt. */
export function patchItem(encoder: Encoder, scene: Scene, id: DrawId): boolean {
  const item = scene.entries[id];
  const slot = encoder.slots.of(id);
  if (!slot || item.kind === 'clip' || item.kind === 'layer' || item.kind === 'run' || slot.context.stage.isOneOfMany)
    return false;
  if (item.kind === 'scene' && encoder.survey.census(item.scene).backdrops > 0) return false;

  const { context, first, end } = slot;
  const group = new Group();
  const surfaces = encoder.levels[1]?.surfaces.length;
  const fits = context.level.rewrite(first, end, () => encoder.redraw({ ...context, group }, id, item));
  // The push and pop around it keep their box.
  return fits && encoder.levels[1]?.surfaces.length === surfaces && (context.depth === 0 || context.group.holds(group));
}
