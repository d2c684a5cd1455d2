import type { Host } from '../host.ts';

/** The host in Node. */
export const host: Host = {
  openGpu: async () => (await import('./dawn.ts')).openDawn(),
  openFonts: async () => (await import('./fonts.ts')).fontHost,
};
