const GREATER_THAN = 0x3e;
/** Enough for a byte order mark, and for the `<?x` of UTF-16 without one. */
const LEAST_BYTES = 6;

/**
 * Options with which encoding-sniffer reads XML. It follows HTML, where a `<meta charset>` outranks the XML declaration,
 * so it is shown no more than the first tag.
 */
export function xmlSniffing(bytes: Uint8Array): { defaultEncoding: string; maxBytes: number } {
  const firstTagEnd = bytes.subarray(0, 1024).indexOf(GREATER_THAN) + 1;
  return { defaultEncoding: 'utf-8', maxBytes: Math.max(LEAST_BYTES, firstTagEnd) };
}
