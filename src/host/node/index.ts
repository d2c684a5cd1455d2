import type { Host } from '../host.ts';

/** The host in Node. */
export const host: Host = {
  requestAdapter: async (options) => (await import('./dawn.ts')).requestAdapter(options),
  openFonts: async () => (await import('./fonts.ts')).fontHost,
};
