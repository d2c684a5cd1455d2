/** As much as the bands of a 4K picture take. */
const MOST_BYTES = 48 << 20;

/** Large arrays that are kept for the next picture, since a new one costs a page fault for each 4 KiB. */
export class SpareArrays {
  /** The latest last. */
  readonly #spares: ArrayBuffer[] = [];

  /** An array of undefined contents, which may be part of a longer one. */
  take(bytes: number): Uint8Array<ArrayBuffer> {
    const index = this.#spares.findLastIndex(({ byteLength }) => byteLength >= bytes);
    return index < 0 ? Buffer.allocUnsafeSlow(bytes) : new Uint8Array(this.#spares.splice(index, 1)[0], 0, bytes);
  }

  /** Takes back an array that is no longer used. */
  give({ buffer }: Uint8Array<ArrayBuffer>): void {
    this.#spares.push(buffer);
    let bytes = this.#spares.reduce((sum, { byteLength }) => sum + byteLength, 0);
    while (bytes > MOST_BYTES) bytes -= this.#spares.shift()!.byteLength;
  }
}
