import { LimitError } from '../host/errors.ts';
import { DEFAULT_RENDER_LIMITS, type RenderLimits } from '../render/limits.ts';

/** The most that a file may ask for. Going past one throws a `LimitError` that names it. */
export interface SvgLimits extends RenderLimits {
  /** Bytes of the source after gzip, and of all that it links to, together. */
  readonly inputBytes: number;
  /** Characters that DTD entities, or the `var()` of one value, may add. */
  readonly entityGrowth: number;
  /** Depth of elements, counted through references too. */
  readonly nesting: number;
  /** Elements in the source, and again after `use`, markers, patterns, masks and clips are expanded. */
  readonly elements: number;
  /** Dashes of all strokes together. */
  readonly dashes: number;
  /** Pixels of all raster images together. */
  readonly imagePixels: number;
  /** Pixels of the output. */
  readonly outputPixels: number;
  /** Steps of work: path coordinates and glyphs drawn after expansion, and selectors tried. */
  readonly work: number;
}

/** The limits that are applied while a file is read. The rest are the renderer's to apply. */
export type ReadLimit = Exclude<keyof SvgLimits, keyof RenderLimits>;

export const DEFAULT_LIMITS: SvgLimits = {
  inputBytes: 128 * 2 ** 20,
  entityGrowth: 8 * 2 ** 20,
  nesting: 1024,
  elements: 1_000_000,
  dashes: 2_000_000,
  imagePixels: 2 ** 26,
  outputPixels: 2 ** 30,
  work: 100_000_000,
  ...DEFAULT_RENDER_LIMITS,
};

const WHAT_IS_COUNTED: Record<ReadLimit, string> = {
  inputBytes: 'bytes of input',
  entityGrowth: 'characters from entities or variables',
  nesting: 'levels of nesting',
  elements: 'elements',
  dashes: 'dashes',
  imagePixels: 'pixels of images',
  outputPixels: 'pixels of output',
  work: 'steps of work',
};

/** The error for going past `limit`. `place` is a file name, with a line and column if there are any. */
export function limitError(limit: ReadLimit, limits: SvgLimits, place: string): LimitError {
  const most = `${limits[limit]} ${WHAT_IS_COUNTED[limit]}`;
  return new LimitError(limit, `${place}: needs more than ${most}; raise limits.${limit} to allow it`);
}
