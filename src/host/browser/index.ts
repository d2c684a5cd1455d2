import type { Host } from '../host.ts';
import { openGpu } from './gpu.ts';

/** The host in a browser's window or worker. */
export const host: Host = {
  openGpu,
  openFonts: async () => (await import('./fonts.ts')).fontHost,
};
