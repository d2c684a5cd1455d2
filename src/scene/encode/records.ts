/** A growing array of records of one WGSL struct, seen as both u32 and f32. */
export class Records {
  words: Uint32Array<ArrayBuffer>;
  floats: Float32Array<ArrayBuffer>;
  count = 0;
  /** The words in a record. */
  readonly stride: number;

  constructor(stride: number, capacity: number = 16) {
    this.stride = stride;
    this.words = new Uint32Array(stride * Math.max(capacity, 1));
    this.floats = new Float32Array(this.words.buffer);
  }

  /** The records so far. */
  get used(): Uint32Array<ArrayBuffer> {
    return this.words.subarray(0, this.count * this.stride);
  }

  /** Adds a record and returns its first word. `words` and `floats` may be new arrays afterwards. */
  add(): number {
    const at = this.count++ * this.stride;
    if (at === this.words.length) this.reserve(0);
    return at;
  }

  /** Makes room for `more` records at once. */
  reserve(more: number): void {
    if ((this.count + more) * this.stride <= this.words.length) return;
    const grown = new Uint32Array(Math.max((this.count + more) * this.stride, 2 * this.words.length));
    grown.set(this.words);
    this.words = grown;
    this.floats = new Float32Array(grown.buffer);
  }
}
