/** The family that stands for each generic name of CSS. */
export interface GenericFamilies {
  /** For text that names no family, or none that is found. Default: the same as `serif`. */
  readonly default?: string;
  readonly serif?: string;
  readonly sansSerif?: string;
  readonly monospace?: string;
  readonly cursive?: string;
  readonly fantasy?: string;
}

/** A path (a URL in a browser), or the bytes of a font file. */
export type FontSource = string | URL | Uint8Array | ArrayBuffer;

/** Where fonts come from. They may be TrueType, OpenType, collections of those, WOFF or WOFF2. */
export interface FontOptions {
  /** Folders to search, with all below them. */
  readonly dirs?: readonly string[];
  /** Paths (URLs in a browser), or the bytes of font files. */
  readonly files?: readonly FontSource[];
  /** Whether the machine's fonts are used for what `dirs` and `files` lack. Default true. */
  readonly system?: boolean;
  /** The font size of SVG text that sets none, in px. Default 16. */
  readonly size?: number;
  readonly families?: GenericFamilies;
}

export const DEFAULT_FONT_SIZE = 16;
