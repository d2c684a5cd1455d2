import { type BackendOptions, isWebGpu, openBackend } from '../backend/select.ts';
import type { Backend } from '../backend/backend.ts';
import { DeviceLostError, TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { Renderer, type RenderOptions } from '../render/renderer.ts';
import type { Scene } from '../scene/scene.ts';

export type AnyCanvas = HTMLCanvasElement | OffscreenCanvas;

/** A device that is lost sooner than this after it replaced another is not replaced in turn. */
const RECOVERY_MILLISECONDS = 2000;

/** A back end, its renderer, and on WebGPU the hidden canvas that it draws into. */
interface Engine {
  readonly backend: Backend;
  readonly renderer: Renderer;
  readonly stage: GPUCanvasContext | undefined;
}

async function openEngine(options: BackendOptions): Promise<Engine> {
  const backend = await openBackend(options);
  const renderer = await Renderer.create({ backend });
  if (!isWebGpu(backend)) return { backend, renderer, stage: undefined };
  const stage = new OffscreenCanvas(1, 1).getContext('webgpu') as unknown as GPUCanvasContext;
  stage.configure({
    device: backend.device,
    format: navigator.gpu.getPreferredCanvasFormat(),
    alphaMode: 'premultiplied',
  });
  return { backend, renderer, stage };
}

function closeEngine({ backend, renderer }: Engine): void {
  renderer.dispose();
  backend.dispose();
}

const isLost = ({ backend }: Engine): boolean => isWebGpu(backend) && Boolean(backend.lost);

/**
 * Puts whole frames on a canvas. The canvas itself only ever has a 2D context, and each finished frame is copied to it
 * in one step. So it keeps its last frame while buffers grow or a device is replaced, and it can change back end,
 * which a canvas with a WebGPU context cannot.
 */
export class Presenter {
  readonly #screen: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
  readonly #onLoss: () => void;
  #options: BackendOptions;
  #engine!: Engine;
  #disposed = false;
  #recoveredAt = -Infinity;

  private constructor(canvas: AnyCanvas, options: BackendOptions, onLoss: () => void) {
    const screen = (canvas as HTMLCanvasElement).getContext('2d');
    if (!screen)
      throw new TilewrightError('This canvas has a WebGL or WebGPU context already; give Tilewright a new one');
    this.#screen = screen;
    this.#options = options;
    this.#onLoss = onLoss;
    canvas.addEventListener('contextrestored', onLoss);
  }

  /** `onLoss` is called when the frame on the canvas may be gone, and should be drawn again. */
  static async create(canvas: AnyCanvas, options: BackendOptions, onLoss: () => void): Promise<Presenter> {
    const presenter = new Presenter(canvas, options, onLoss);
    presenter.#adopt(await openEngine(options));
    return presenter;
  }

  get renderer(): Renderer {
    return this.#engine.renderer;
  }

  get backend(): Backend {
    return this.#engine.backend;
  }

  /** Moves to another back end. If that cannot be opened, the present one stays. */
  async switchTo(options: BackendOptions): Promise<void> {
    this.#adopt(await openEngine(options));
    this.#options = options;
  }

  /** Draws a frame and gives the canvas its size, unless the frame's signal has been aborted by then. */
  async present(scene: Scene, frame: RenderOptions): Promise<void> {
    if (isLost(this.#engine)) await this.#recover();
    const engine = this.#engine;
    try {
      const picture = await draw(engine, scene, frame);
      if (isLost(engine)) throw new DeviceLostError('The GPU device was lost during a frame');
      if (!frame.signal?.aborted) this.show(picture);
    } catch (error) {
      if (this.#disposed || frame.signal?.aborted) return;
      if (engine === this.#engine && !isLost(engine)) throw error;
      await this.present(scene, frame);
    }
  }

  /** Replaces what is on the canvas. */
  show(picture: ImageData | AnyCanvas): void {
    const screen = this.#screen;
    if (screen.canvas.width !== picture.width) screen.canvas.width = picture.width;
    if (screen.canvas.height !== picture.height) screen.canvas.height = picture.height;
    screen.globalCompositeOperation = 'copy';
    if ('data' in picture) screen.putImageData(picture, 0, 0);
    else screen.drawImage(picture, 0, 0);
  }

  dispose(): void {
    this.#disposed = true;
    this.#screen.canvas.removeEventListener('contextrestored', this.#onLoss);
    closeEngine(this.#engine);
  }

  /** A lost device is replaced by one of our own. If there is none, or that is lost at once too, the CPU takes over. */
  async #recover(): Promise<void> {
    const options = { ...this.#options, device: undefined };
    const retry = performance.now() - this.#recoveredAt > RECOVERY_MILLISECONDS;
    const engine = retry ? await openEngine(options).catch(() => undefined) : undefined;
    this.#adopt(engine ?? (await openEngine({ ...options, backend: 'cpu' })));
    this.#recoveredAt = performance.now();
  }

  #adopt(engine: Engine): void {
    if (this.#disposed) return closeEngine(engine);
    const previous: Engine | undefined = this.#engine;
    this.#engine = engine;
    if (previous) closeEngine(previous);
    if (isWebGpu(engine.backend)) void engine.backend.device.lost.then(() => engine === this.#engine && this.#onLoss());
  }
}

async function draw(engine: Engine, scene: Scene, frame: RenderOptions): Promise<ImageData | AnyCanvas> {
  const { backend, renderer, stage } = engine;
  // A canvas may be larger than any texture. WebGPU would then draw nothing, and not say so.
  const fits = isWebGpu(backend) && Math.max(frame.width, frame.height) <= backend.device.limits.maxTextureDimension2D;
  if (!stage || !fits) return toImageData(await renderer.render(scene, frame));
  const texture = (): GPUTexture => {
    if (stage.canvas.width !== frame.width) stage.canvas.width = frame.width;
    if (stage.canvas.height !== frame.height) stage.canvas.height = frame.height;
    return stage.getCurrentTexture();
  };
  await renderer.renderToTexture(scene, texture, frame);
  return stage.canvas;
}

export function toImageData({ width, height, data }: Pixels): ImageData {
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer, data.byteOffset, data.length), width, height);
}
