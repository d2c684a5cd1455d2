import type { FontHost } from './fonts.ts';

/**
 * What differs between Node and a browser. `import { host } from '#host'` gives the one for this platform, chosen by
 * the `imports` conditions of package.json. A member loads what it needs when it is first called.
 */
export interface Host {
  /**
   * The platform's WebGPU, which stays usable for as long as the caller holds it.
   * @throws BackendError where there is none.
   */
  openGpu(): Promise<GPU>;
  /** Where the platform keeps fonts. */
  openFonts(): Promise<FontHost>;
}
