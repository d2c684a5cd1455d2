// What the translator in tools/ and the CPU back end agree on.

/** A dispatch's arguments, as offsets in words: its three workgroup counts, then each binding's address and size. */
export const ARGUMENTS = { workgroups: 0, bindings: 3 } as const;

/** What one workgroup of a `clear` or a `copy` moves. */
export const TRANSFER_BYTES = 1 << 16;

export const PAGE_BYTES = 1 << 16;
/** All that 32-bit addresses can reach. */
export const MAX_PAGES = 1 << 16;
