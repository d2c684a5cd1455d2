import type { BackendName } from '../backend/select.ts';
import type { Color } from '../image/color.ts';
import { parseSvg } from '../svg/index.ts';
import type { SceneOptions, SvgOptions } from '../svg/options.ts';
import { concatenate, type PngOptions, streamScene } from './png.ts';
import { sharedRenderer } from './shared-renderer.ts';

/** How an SVG file is read, how large it is drawn, and how the PNG is written. */
export interface SvgToPngOptions extends SvgOptions, SceneOptions, PngOptions {
  /** A CSS colour to draw on. Default: transparent. */
  readonly background?: string | Color;
  /** The default, `auto`, takes a hardware GPU once the process's work repays starting it. */
  readonly backend?: BackendName;
}

/**
 * Draws an SVG file, given as text or as the bytes of a .svg or .svgz, and returns the bytes of a PNG file. All calls
 * share one renderer, which does not keep the process alive.
 *
 * @example
 * await writeFile('logo.png', await svgToPng(await readFile('logo.svg'), { width: 512 }));
 */
export function svgToPng(source: string | Uint8Array, options: SvgToPngOptions = {}): Promise<Uint8Array> {
  return concatenate(svgToPngStream(source, options));
}

/**
 * `svgToPng`, giving the file piece by piece as it is drawn, so that neither the image nor the PNG is ever held whole.
 *
 * @example
 * await pipeline(svgToPngStream(source, { width: 20_000 }), createWriteStream('poster.png'));
 */
export async function* svgToPngStream(
  source: string | Uint8Array,
  options: SvgToPngOptions = {},
): AsyncGenerator<Uint8Array> {
  const { background, signal, limits, backend } = options;
  const { scene, width, height } = (await parseSvg(source, options)).toScene(options);
  yield* streamScene(await sharedRenderer(backend), scene, { width, height, background, signal, limits }, options);
}
