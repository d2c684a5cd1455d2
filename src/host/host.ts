import type { FontHost } from './fonts.ts';

/**
 * What differs between Node and a browser. `import { host } from '#host'` gives the one for this platform, chosen by
 * the `imports` conditions of package.json. A member loads what it needs when it is first called.
 */
export interface Host {
  /**
   * The platform's best WebGPU adapter. A software driver is given only if it is allowed and there is no hardware.
   * @throws BackendError, saying why there is none.
   */
  requestAdapter(options: { allowSoftware: boolean }): Promise<GPUAdapter>;
  /** Where the platform keeps fonts. */
  openFonts(): Promise<FontHost>;
}
