import type { Pixels } from '../image/pixels.ts';
import type { FontHost } from './fonts.ts';
import type { ThreadHost } from './threads.ts';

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
  readonly threads: ThreadHost;
  /** Memory that need not be zeroed, for a caller who writes all of it before anyone else sees it. */
  allocate(bytes: number): ArrayBuffer;
  /** As `target.set(source, offset)`, for memory that no other thread is writing to. */
  copy(source: Uint8Array, target: Uint8Array, offset: number): void;

  /** Text in the encoding that its byte order mark or XML declaration gives, or else UTF-8. Rejects one that browsers refuse. */
  decodeText(bytes: Uint8Array): Promise<string>;
  /** Skips white space. Other characters outside the alphabet give damaged bytes, not an error. */
  decodeBase64(text: string): Uint8Array;
  /** Undefined if the content is longer than `maxBytes`. Rejects if the data is damaged. */
  gunzip(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array | undefined>;
  /**
   * The first frame of an image, turned upright. Rejects if it is damaged.
   * @throws TilewrightError whose message, put after the image's name, says why a sound one cannot be read.
   */
  decodeImage(bytes: Uint8Array, format: ImageFormat): Promise<Pixels>;
  /**
   * The file that a relative or `file:` URL names, or undefined if it is longer than `maxBytes`.
   * @throws TilewrightError whose message, put after the URL, says why it was not read.
   */
  readResource(url: string, access: ResourceAccess): Promise<Uint8Array | undefined>;
}

export type ImageFormat = 'png' | 'jpeg' | 'gif' | 'webp';

/** Which files a document may read. */
export interface ResourceAccess {
  /** Where relative URLs resolve. */
  readonly baseDir: string;
  /** No file outside this folder is read, even through a symbolic link within it. */
  readonly resourceRoot: string;
  readonly maxBytes: number;
}
