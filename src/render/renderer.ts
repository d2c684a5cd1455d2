import type { Backend, PassTiming, SyncBackend } from '../backend/backend.ts';
import { BackendSelector, isWebGpu } from '../backend/select.ts';
import { viewportOf } from '../binning/viewport.ts';
import type * as Filters from '../filters/index.ts';
import { TILE_PIXELS } from '../generated/binning/bins.ts';
import { type Box, boxHeight, boxWidth } from '../geometry/box.ts';
import { BackendError, DeviceLostError, LimitError, TilewrightError, withinStack } from '../host/errors.ts';
import { type Color, toColor } from '../image/color.ts';
import { BUFFER_NAMES } from '../raster/capacities.ts';
import type { Antialias, PixelFormat } from '../raster/fine.ts';
import { type Encoding, encodeScene, type Viewport } from '../scene/encode/encoding.ts';
import { oneOf } from '../scene/options.ts';
import type { Scene } from '../scene/scene.ts';
import { Allowance, type RenderLimits } from './limits.ts';
import type { FrameReport, MeasureOptions, RendererOptions, RenderOptions } from './options.ts';
import { Session } from './session.ts';
import { drawHeld, drawPixels, type RenderedPixels } from './sinks.ts';
import { type BufferUse, drawArea, type Drawing } from './windows.ts';

export type { FrameReport, MeasureOptions, RendererOptions, RenderOptions } from './options.ts';

/** A scene as it was when a render was asked for, with the options checked. */
interface Request {
  readonly scene: Scene;
  readonly encoding: Encoding;
  readonly viewport: Viewport;
  readonly background: Color;
  readonly antialias: Antialias;
  readonly signal: AbortSignal | undefined;
  readonly allowed: Drawing['allowed'];
}

const DEFAULT_BUDGET = { cpu: 384 * 2 ** 20, gpu: 2 ** 30 };
/** The most pixels in one band of `renderBands`. */
const BAND_PIXELS = 2 ** 24;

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

  /** Draws a scene to pixels with straight alpha. */
  async render(scene: Scene, options: RenderOptions): Promise<RenderedPixels> {
    const request = this.#request(scene, options);
    return this.#readArea(request, wholeOf(request));
  }

  /** Draws a scene in bands of the full width, from the top, so that no more than one need be in memory. */
  async *renderBands(scene: Scene, options: RenderOptions): AsyncGenerator<RenderedPixels> {
    const request = this.#request(scene, options);
    const { width, height } = request.viewport;
    const rows = Math.ceil(height / Math.ceil((width * height) / BAND_PIXELS) / TILE_PIXELS) * TILE_PIXELS;
    for (let top = 0; top < height; top += rows) {
      // All bands stay on the back end of the first, so that they match.
      yield await this.#readArea(request, [0, top, width, Math.min(top + rows, height)], top > 0);
    }
  }

  /** Loads all that `renderSync` could need. */
  async prepareSync(): Promise<void> {
    const backend = (await this.#selector?.cpu()) ?? this.backend;
    if (backend.kind !== 'cpu') throw new BackendError('Only the CPU back end can render synchronously');
    await Promise.all([(backend as SyncBackend).load(), loadFilters()]);
    this.#syncSession ??= new Session(backend);
  }

  /** As `render`, on the CPU and before it returns. `prepareSync` must have finished. */
  renderSync(scene: Scene, options: RenderOptions): RenderedPixels {
    const request = this.#request(scene, options);
    const session = this.#syncSession;
    if (!session) throw new TilewrightError('renderSync needs `await renderer.prepareSync()` first');
    return session.runSync(drawPixels(this.#drawing(session, request, 'straight8'), wholeOf(request)), request);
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
      const windows = await session.run(drawHeld(drawing, wholeOf(request), session.hold.bind(session)), request);
      const target = typeof texture === 'function' ? texture() : texture;
      for (const { box, stride, buffer } of windows) {
        backend.present(
          buffer,
          { x: box[0], y: box[1], width: boxWidth(box), height: boxHeight(box), rowPixels: stride },
          target,
        );
      }
    });
  }

  /** Draws a frame without reading it back, and reports what it took. */
  async measure(scene: Scene, options: MeasureOptions): Promise<FrameReport> {
    const start = performance.now();
    const request = this.#request(scene, options);
    const encodeMilliseconds = performance.now() - start;
    const timed = { passes: true, frame: 'whole' as const, none: false }[options.timing ?? 'passes'];
    const timings: PassTiming[] = [];
    const uses: BufferUse[] = [];
    await this.#enqueue(
      request,
      () => this.#select(request),
      (session) => {
        const steps = drawArea(
          this.#drawing(session, request, 'premultiplied8'),
          wholeOf(request),
          () => (result, use) => {
            timings.push(...result.timings);
            uses.push(...use);
          },
        );
        return session.run(steps, { signal: request.signal, timed });
      },
    );
    const buffers = BUFFER_NAMES.map((name) => ({
      name,
      used: uses.reduce((sum, { demand }) => sum + demand[name], 0),
      capacity: uses.reduce((sum, { capacities }) => sum + capacities[name], 0),
    }));
    const draws = request.encoding.levels.reduce((sum, level) => sum + level.count, 0);
    return { draws, encodeMilliseconds, timings, buffers };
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
    options.signal?.throwIfAborted();
    const viewport = viewportOf(options);
    const background = toColor(options.background ?? [0, 0, 0, 0]);
    const antialias = oneOf('antialias', options.antialias, ['area', 'none', 'supersample']);
    const allowance = (name: keyof RenderLimits): Allowance =>
      new Allowance(name, options.limits, viewport.width * viewport.height);
    const allowed = { filter: allowance('filterPixels'), raster: allowance('rasterWork') };
    const encoding = withinStack('The scene', () => encodeScene(scene, viewport));
    return { scene, encoding, viewport, background, antialias, allowed, signal: options.signal };
  }

  async #select({ viewport, encoding }: Request): Promise<Backend> {
    const segments = encoding.levels.reduce((sum, level) => sum + level.workload.segments, 0);
    return (await this.#selector?.select({ pixels: viewport.width * viewport.height, segments })) ?? this.backend;
  }

  #readArea(request: Request, area: Box, keepBackend: boolean = false): Promise<RenderedPixels> {
    let keep = keepBackend;
    const choose = async (): Promise<Backend> => {
      const backend = keep ? this.backend : await this.#select(request);
      keep = false;
      return backend;
    };
    return this.#enqueue(request, choose, (session) =>
      session.run(drawPixels(this.#drawing(session, request, 'straight8'), area), request),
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

  #drawing(
    session: Session,
    { scene, encoding, viewport, background, antialias, allowed }: Request,
    format: PixelFormat,
  ): Drawing {
    const { kind, maxBufferBytes } = session.backend;
    const budget = this.#options.memoryBudget ?? DEFAULT_BUDGET[kind];
    const firstBufferBytes =
      this.#options.firstBufferBytes ?? Math.min(budget / 8 / encoding.levels.length, maxBufferBytes / 4);
    const resident = session.resident(scene, encoding);
    return {
      encoding,
      viewport,
      background,
      antialias,
      format,
      resident,
      budget,
      allowed,
      firstBufferBytes,
      filters,
      isGpu: kind === 'gpu',
    };
  }
}

const wholeOf = ({ viewport }: Request): Box => [0, 0, viewport.width, viewport.height];
