import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { HALVE_BLOCK, HalveParams, kernel as halve } from '../generated/raster/halve.ts';
import type { Graph, GraphBuffer } from '../graph/graph.ts';
import { LimitError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';

/** One mip level of an image in the pool. */
export interface Mip {
  readonly first: number;
  readonly width: number;
  readonly height: number;
}

interface Entry {
  readonly mips: readonly Mip[];
  /** How many of the mips hold their texels, and how many will once the graph being built has run. */
  ready: number;
  planned: number;
}

/** A scene's images in one buffer, with room for their mip levels, which are made when they are first wanted. */
export class ImagePool {
  readonly buffer: BackendBuffer;
  readonly #entries = new Map<Pixels, Entry>();

  constructor(backend: Backend, images: ReadonlySet<Pixels>) {
    let texels = 0;
    for (const image of images) {
      const mips: Mip[] = [];
      for (let { width, height } = image; ; width = Math.ceil(width / 2), height = Math.ceil(height / 2)) {
        mips.push({ first: texels, width, height });
        texels += width * height;
        if (Math.max(width, height) <= 1) break;
      }
      this.#entries.set(image, { mips, ready: 1, planned: 1 });
    }
    if (texels * 4 > backend.maxBufferBytes) {
      const message = `The scene's images need ${texels * 4} bytes, and this back end binds at most ${backend.maxBufferBytes}`;
      throw new LimitError('images', message);
    }
    this.buffer = backend.createBuffer('images', Math.max(texels * 4, 16));
    for (const [image, { mips }] of this.#entries) backend.write(this.buffer, mips[0].first * 4, image.data);
  }

  holdsExactly(images: ReadonlySet<Pixels>): boolean {
    return images.size === this.#entries.size && [...images].every((image) => this.#entries.has(image));
  }

  /** Starts a graph: what earlier ones planned and did not finish is forgotten. */
  begin(graph: Graph): GraphBuffer {
    for (const entry of this.#entries.values()) entry.planned = entry.ready;
    return graph.import('images', this.buffer);
  }

  /** Level `level` of an image, or its last. Any passes that it takes are added to `graph`. */
  mip(graph: Graph, image: Pixels, level: number): Mip {
    const entry = this.#entries.get(image)!;
    const wanted = Math.min(level, entry.mips.length - 1);
    for (; entry.planned <= wanted; entry.planned++) {
      const from = entry.mips[entry.planned - 1];
      const to = entry.mips[entry.planned];
      const sizes = { from_size: [from.width, from.height], to_size: [to.width, to.height] };
      const params = HalveParams.pack({ ...sizes, from_first: from.first, to_first: to.first });
      const images = graph.import('images', this.buffer);
      graph.pass(halve, { params, images }, Math.ceil((to.width * to.height) / HALVE_BLOCK), 'halve');
    }
    return entry.mips[wanted];
  }

  /** Notes that the graph since `begin` has run. */
  finish(): void {
    for (const entry of this.#entries.values()) entry.ready = entry.planned;
  }
}
