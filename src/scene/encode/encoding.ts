import { keepsAxes, maxScale, multiply, type Transform, translation } from '../../geometry/transform.ts';
import type { Scene } from '../scene.ts';
import { type Anchor, anchorFor, isSameAnchor, PRECISE_PIXELS } from './anchor.ts';
import { Encoder } from './encoder.ts';
import type { Level } from './level.ts';

/** A scene in the buffers that the kernels read. It does not change, and serves for a whole range of cameras. */
export interface Encoding {
  readonly levels: readonly Level[];
  /** Every level's geometry. */
  readonly segments: Uint32Array;
  /** The point of the scene that coordinates are relative to, if it is not the origin. */
  readonly anchor: Anchor | undefined;
}

/** What a scene is seen through. */
export interface Viewport {
  readonly width: number;
  readonly height: number;
  /** From the scene to pixels. It must have an inverse. */
  readonly camera: Transform;
}

/** An encoding, and what it holds good for. */
interface Cached {
  readonly encoding: Encoding;
  readonly version: number;
  readonly versions: ReadonlyMap<Scene, number>;
  readonly camera: Transform;
  readonly dependsOnZoom: boolean;
  /** How far the scene reaches from its own origin. */
  readonly extent: number;
}

const cache = new WeakMap<Scene, Cached>();

/** The encoding of `scene` for a viewport. It is made anew only when the scene changed or the camera outran it. */
export function encodeScene(scene: Scene, { width, height, camera }: Viewport): Encoding {
  let cached = cache.get(scene);
  if (!cached || !isCurrent(cached, scene)) cached = encode(scene, camera, undefined);
  const anchor = cached.extent * maxScale(camera) > PRECISE_PIXELS ? anchorFor(camera, width, height) : undefined;
  if (!isSameAnchor(anchor, cached.encoding.anchor) || !suits(cached, camera)) {
    cached = { ...encode(scene, camera, anchor), extent: cached.extent };
  }
  cache.set(scene, cached);
  return cached.encoding;
}

/** The camera, taken from the encoding's coordinates. */
export const cameraFor = ({ anchor }: Encoding, camera: Transform): Transform =>
  anchor ? multiply(camera, translation(anchor.x, anchor.y)) : camera;

function encode(scene: Scene, camera: Transform, anchor: Anchor | undefined): Cached {
  const { levels, shapes, versions } = new Encoder(scene, camera, anchor);
  const encoding = { levels, segments: shapes.segments.records.used, anchor };
  return {
    encoding,
    version: scene.version,
    versions,
    camera,
    dependsOnZoom: shapes.dependsOnZoom,
    extent: shapes.extent,
  };
}

function isCurrent({ version, versions }: Cached, scene: Scene): boolean {
  if (version !== scene.version) return false;
  for (const [other, otherVersion] of versions) if (other.version !== otherVersion) return false;
  return true;
}

function suits(cached: Cached, camera: Transform): boolean {
  if (cached.dependsOnZoom) return [0, 1, 2, 3].every((entry) => camera[entry] === cached.camera[entry]);
  return keepsAxes(camera) === keepsAxes(cached.camera);
}
