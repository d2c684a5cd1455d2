/** SVG in, scenes out. This entry runs in Node and in browsers, and knows nothing of back ends. */
import { TilewrightError } from '../host/errors.ts';
import { Budget } from './budget.ts';
import { SvgDocument } from './document.ts';
import type { SvgOptions } from './options.ts';
import { readDrawing } from './read.ts';

export type { SizedScene, SvgDocument } from './document.ts';
export { SvgError } from './errors.ts';
export { DEFAULT_LIMITS, type SvgLimits } from './limits.ts';
export type { SceneOptions, SvgOptions } from './options.ts';

/**
 * Reads the text of an SVG file, or the bytes of an .svg or .svgz file.
 *
 * ```ts
 * const logo = await parseSvg(source, { fileName: 'logo.svg' });
 * const { scene, width, height } = logo.toScene({ width: 512 });
 * const pixels = await renderer.render(scene, { width, height });
 * ```
 *
 * @throws SvgError if it is not well-formed SVG, or LimitError if it asks for too much.
 */
export async function parseSvg(source: string | Uint8Array, options: SvgOptions = {}): Promise<SvgDocument> {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    throw new TilewrightError('the source must be a string or a Uint8Array');
  }
  const { fileName = 'input.svg', dpi = 96 } = options;
  if (!(dpi > 0 && Number.isFinite(dpi))) throw new TilewrightError(`dpi must be a positive number, not ${dpi}`);
  const budget = new Budget(options, fileName);
  return new SvgDocument(await readDrawing(source, fileName, options, budget), fileName, budget);
}
