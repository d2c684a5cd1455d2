import type { BackendName, BackendOptions } from '../../backend/select.ts';
import { type Box, transformBox } from '../../geometry/box.ts';
import { multiply, scaling, type Transform, transformPoint } from '../../geometry/transform.ts';
import type { Renderer, RenderOptions } from '../../render/renderer.ts';
import { Scene } from '../../scene/scene.ts';
import type { Hit } from '../picking/hits.ts';
import { Picker } from '../picking/picker.ts';
import { type AnyCanvas, Presenter } from '../presenter.ts';
import { revisionOf } from '../revision.ts';
import { Camera } from './camera.ts';
import { type ViewInput, watchCanvas, type WatchOptions } from './input.ts';

export interface ViewOptions extends BackendOptions, WatchOptions, Pick<RenderOptions, 'background' | 'antialias'> {
  /** Default: an empty one. */
  readonly scene?: Scene;
  /** Called when a frame has reached the canvas, with the time that it took. */
  readonly onFrame?: (frame: { readonly milliseconds: number }) => void;
  /** Told of a frame that could not be drawn; the last good one stays. Default: `reportError`. */
  readonly onError?: (error: unknown) => void;
}

/**
 * Shows a scene on a canvas, and draws it again whenever it, the camera or the size of the canvas has changed.
 *
 * ```ts
 * const view = await View.create(document.querySelector('canvas')!, { interactive: true });
 * view.scene.fillCircle(100, 100, 80, 'tomato');
 * ```
 */
export class View {
  /** What is shown. Change it, or assign another. */
  scene: Scene;
  background: ViewOptions['background'];
  antialias: ViewOptions['antialias'];
  readonly camera: Camera = new Camera(this);

  readonly #options: ViewOptions;
  #presenter!: Presenter;
  #picker: Promise<Picker> | undefined;
  #cssSize: readonly [width: number, height: number];
  #pixelSize: readonly [width: number, height: number];
  /** All that decided the last frame. */
  #shown: readonly unknown[] = [];
  #frames = Promise.resolve();
  #disposed = false;
  #stopWatching: (() => void) | undefined;

  private constructor(canvas: AnyCanvas, options: ViewOptions) {
    this.scene = options.scene ?? new Scene();
    this.background = options.background;
    this.antialias = options.antialias;
    this.#options = options;
    this.#cssSize = this.#pixelSize = [canvas.width, canvas.height];
  }

  /** A view on an OffscreenCanvas learns of sizes and gestures through `handle`. */
  static async create(canvas: AnyCanvas, options: ViewOptions = {}): Promise<View> {
    const view = new View(canvas, options);
    view.#presenter = await Presenter.create(canvas, options, () => view.invalidate());
    if ('style' in canvas) view.#stopWatching = watchCanvas(canvas, (input) => view.handle(input), options);
    view.#awaitNextFrame();
    return view;
  }

  /** In CSS pixels. */
  get width(): number {
    return this.#cssSize[0];
  }

  get height(): number {
    return this.#cssSize[1];
  }

  /** The renderer in use. A lost device or `setBackend` replaces it. */
  get renderer(): Renderer {
    return this.#presenter.renderer;
  }

  /** The options that the next frame is rendered with, in device pixels. */
  get frame(): RenderOptions & { readonly camera: Transform } {
    const [width, height] = this.#pixelSize;
    const { background, antialias } = this;
    return { width, height, camera: multiply(this.#toDevice(), this.camera.transform), background, antialias };
  }

  /** Takes a message of `watchCanvas`. */
  handle(input: ViewInput): void {
    if (input.type === 'pan') this.camera.panBy(input.dx, input.dy);
    else if (input.type === 'zoom') this.camera.zoomAt(input.factor, input.x, input.y);
    else {
      const { width, height, pixelRatio, devicePixels } = input;
      this.#cssSize = [width, height];
      this.#pixelSize = devicePixels ?? [Math.round(width * pixelRatio), Math.round(height * pixelRatio)];
    }
  }

  /** Has the next frame drawn even if nothing seems to have changed. */
  invalidate(): void {
    this.#shown = [];
  }

  /** Draws now if anything has changed, and resolves once the canvas is up to date. */
  flush(): Promise<void> {
    const draw = (): Promise<void> => this.#drawIfChanged();
    return (this.#frames = this.#frames.then(draw, draw));
  }

  /** Moves to another back end, keeping the picture meanwhile. If that cannot be opened, the present one stays. */
  async setBackend(backend: BackendName): Promise<void> {
    await this.#presenter.switchTo({
      ...this.#options,
      backend,
      device: backend === 'cpu' ? undefined : this.#options.device,
    });
    this.invalidate();
  }

  /** Draws what the view shows, stretched over a texture of its device, which is the `device` option if one was given. */
  renderToTexture(texture: GPUTexture): Promise<void> {
    const { width, height } = texture;
    const camera = multiply(scaling(width / this.width, height / this.height), this.camera.transform);
    return this.renderer.renderToTexture(this.scene, texture, { ...this.frame, width, height, camera });
  }

  /** The topmost draw at a point of the canvas, in CSS pixels, such as an event's `offsetX` and `offsetY`. */
  async pick(x: number, y: number): Promise<Hit | undefined> {
    return (await this.#openPicker()).pick(this.scene, ...transformPoint(this.#toDevice(), x, y), this.frame);
  }

  /** All draws that reach into a box of the canvas, in CSS pixels, topmost first. */
  async pickAll(box: Box): Promise<Hit[]> {
    return (await this.#openPicker()).pickAll(this.scene, transformBox(this.#toDevice(), box), this.frame);
  }

  /** Stops drawing and listening, and frees the back end. The canvas keeps its picture. */
  dispose(): void {
    this.#disposed = true;
    this.#stopWatching?.();
    this.#presenter.dispose();
    void this.#picker?.then((picker) => picker.dispose());
  }

  #toDevice(): Transform {
    return scaling(this.#pixelSize[0] / this.width || 1, this.#pixelSize[1] / this.height || 1);
  }

  /** Picking bins on the CPU, so that it neither waits for frames nor is lost with a device. */
  #openPicker(): Promise<Picker> {
    return (this.#picker ??= Picker.create({ backend: 'cpu' }));
  }

  /** A scene is plain data and tells no one of a change, so the view looks once a frame, which costs microseconds. */
  #awaitNextFrame(): void {
    requestAnimationFrame(() => {
      if (this.#disposed) return;
      void this.flush()
        .catch(this.#options.onError ?? reportError)
        .finally(() => this.#awaitNextFrame());
    });
  }

  async #drawIfChanged(): Promise<void> {
    const { scene, camera, background, antialias } = this;
    const wanted = [
      scene,
      revisionOf(scene),
      camera.transform,
      background,
      antialias,
      ...this.#cssSize,
      ...this.#pixelSize,
    ];
    if (this.#disposed || this.#pixelSize.includes(0) || wanted.every((value, i) => value === this.#shown[i])) return;
    this.#shown = wanted;
    const start = performance.now();
    await this.#presenter.present(scene, this.frame);
    this.#options.onFrame?.({ milliseconds: performance.now() - start });
  }
}
