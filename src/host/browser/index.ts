import type { Host } from '../host.ts';
import { requestAdapter } from './gpu.ts';

/** The host in a browser's window or worker. */
export const host: Host = {
  requestAdapter,
  openFonts: async () => (await import('./fonts.ts')).fontHost,
};
