import type { Backend, PassTiming } from '../backend/backend.ts';
import { BackendSelector, isWebGpu } from '../backend/select.ts';
import type * as Filters from '../filters/index.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { BackendError, DeviceLostError, LimitError, TilewrightError } from '../host/errors.ts';
import { BUFFER_NAMES } from '../raster/capacities.ts';
import type { PixelFormat } from '../raster/fine.ts';
import type { Scene } from '../scene/scene.ts';
import { bandsOf } from './bands.ts';
import type { FrameReport, MeasureOptions, PixelOptions, RendererOptions, RenderOptions } from './options.ts';
import { Request } from './request.ts';
import { largestBuffer } from './resident.ts';
import { Session } from './session.ts';
import { type Conversion, drawConverted, drawHeld, drawPixels, type RenderedPixels } from './sinks.ts';
import { type BufferUse, checkWork, drawArea, type Drawing, type Sink, type Steps } from './windows.ts';

export type { FrameReport, MeasureOptions, PixelOptions, RendererOptions, RenderOptions } from './options.ts';

const DEFAULT_BUDGET = { cpu: 384 * 2 ** 20, gpu: 2 ** 30 };
/** The part of the budget that a first frame may give to buffers whose need it can only guess. */
const FIRST_SHARE = 0.6;
/** What the passes keep for each draw, which no smaller window reduces. */
const DRAW_BYTES = 96;

let filters: typeof Filters | undefined;
const loadFilters = async (): Promise<typeof Filters> => (filters ??= await import('../filters/index.ts'));

/**
 * Draws scenes, on a GPU or on the CPU. Calls may overlap: each draws its scene as it was at the call.
 *
 * ```ts
 * const renderer = await Renderer.create();
 * const { data } = await renderer.render(scene, { width: 512, height: 512, background: 'white' });
 * renderer.dispose();
 * ```
 */
export class Renderer {
  readonly #options: RendererOptions;
  /** Undefined where the caller gave the back end. */
  readonly #selector: BackendSelector | undefined;
  #session: Session;
  /** Synchronous renders have buffers of their own, since they may come in the middle of an awaited one. */
  #syncSession: Session | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #disposed = false;

  private constructor(options: RendererOptions, backend: Backend, selector?: BackendSelector) {
    this.#options = options;
    this.#selector = selector;
    this.#session = new Session(backend);
  }

  /** Opens the back end. With `auto` that is the CPU's, so that it is quick. */
  static async create(options: RendererOptions = {}): Promise<Renderer> {
    const { backend, device, threads } = options;
    if (typeof backend === 'object') return new Renderer(options, backend);
    const selector = new BackendSelector({ backend, device, threads });
    return new Renderer(options, await selector.select(), selector);
  }

  /** The back end of the latest render. */
  get backend(): Backend {
    return this.#session.backend;
  }

  /** Draws a scene to pixels with straight alpha. For a picture of over 2³⁰ pixels, use `renderBands`. */
  async render(scene: Scene, options: PixelOptions): Promise<RenderedPixels> {
    const request = this.#request(scene, options);
    const draw = (drawing: Drawing): Steps<RenderedPixels> => drawPixels(drawing, request.area, options.into);
    return this.#read(request, draw).finally(() => request.close());
  }

  /** Draws a scene in bands of the full width, from the top, so that no more than one need be in memory. */
  renderBands(scene: Scene, options: PixelOptions): AsyncGenerator<RenderedPixels> {
    return this.#readBands(scene, options, (drawing, band) => drawPixels(drawing, band, options.into));
  }

  /** @internal As `renderBands`, but each band that fits in memory is converted before it leaves the back end. */
  convertBands<Result>(
    scene: Scene,
    options: RenderOptions,
    conversion: Conversion<Result>,
  ): AsyncGenerator<Result | RenderedPixels> {
    return this.#readBands(scene, options, (drawing, band) => drawConverted(drawing, band, conversion));
  }

  /** Loads all that `renderSync` could need. */
  async prepareSync(): Promise<void> {
    const backend = (await this.#selector?.cpu()) ?? this.backend;
    if (backend.kind !== 'cpu') throw new BackendError('Only the CPU back end can render synchronously');
    await loadFilters();
    this.#syncSession ??= new Session(backend);
  }

  /** As `render`, on the CPU and before it returns. `prepareSync` must have finished. */
  renderSync(scene: Scene, options: PixelOptions): RenderedPixels {
    const session = this.#syncSession;
    if (!session) throw new TilewrightError('renderSync needs `await renderer.prepareSync()` first');
    const request = this.#request(scene, options);
    try {
      return session.runSync(
        drawPixels(this.#drawing(session, request, 'straight8'), request.area, options.into),
        request,
      );
    } finally {
      request.close();
    }
  }

  /**
   * Draws a scene into a texture of the renderer's device, with premultiplied alpha. The texture is not touched until
   * the frame is whole, and a function that gives one, such as a canvas's current texture, is not called before then.
   */
  async renderToTexture(scene: Scene, texture: GPUTexture | (() => GPUTexture), options: RenderOptions): Promise<void> {
    const request = this.#request(scene, options);
    const choose = async (): Promise<Backend> => (await this.#selector?.gpu()) ?? this.backend;
    return this.#enqueue(request, choose, async (session) => {
      const { backend } = session;
      if (!isWebGpu(backend)) throw new BackendError('Only the GPU back end can render to a texture');
      const drawing = this.#drawing(session, request, 'premultiplied8');
      const steps = drawHeld(drawing, request.area, session.hold.bind(session));
      // The counters are final before the last pass, so the GPU need not wait to be told that the frame is whole.
      const windows = await session.run(steps, { signal: request.signal, early: true });
      const target = typeof texture === 'function' ? texture() : texture;
      // A canvas's texture may expire once this task ends, so no window waits for another.
      const presented = windows.map(({ box, stride, buffer }) => {
        const place = { x: box[0], y: box[1], width: boxWidth(box), height: boxHeight(box), rowPixels: stride };
        return backend.present(buffer, place, target);
      });
      await Promise.all(presented);
    }).finally(() => request.close());
  }

  /** Draws a frame without reading it back, and reports what it took. */
  async measure(scene: Scene, options: MeasureOptions): Promise<FrameReport> {
    const start = performance.now();
    const request = this.#request(scene, options);
    const encodeMilliseconds = performance.now() - start;
    const timed = { passes: true, frame: 'whole' as const, none: false }[options.timing ?? 'passes'];
    const timings: PassTiming[] = [];
    const uses: BufferUse[] = [];
    const note: Sink = () => (result, use) => {
      timings.push(...result.timings);
      uses.push(...use);
    };
    const draw = (session: Session): Promise<void> => {
      const steps = drawArea(this.#drawing(session, request, 'premultiplied8'), request.area, note);
      return session.run(steps, { signal: request.signal, timed });
    };
    await this.#enqueue(request, () => this.#select(request), draw).finally(() => request.close());
    const buffers = BUFFER_NAMES.map((name) => ({
      name,
      used: uses.reduce((sum, { demand }) => sum + demand[name], 0),
      capacity: uses.reduce((sum, { capacities }) => sum + capacities[name], 0),
    }));
    return { draws: request.draws, encodeMilliseconds, timings, buffers };
  }

  /** Frees everything, once the renders that have been asked for are done. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    void this.#queue.then(() => {
      this.#session.dispose();
      this.#syncSession?.dispose();
      this.#selector?.dispose();
    });
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #request(scene: Scene, options: RenderOptions): Request {
    if (this.#disposed) throw new TilewrightError('This Renderer has been disposed');
    return new Request(scene, options);
  }

  async #select({ viewport, encoding, segments }: Request): Promise<Backend> {
    const selector = this.#selector;
    if (!selector) return this.backend;
    const backend = await selector.select({ pixels: viewport.width * viewport.height, segments });
    const { backend: name = 'auto' } = this.#options;
    return name === 'auto' && largestBuffer(encoding) > backend.maxBufferBytes ? selector.cpu() : backend;
  }

  async *#readBands<Result>(
    scene: Scene,
    options: RenderOptions,
    draw: (drawing: Drawing, band: Box) => Steps<Result>,
  ): AsyncGenerator<Result> {
    const request = this.#request(scene, options);
    try {
      checkWork(request);
      for (const band of bandsOf(request)) {
        // All bands stay on the back end of the first, so that they match.
        yield await this.#read(request, (drawing) => draw(drawing, band), band[1] > 0);
      }
    } finally {
      request.close();
    }
  }

  #read<Result>(
    request: Request,
    draw: (drawing: Drawing) => Steps<Result>,
    keepBackend: boolean = false,
  ): Promise<Result> {
    let keep = keepBackend;
    const choose = async (): Promise<Backend> => {
      const backend = keep ? this.backend : await this.#select(request);
      keep = false;
      return backend;
    };
    return this.#enqueue(request, choose, (session) =>
      session.run(draw(this.#drawing(session, request, 'straight8')), request),
    );
  }

  /** Does `work` after all that was asked for before it, and once more if the device is lost and can be replaced. */
  #enqueue<Result>(
    request: Request,
    choose: () => Promise<Backend>,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const attempt = async (): Promise<Result> => {
      request.signal?.throwIfAborted();
      const [backend] = await Promise.all([choose(), request.encoding.levels.length > 1 && loadFilters()]);
      if (backend !== this.backend) this.#restart(backend);
      return work(this.#session).catch((error: unknown) => {
        // A GPU reports a failed allocation late, so the buffer may be among those that the session keeps.
        if (error instanceof BackendError || error instanceof LimitError) this.#restart(backend);
        throw error;
      });
    };
    const done = this.#queue.then(attempt).catch((error: unknown) => {
      if (error instanceof DeviceLostError && this.#selector && !this.#options.device) return attempt();
      throw error;
    });
    this.#queue = done.catch(() => {}).then(() => {});
    return done;
  }

  #restart(backend: Backend): void {
    this.#session.dispose();
    this.#session = new Session(backend);
  }

  #drawing(session: Session, request: Request, format: PixelFormat): Drawing {
    const { scene, encoding, background, antialias } = request;
    const { kind, maxBufferBytes } = session.backend;
    const budget = this.#options.memoryBudget ?? DEFAULT_BUDGET[kind] + DRAW_BYTES * request.draws;
    const firstBufferBytes =
      this.#options.firstBufferBytes ?? Math.min((FIRST_SHARE * budget) / encoding.levels.length, maxBufferBytes);
    const resident = session.resident(scene, encoding);
    const isGpu = kind === 'gpu';
    return { request, background, antialias, format, resident, budget, firstBufferBytes, filters, isGpu };
  }
}
