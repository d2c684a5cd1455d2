import type { Scene } from '../scene/scene.ts';

interface Record {
  version: number;
  /** The scenes that are placed in this one or mask its layers. */
  inner: Scene[];
  innerRevisions: number;
  revision: number;
}

const records = new WeakMap<Scene, Record>();

/** A number that rises whenever `scene`, or a scene within it, has changed since the last call. */
export function revisionOf(scene: Scene): number {
  let record = records.get(scene);
  if (!record) records.set(scene, (record = { version: -1, inner: [], innerRevisions: 0, revision: 0 }));
  if (record.version !== scene.version) {
    record.version = scene.version;
    record.inner = innerScenes(scene);
    record.revision++;
  }
  // A scene that holds itself is the renderer's to report; while its list is away, the walk ends at it.
  const inner = record.inner;
  record.inner = [];
  const innerRevisions = inner.reduce((sum, child) => sum + revisionOf(child), 0);
  record.inner = inner;
  if (innerRevisions !== record.innerRevisions) record.revision++;
  record.innerRevisions = innerRevisions;
  return record.revision;
}

function innerScenes(scene: Scene): Scene[] {
  const inner = new Set<Scene>();
  for (const item of scene.entries) {
    if (item.kind === 'scene') inner.add(item.scene);
    else if (item.kind === 'layer' && item.mask) inner.add(item.mask.content);
  }
  return [...inner];
}
