import type { BackendOptions } from '../backend/select.ts';
import { Renderer } from '../render/renderer.ts';
import type { Fonts } from '../text/index.ts';
import { browserTypesetter } from './context/browser-text.ts';
import { Context2D } from './context/context.ts';
import { registerImageSource } from './context/image-source.ts';
import { recordNativePaths } from './context/native-path.ts';
import { outlineTypesetter } from './context/outline-text.ts';
import { Surface } from './context/surface.ts';
import { type AnyCanvas, Presenter, toImageData } from './presenter.ts';

export interface ContextOptions extends BackendOptions {
  /** Fonts to set text in as outlines, the same on every machine. By default the browser sets it, in the page's fonts. */
  readonly fonts?: Fonts;
  /** Told of a frame that could not be drawn. Default: `reportError`. */
  readonly onError?: (error: unknown) => void;
}

/** A context on a canvas of the browser. */
export type BrowserContext<Canvas> = Context2D<Canvas> & {
  /** Resolves once all that has been drawn is on the canvas. It gets there without this, in the next frame. */
  flush(): Promise<void>;
  /** Frees the back end. The canvas keeps its picture, and later drawing does not show. */
  dispose(): void;
};

/** Synchronous reads of all contexts share one renderer. */
let reader: Promise<Renderer> | undefined;

const contexts = new WeakMap<AnyCanvas, Promise<unknown>>();

/**
 * Gives a canvas a Canvas 2D context that Tilewright draws. From then on `canvas.getContext('2d')` returns it too, so
 * libraries that ask the canvas for its context use it unchanged. A second call gives the same context.
 * The global `Path2D` becomes a subclass that records its paths, since the browser's own cannot be read.
 *
 * ```ts
 * const context = await createContext(document.querySelector('canvas')!);
 * context.fillRect(10, 10, 80, 80);
 * ```
 */
export function createContext<Canvas extends AnyCanvas>(
  canvas: Canvas,
  options: ContextOptions = {},
): Promise<BrowserContext<Canvas>> {
  recordNativePaths();
  if (!contexts.has(canvas)) {
    const opening = openContext(canvas, options);
    contexts.set(canvas, opening);
    opening.catch(() => contexts.delete(canvas));
  }
  return contexts.get(canvas) as Promise<BrowserContext<Canvas>>;
}

async function openContext<Canvas extends AnyCanvas>(
  canvas: Canvas,
  options: ContextOptions,
): Promise<BrowserContext<Canvas>> {
  const renderer = await (reader ??= Renderer.create({ backend: 'cpu' }));
  await renderer.prepareSync();
  let stale = false;
  let disposed = false;
  let shown = Promise.resolve();
  /** Aborted when the frames under way are out of date: a resize has cleared the canvas, or a newer picture is on it. */
  let underWay = new AbortController();

  const presenter = await Presenter.create(canvas, options, invalidate);
  const surface = new Surface(canvas, renderer, invalidate);
  const context = new Context2D(
    canvas,
    surface,
    options.fonts ? outlineTypesetter(options.fonts) : browserTypesetter(),
  );

  function invalidate(): void {
    if (stale) return;
    stale = true;
    requestAnimationFrame(() => void flush().catch(options.onError ?? reportError));
  }

  function flush(): Promise<void> {
    const drawFrame = async (): Promise<void> => {
      if (!stale || disposed) return;
      stale = false;
      const { width, height } = canvas;
      if (width * height > 0) await presenter.present(surface.snapshot(), { width, height, signal: underWay.signal });
    };
    return (shown = shown.then(drawFrame, drawFrame));
  }

  function dropFramesUnderWay(): void {
    underWay.abort();
    underWay = new AbortController();
  }

  takeOver(canvas, context, {
    afterResize() {
      dropFramesUnderWay();
      context.reset();
    },
    afterTransfer: () => surface.replace(),
    beforeRead() {
      dropFramesUnderWay();
      if (canvas.width * canvas.height > 0) presenter.show(toImageData(surface.pixels()));
    },
  });
  registerImageSource(canvas, () => surface.pixels());
  return Object.assign(context, {
    flush,
    dispose() {
      disposed = true;
      presenter.dispose();
    },
  });
}

interface Hooks {
  afterResize(): void;
  beforeRead(): void;
  /** The picture has gone into an `ImageBitmap`, which leaves the canvas blank. */
  afterTransfer(): void;
}

/** Shadows, on this one canvas, the members through which drawing code gets its context, resets it and reads it. */
function takeOver(canvas: AnyCanvas, context: object, hooks: Hooks): void {
  const native = Object.getPrototypeOf(canvas) as object;
  const shadow = (name: string, descriptor: PropertyDescriptor): unknown =>
    Object.defineProperty(canvas, name, { configurable: true, ...descriptor });

  shadow('getContext', { value: (kind: string) => (kind === '2d' ? context : null) });
  for (const side of ['width', 'height']) {
    shadow(side, {
      get: (): unknown => Reflect.get(native, side, canvas),
      set(pixels: unknown) {
        Reflect.set(native, side, pixels, canvas);
        hooks.afterResize();
      },
    });
  }
  for (const name of ['toDataURL', 'toBlob', 'convertToBlob', 'transferToImageBitmap']) {
    const read = Reflect.get(native, name) as ((...args: unknown[]) => unknown) | undefined;
    if (!read) continue;
    shadow(name, {
      value(...args: unknown[]) {
        hooks.beforeRead();
        const result = read.apply(canvas, args);
        if (name === 'transferToImageBitmap') hooks.afterTransfer();
        return result;
      },
    });
  }
}
