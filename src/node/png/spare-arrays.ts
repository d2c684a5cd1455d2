/**
 * Large arrays that are kept for the next picture, since a new one costs a page fault for each 4 KiB: as much as
 * drawing on it. They are held weakly, so the collector still frees those that lie idle.
 */
export class SpareArrays {
  #spares: WeakRef<ArrayBuffer>[] = [];

  /** An array of undefined contents, which may be part of a longer one. */
  take(bytes: number): Uint8Array<ArrayBuffer> {
    for (let spare = this.#spares.pop(); spare; spare = this.#spares.pop()) {
      const buffer = spare.deref();
      if (buffer && buffer.byteLength >= bytes) return new Uint8Array(buffer, 0, bytes);
    }
    return Buffer.allocUnsafeSlow(bytes);
  }

  /** Takes back an array that is no longer used. */
  give({ buffer }: { readonly buffer: ArrayBuffer }): void {
    this.#spares.push(new WeakRef(buffer));
  }
}
