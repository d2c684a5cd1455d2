/** Gathers the figures of `tilewright inspect`. */
import { Binner } from '../binning/index.ts';
import { Compute } from '../compute/compute.ts';
import type { FrameReport, Renderer } from '../render/renderer.ts';
import type { Scene } from '../scene/scene.ts';
import { parseSvg } from '../svg/index.ts';
import type { SceneOptions, SvgOptions } from '../svg/options.ts';

/** What `--json` prints. */
export type Inspection = Awaited<ReturnType<typeof inspectSvg>>['inspection'];

type Size = { width: number; height: number };

const LOAD_CLASSES = 8;
const TIMING_MILLISECONDS = 500;

export async function inspectSvg(renderer: Renderer, source: Uint8Array, options: SvgOptions & SceneOptions) {
  const start = performance.now();
  const { scene, ...size } = (await parseSvg(source, options)).toScene(options);
  const parseMilliseconds = performance.now() - start;

  // The first frame encodes the scene, but also compiles kernels and grows buffers; so a later one is reported.
  const { encodeMilliseconds } = await renderer.measure(scene, size);
  const { draws, timings, buffers } = await fastestFrame(renderer, scene, size);
  const passMilliseconds: Record<string, number> = {};
  for (const { label, milliseconds } of timings)
    passMilliseconds[label] = (passMilliseconds[label] ?? 0) + milliseconds;

  const drawsPerBin = await countDrawsPerBin(renderer, scene, size);
  const binLoads = await classifyLoads(renderer, drawsPerBin.flat());
  const times = { parseMilliseconds, encodeMilliseconds, passMilliseconds };
  return {
    scene,
    inspection: { ...size, backend: renderer.backend.kind, draws, drawsPerBin, binLoads, ...times, buffers },
  };
}

async function fastestFrame(renderer: Renderer, scene: Scene, size: Size): Promise<FrameReport> {
  const total = ({ timings }: FrameReport) => timings.reduce((sum, pass) => sum + pass.milliseconds, 0);
  const end = performance.now() + TIMING_MILLISECONDS;
  let fastest = await renderer.measure(scene, size);
  while (performance.now() < end) {
    const frame = await renderer.measure(scene, size);
    if (total(frame) < total(fastest)) fastest = frame;
  }
  return fastest;
}

/** A row of counts for each row of bins. */
async function countDrawsPerBin({ backend }: Renderer, scene: Scene, size: Size) {
  const binner = await Binner.create({ backend });
  const bins = await binner.bin(scene, size);
  binner.dispose();
  return Array.from({ length: bins.rows }, (_, row) =>
    Array.from({ length: bins.columns }, (_, column) => bins.drawsIn(column, row).length),
  );
}

/** How many bins hold `from` to `to` draws, in a few classes of one width. */
async function classifyLoads({ backend }: Renderer, loads: number[]) {
  const end = loads.reduce((most, load) => Math.max(most, load)) + 1;
  const step = Math.ceil(end / LOAD_CLASSES);
  const classes = Math.ceil(end / step);
  const compute = await Compute.create({ backend });
  const { counts } = await compute.histogram(loads, { bins: classes, range: [0, classes * step] });
  compute.dispose();
  return Array.from(counts, (bins, index) => ({ from: index * step, to: (index + 1) * step - 1, bins }));
}
