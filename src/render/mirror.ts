import type { Backend, BackendBuffer } from '../backend/backend.ts';
import { LimitError } from '../host/errors.ts';

/** A range of words. */
export type Change = readonly [start: number, end: number];

/** Changes that are closer together than this many words go up in one write. */
const MERGE_WORDS = 1024;

/** A buffer on a back end that is kept equal to an array, with as few bytes written as can be. */
export class Mirror {
  /** Undefined until the first update. */
  buffer: BackendBuffer | undefined;
  readonly #backend: Backend;
  readonly #label: string;
  #words: Uint32Array = new Uint32Array();

  constructor(backend: Backend, label: string) {
    this.#backend = backend;
    this.#label = label;
  }

  get bytes(): number {
    return this.buffer?.bytes ?? 0;
  }

  /** Takes on another array. The last one must be as it was when it was given. */
  replace(words: Uint32Array): void {
    this.#write(words, differences(this.#words, words));
  }

  /** Takes on the last array again, which has since been changed in `changes` and may have grown. */
  patch(words: Uint32Array, changes: readonly Change[]): void {
    this.#write(words, [...changes, [this.#words.length, words.length]]);
  }

  dispose(): void {
    this.buffer?.destroy();
    this.buffer = undefined;
  }

  #write(words: Uint32Array, changes: Iterable<Change>): void {
    if (!this.buffer || words.byteLength > this.buffer.bytes) {
      this.#grow(words);
      changes = [[0, words.length]];
    }
    for (const [start, end] of changes) {
      if (end > start) this.#backend.write(this.buffer!, 4 * start, words.subarray(start, end));
    }
    this.#words = words;
  }

  #grow({ length, byteLength }: Uint32Array): void {
    const most = this.#backend.maxBufferBytes;
    if (byteLength > most) {
      const need = `The scene's ${this.#label} need ${byteLength} bytes, and this back end binds at most ${most}`;
      throw new LimitError('scene', this.#backend.kind === 'gpu' ? `${need}; the back end 'cpu' takes more` : need);
    }
    // A scene that has grown once is likely to grow again.
    const bytes = Math.min(Math.max(4 * Math.ceil(length * (this.buffer ? 1.5 : 1)), 64), most);
    this.dispose();
    this.buffer = this.#backend.createBuffer(this.#label, bytes);
  }
}

/** The ranges of `next` that differ from `previous`. */
function* differences(previous: Uint32Array, next: Uint32Array): Generator<Change> {
  for (let start = firstDifference(previous, next, 0, next.length); start < next.length;) {
    // Inside a changed range it is enough to find one difference in each stretch.
    let end = start + 16;
    for (let stretch = end + MERGE_WORDS; end < next.length; stretch = end + MERGE_WORDS) {
      const last = Math.min(stretch, next.length);
      if (firstDifference(previous, next, end, last) === last) break;
      end = last;
    }
    yield [start, Math.min(end, next.length)];
    start = firstDifference(previous, next, end, next.length);
  }
}

/** Or `end`, if there is none before it. */
function firstDifference(previous: Uint32Array, next: Uint32Array, start: number, end: number): number {
  const shared = Math.min(previous.length, end);
  let at = start;
  while (at < shared && previous[at] === next[at]) at++;
  return Math.min(at, end);
}
