import type { BackendName } from '../backend/select.ts';
import { Renderer } from '../render/renderer.ts';

const renderers = new Map<BackendName, Promise<Renderer>>();

/**
 * The renderer behind `svgToPng`, the command and the matcher: one for each back end, opened on first use. Sharing it
 * keeps kernels and buffers warm, and lets `auto` count all of the process's work towards starting a GPU.
 */
export function sharedRenderer(backend: BackendName = 'auto'): Promise<Renderer> {
  let renderer = renderers.get(backend);
  if (!renderer) {
    renderer = Renderer.create({ backend });
    renderers.set(backend, renderer);
    renderer.catch(() => renderers.delete(backend));
  }
  return renderer;
}
