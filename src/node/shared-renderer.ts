/** The renderers behind `svgToPng`, the command and the matcher: one for each back end, opened on first use. */
import { DeviceLostError, TilewrightError } from '../host/errors.ts';
import type { Pixels } from '../image/pixels.ts';
import { Renderer } from '../render/renderer.ts';
import type { Scene } from '../scene/scene.ts';

/** Where to draw. `auto` takes a hardware GPU, if there is one, once the work repays its start-up. */
export type BackendChoice = 'auto' | 'gpu' | 'cpu';

type RenderOptions = Parameters<Renderer['renderBands']>[1];

/** An image of fewer pixels is drawn on the CPU in about the time of a round trip to the GPU. */
const SMALL_JOB_PIXELS = 2 ** 17;
/** One image of this many pixels repays the GPU's start-up by itself. */
const HUGE_JOB_PIXELS = 2 ** 26;
/** About what it costs to open a GPU and compile the kernels. */
const GPU_START_MILLISECONDS = 500;

const renderers = new Map<BackendChoice, Promise<Renderer>>();
/** The time spent so far on the CPU, on `auto` jobs that a GPU would have done sooner. */
let regretMilliseconds = 0;

/** The shared renderer of a back end. Here `auto` is a hardware GPU if there is one, whatever the job. */
export function sharedRenderer(backend: BackendChoice): Promise<Renderer> {
  if (!['auto', 'gpu', 'cpu'].includes(backend)) {
    throw new TilewrightError(`backend must be 'auto', 'gpu' or 'cpu', not ${JSON.stringify(backend)}`);
  }
  let renderer = renderers.get(backend);
  if (!renderer) {
    renderer = open(backend);
    renderers.set(backend, renderer);
    renderer.catch(() => renderers.delete(backend));
  }
  return renderer;
}

async function open(backend: BackendChoice): Promise<Renderer> {
  const renderer = await Renderer.create({ backend });
  if (backend !== 'auto' || renderer.backend.kind === 'gpu') return renderer;
  renderer.dispose();
  return sharedRenderer('cpu');
}

/**
 * Draws a scene in bands on a shared renderer. `auto` stays on the CPU until it has spent there what the GPU costs to
 * start, which is never more than twice the cost of the best choice made with hindsight.
 */
export async function* renderSharedBands(
  scene: Scene,
  options: RenderOptions,
  backend: BackendChoice = 'auto',
): AsyncGenerator<Pixels> {
  const pixels = options.width * options.height;
  const suitsGpu = backend === 'auto' && pixels >= SMALL_JOB_PIXELS;
  const repaysGpu = suitsGpu && (pixels >= HUGE_JOB_PIXELS || regretMilliseconds >= GPU_START_MILLISECONDS);
  const chosen = backend === 'auto' && !repaysGpu ? 'cpu' : backend;
  const renderer = await sharedRenderer(chosen);
  const start = performance.now();
  try {
    yield* renderer.renderBands(scene, options);
  } catch (error) {
    if (error instanceof DeviceLostError) renderers.delete(chosen);
    throw error;
  }
  if (suitsGpu) regretMilliseconds += performance.now() - start;
}
