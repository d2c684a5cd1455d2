import type { Backend } from '../backend/backend.ts';
import { KeptSpectra } from '../filters/convolution/spectra.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Capacities } from '../raster/capacities.ts';
import { ImagePool } from '../raster/image-pool.ts';
import { PaintTable } from '../raster/paint-table.ts';
import type { Encoding } from '../scene/encode/encoding.ts';
import type { Level } from '../scene/encode/level.ts';
import type { Scene } from '../scene/scene.ts';
import { type Change, Mirror } from './mirror.ts';

/** The buffers of one level of an encoding. */
export type LevelBuffers = Readonly<Record<Stream | 'segments' | 'bands', GraphBuffer>>;

type Stream = (typeof STREAMS)[number];

const STREAMS = ['tags', 'pathBoxes', 'shapes', 'clipBoxes'] as const;

/** The size of the largest buffer that an encoding needs whatever the window. */
export const largestBuffer = ({ segments, levels }: Encoding): number =>
  Math.max(segments.byteLength, ...levels.map(({ shapes }) => shapes.used.byteLength));

/** What a back end keeps of one scene from frame to frame. A change uploads only the words that differ. */
export class ResidentScene {
  /** For each level, the buffer sizes that its last run called for. */
  readonly capacities: (Capacities | undefined)[] = [];
  /** What its buffers took after the last update. */
  bytes = 0;
  readonly spectra: KeptSpectra;
  readonly #backend: Backend;
  readonly #segments: Mirror;
  readonly #levels: ResidentLevel[] = [];
  /** The encoding that was uploaded last. That refers to its scene, which must still be free to be collected. */
  #uploaded = new WeakMap<Scene, Encoding>();
  #images: ImagePool | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
    this.#segments = new Mirror(backend, 'segments');
    this.spectra = new KeptSpectra(backend);
  }

  get images(): ImagePool {
    return this.#images!;
  }

  update(scene: Scene, encoding: Encoding): void {
    const old = this.#uploaded.get(scene);
    try {
      // A new encoding is compared with the old, so the old one's patches go up first.
      if (old) this.#patch(old);
      if (encoding !== old) this.#replace(encoding);
      this.#uploaded.set(scene, encoding);
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.bytes = this.#segments.bytes + this.#images!.buffer.bytes + this.spectra.bytes;
    for (const { mirrors } of this.#levels) for (const mirror of Object.values(mirrors)) this.bytes += mirror.bytes;
  }

  buffers(graph: Graph, level: number): LevelBuffers {
    const { tags, pathBoxes, shapes, clipBoxes, bands } = this.#levels[level].mirrors;
    return {
      tags: graph.import('tags', tags.buffer!),
      pathBoxes: graph.import('path boxes', pathBoxes.buffer!),
      shapes: graph.import('shapes', shapes.buffer!),
      clipBoxes: graph.import('clip boxes', clipBoxes.buffer!),
      bands: graph.import('gradient bands', bands.buffer!),
      segments: graph.import('segments', this.#segments.buffer!),
    };
  }

  paints(level: number): PaintTable {
    return this.#levels[level].paints;
  }

  dispose(): void {
    for (const level of this.#levels.splice(0)) level.dispose();
    this.#segments.dispose();
    this.spectra.dispose();
    this.#images?.buffer.destroy();
    this.#images = undefined;
    this.#uploaded = new WeakMap();
  }

  #patch({ levels: [level], segments }: Encoding): void {
    const [resident] = this.#levels;
    if (level.revision === resident.revision) return;
    const hasNewPaints = level.paintsRevision > resident.revision;
    this.#segments.patch(segments, []);
    resident.patch(level);
    if (!hasNewPaints) return;
    resident.repaint(level);
    this.#poolImages();
  }

  #replace(encoding: Encoding): void {
    this.#segments.replace(encoding.segments);
    for (const level of this.#levels.splice(encoding.levels.length)) level.dispose();
    for (const [index, level] of encoding.levels.entries()) {
      (this.#levels[index] ??= new ResidentLevel(this.#backend)).replace(level);
    }
    this.#poolImages();
  }

  #poolImages(): void {
    const images = new Set<Pixels>(this.#levels.flatMap(({ paints }) => paints.images));
    if (this.#images?.holdsExactly(images)) return;
    this.#images?.buffer.destroy();
    this.#images = undefined;
    this.#images = new ImagePool(this.#backend, images);
  }
}

class ResidentLevel {
  readonly mirrors: Readonly<Record<Stream | 'bands', Mirror>>;
  paints = new PaintTable([]);
  /** That of the level, when it was last uploaded. */
  revision = 0;

  constructor(backend: Backend) {
    const [tags, pathBoxes, shapes, clipBoxes, bands] = [...STREAMS, 'bands'].map((name) => new Mirror(backend, name));
    this.mirrors = { tags, pathBoxes, shapes, clipBoxes, bands };
  }

  replace(level: Level): void {
    for (const stream of STREAMS) this.mirrors[stream].replace(level[stream].used);
    this.repaint(level);
    this.revision = level.revision;
  }

  patch(level: Level): void {
    const runs = level.rewrittenSince(this.revision);
    for (const stream of STREAMS) {
      const { used, stride } = level[stream];
      const changes = runs.map(([first, end]): Change => [first * stride, end * stride]);
      this.mirrors[stream].patch(used, stream === 'clipBoxes' ? [] : changes);
    }
    this.revision = level.revision;
  }

  repaint(level: Level): void {
    this.paints = new PaintTable(level.paints);
    this.mirrors.bands.replace(this.paints.bands.used);
  }

  dispose(): void {
    for (const mirror of Object.values(this.mirrors)) mirror.dispose();
  }
}
