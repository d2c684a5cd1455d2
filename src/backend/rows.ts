import { host } from '#host';

/** An array of the caller's that a read fills in. The range that is read holds rows, which may be spaced otherwise. */
export interface Rows {
  /** It starts where the first row goes. */
  readonly data: Uint8Array;
  readonly count: number;
  /** The bytes that are kept of each row. */
  readonly bytes: number;
  /** Bytes from one row to the next, in the range and in `data`. */
  readonly sourceStride: number;
  readonly stride: number;
}

/** Copies the rows from `first` up to `end` out of the whole range's bytes. */
export function copyRows(source: Uint8Array, rows: Rows, first: number = 0, end: number = rows.count): void {
  const { data, bytes, sourceStride, stride } = rows;
  const together = bytes === sourceStride && bytes === stride ? end - first : 1;
  for (let row = first; row < end; row += together) {
    host.copy(source.subarray(row * sourceStride, row * sourceStride + together * bytes), data, row * stride);
  }
}
