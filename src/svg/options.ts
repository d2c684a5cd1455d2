import type { WarningHandler } from '../host/errors.ts';
import type { FontOptions } from '../text/index.ts';
import type { SvgLimits } from './limits.ts';

/** How a file is read. */
export interface SvgOptions {
  /** The name that warnings and errors give the source. */
  readonly fileName?: string;
  /** Where relative links resolve. Without it no file is read. */
  readonly baseDir?: string;
  /** No file outside this folder is read. Default: `baseDir`. */
  readonly resourceRoot?: string;
  readonly fonts?: FontOptions;
  /** Pixels in an inch, for `in`, `mm`, `pt` and the like. Default 96. */
  readonly dpi?: number;
  /** CSS that is applied after the file's own style sheets. */
  readonly styleSheet?: string;
  /** The reader's languages, for `systemLanguage`. Default `['en']`. */
  readonly languages?: readonly string[];
  /** The size that the picture will be shown at. In a file with only a `viewBox`, `vw` and media queries refer to it. */
  readonly width?: number;
  readonly height?: number;
  readonly limits?: Partial<SvgLimits>;
  readonly signal?: AbortSignal;
  /** Told of everything that was skipped or replaced. */
  readonly onWarning?: WarningHandler;
}

/** What is drawn, and how large. With neither width nor height, the size is the file's own. */
export interface SceneOptions {
  /** In pixels. One of width and height keeps the aspect ratio. */
  readonly width?: number;
  readonly height?: number;
  /** With both: `contain` (default) keeps the aspect ratio, and `fill` scales x and y separately. */
  readonly fit?: 'contain' | 'fill';
  /** Multiplies the size. Default 1. */
  readonly zoom?: number;
  /** Draws only this element, cropped to what it paints. */
  readonly id?: string;
}

/** The options of a file, or of one that it links to. */
export interface ReadOptions extends SvgOptions {
  readonly isLinked?: boolean;
}
