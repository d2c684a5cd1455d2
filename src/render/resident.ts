import type { Backend, BackendBuffer } from '../backend/backend.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { LimitError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import type { Capacities } from '../raster/capacities.ts';
import { ImagePool } from '../raster/image-pool.ts';
import type { Encoding } from '../scene/encode/encoding.ts';

/** The buffers of one level of an encoding. */
export interface LevelBuffers {
  readonly tags: GraphBuffer;
  readonly pathBoxes: GraphBuffer;
  readonly clipBoxes: GraphBuffer;
  readonly shapes: GraphBuffer;
  readonly segments: GraphBuffer;
}

const STREAMS = ['tags', 'pathBoxes', 'clipBoxes', 'shapes'] as const;

/** Changes that are closer together than this many words go up in one write. */
const MERGE_WORDS = 1024;

/** A buffer on the back end, and the words that it holds. */
interface Mirror {
  readonly buffer: BackendBuffer;
  readonly words: Uint32Array;
}

/** What a back end keeps of one scene from frame to frame. A new encoding uploads only the words that differ. */
export class ResidentScene {
  /** For each level, the buffer sizes that its last run called for. */
  readonly capacities: (Capacities | undefined)[] = [];
  readonly #backend: Backend;
  readonly #mirrors = new Map<string, Mirror>();
  #encoding: Encoding | undefined;
  #images: ImagePool | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  get bytes(): number {
    return [...this.#mirrors.values()].reduce((sum, { buffer }) => sum + buffer.bytes, this.#images?.buffer.bytes ?? 0);
  }

  get images(): ImagePool {
    return this.#images!;
  }

  update(encoding: Encoding): void {
    if (encoding === this.#encoding) return;
    this.#encoding = undefined;
    this.#mirror('segments', encoding.segments);
    const images = new Set<Pixels>();
    for (const [index, level] of encoding.levels.entries()) {
      for (const stream of STREAMS) this.#mirror(`${stream} ${index}`, level[stream].used);
      for (const use of level.paints)
        if (use.kind === 'plain' && use.paint.kind === 'image') images.add(use.paint.image);
    }
    if (!this.#images?.holdsExactly(images)) {
      this.#images?.buffer.destroy();
      this.#images = undefined;
      this.#images = new ImagePool(this.#backend, images);
    }
    this.#encoding = encoding;
  }

  buffers(graph: Graph, level: number): LevelBuffers {
    const get = (name: string): GraphBuffer => graph.import(name, this.#mirrors.get(name)!.buffer);
    const [tags, pathBoxes, clipBoxes, shapes] = STREAMS.map((stream) => get(`${stream} ${level}`));
    return { tags, pathBoxes, clipBoxes, shapes, segments: get('segments') };
  }

  dispose(): void {
    for (const { buffer } of this.#mirrors.values()) buffer.destroy();
    this.#mirrors.clear();
    this.#images?.buffer.destroy();
    this.#images = this.#encoding = undefined;
  }

  #mirror(name: string, words: Uint32Array): void {
    const backend = this.#backend;
    const old = this.#mirrors.get(name);
    if (old && words.byteLength <= old.buffer.bytes) {
      for (const [start, end] of differences(old.words, words))
        backend.write(old.buffer, 4 * start, words.subarray(start, end));
      this.#mirrors.set(name, { buffer: old.buffer, words });
      return;
    }
    if (words.byteLength > backend.maxBufferBytes) {
      const message = `The scene's ${name.split(' ')[0]} need ${words.byteLength} bytes, and this back end binds at most ${backend.maxBufferBytes}`;
      throw new LimitError('scene', message);
    }
    old?.buffer.destroy();
    this.#mirrors.delete(name);
    // A scene that has grown once is likely to grow again.
    const bytes = Math.min(Math.max(4 * Math.ceil(words.length * (old ? 1.5 : 1)), 64), backend.maxBufferBytes);
    const buffer = backend.createBuffer(name, bytes);
    if (words.length > 0) backend.write(buffer, 0, words);
    this.#mirrors.set(name, { buffer, words });
  }
}

/** The ranges of `next` that differ from `previous`. */
function* differences(previous: Uint32Array, next: Uint32Array): Generator<[start: number, end: number]> {
  const shared = Math.min(previous.length, next.length);
  for (let at = 0; at < next.length;) {
    while (at < shared && previous[at] === next[at]) at++;
    const start = at;
    let end = at;
    // Inside a changed range it is enough to find one difference in each stretch.
    for (; at < next.length && at <= end + MERGE_WORDS; at++) {
      if (at < shared && previous[at] === next[at]) continue;
      end = Math.min(at + (end > start ? MERGE_WORDS : 16), next.length);
      at = end - 1;
    }
    if (end > start) yield [start, end];
  }
}
