import type { BackendName } from '../backend/select.ts';
import { Context2D } from '../canvas/context/context.ts';
import { registerImageSource } from '../canvas/context/image-source.ts';
import { outlineTypesetter } from '../canvas/context/outline-text.ts';
import { Surface } from '../canvas/context/surface.ts';
import type { Typesetter } from '../canvas/context/typesetter.ts';
import { TilewrightError, type WarningHandler } from '../host/errors.ts';
import type { Renderer } from '../render/renderer.ts';
import { Scene } from '../scene/scene.ts';
import type { FontOptions, Fonts } from '../text/index.ts';
import { concatenate, encodePngSync, streamScene } from './png.ts';
import { sharedRenderer } from './shared-renderer.ts';

export interface CanvasOptions {
  /** Where `toPng` draws. Synchronous reads always use the CPU. Default `auto`. */
  readonly backend?: BackendName;
  /** Default: the machine's fonts. */
  readonly fonts?: FontOptions | Fonts;
  /** Told of missing fonts and glyphs. */
  readonly onWarning?: WarningHandler;
}

/**
 * Makes a canvas with a Canvas 2D context.
 *
 * ```ts
 * const canvas = await createCanvas(200, 100);
 * canvas.getContext('2d').fillRect(10, 10, 80, 80);
 * await writeFile('square.png', await canvas.toPng());
 * ```
 */
export async function createCanvas(width: number, height: number, options: CanvasOptions = {}): Promise<Canvas> {
  const size = { width: toSide('width', width), height: toSide('height', height) };
  const [renderer, fonts] = await Promise.all([openRenderer(), openFonts(options)]);
  return new Canvas(size, renderer, outlineTypesetter(fonts), options.backend);
}

async function openRenderer(): Promise<Renderer> {
  const renderer = await sharedRenderer('cpu');
  await renderer.prepareSync();
  return renderer;
}

async function openFonts({ fonts, onWarning }: CanvasOptions): Promise<Fonts> {
  const { Fonts } = await import('../text/index.ts');
  return fonts instanceof Fonts ? fonts : Fonts.load({ ...fonts, onWarning });
}

function toSide(name: string, pixels: number): number {
  if (!(pixels >= 0 && pixels < 2 ** 31))
    throw new TilewrightError(`${pixels} is not a ${name} for a canvas; give it in pixels, from 0`);
  return Math.trunc(pixels);
}

/** A canvas in Node. As in a browser, assigning its width or height clears it and resets its context. */
export class Canvas {
  readonly #size: { width: number; height: number };
  readonly #surface: Surface;
  readonly #context: Context2D<Canvas>;
  readonly #backend: BackendName | undefined;

  /** @internal */
  constructor(
    size: { width: number; height: number },
    renderer: Renderer,
    typesetter: Typesetter,
    backend?: BackendName,
  ) {
    this.#size = size;
    this.#surface = new Surface(size, renderer);
    this.#context = new Context2D(this, this.#surface, typesetter);
    this.#backend = backend;
    registerImageSource(this, () => this.#surface.pixels());
  }

  get width(): number {
    return this.#size.width;
  }

  set width(pixels: number) {
    this.#size.width = toSide('width', pixels);
    this.#context.reset();
  }

  get height(): number {
    return this.#size.height;
  }

  set height(pixels: number) {
    this.#size.height = toSide('height', pixels);
    this.#context.reset();
  }

  getContext(kind: '2d'): Context2D<Canvas>;
  getContext(kind: string): Context2D<Canvas> | null;
  getContext(kind: string): Context2D<Canvas> | null {
    return kind === '2d' ? this.#context : null;
  }

  /** The picture as it is now, to render or to place in another scene. Later drawing does not change it. */
  toScene(): Scene {
    // On a layer of its own, what the canvas cleared or blended does not reach what the scene is put over.
    const scene = new Scene();
    scene.pushLayer();
    scene.place(this.#surface.snapshot());
    scene.pop();
    return scene;
  }

  /** The picture as it is now, as a PNG file. */
  async toPng(): Promise<Uint8Array> {
    const size = { ...this.#size };
    const scene = this.#surface.snapshot();
    return concatenate(streamScene(await sharedRenderer(this.#backend), scene, size));
  }

  /** Like `toPng`, but synchronous and on the CPU, for code that was written for node-canvas. */
  toBuffer(type: 'image/png' = 'image/png'): Buffer {
    if (type !== 'image/png') throw new TilewrightError(`A canvas writes only image/png, not ${String(type)}`);
    return Buffer.from(encodePngSync(this.#surface.pixels()));
  }

  /** The picture as a PNG in a `data:` URL. */
  toDataURL(): string {
    return `data:image/png;base64,${this.toBuffer().toString('base64')}`;
  }
}
