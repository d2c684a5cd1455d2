/** `tilewright inspect`. */
import { Binner } from '../binning/index.ts';
import { streamPng } from '../node/png.ts';
import { sharedRenderer } from '../node/shared-renderer.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import type { Renderer } from '../render/renderer.ts';
import type { Scene } from '../scene/scene.ts';
import { parseSvg } from '../svg/index.ts';
import { readInput, sharedOptions, type DrawingFlags } from './flags.ts';
import { drawHeatMap } from './heat-map.ts';
import { checkPngName } from './jobs.ts';
import { inCommandTerms, printable } from './messages.ts';

interface InspectFlags extends DrawingFlags {
  readonly json?: boolean;
  readonly heatMap?: string;
}

type Size = { width: number; height: number };

export async function inspect(input: string, flags: InspectFlags): Promise<void> {
  if (flags.heatMap) checkPngName(flags.heatMap);
  const { source, options } = await readInput(input, await sharedOptions(flags));
  const onWarning = ({ message }: { message: string }) => console.error(`warning: ${inCommandTerms(message)}`);
  const start = performance.now();
  const { scene, ...size } = (await parseSvg(source, { ...options, onWarning })).toScene(options);
  const parseMilliseconds = performance.now() - start;

  const renderer = await sharedRenderer(options.backend ?? 'auto');
  const report = {
    file: options.fileName,
    ...size,
    backend: renderer.backend.kind,
    parseMilliseconds,
    ...(await measure(renderer, scene, size)),
    drawsPerBin: await countDrawsPerBin(renderer, scene, size),
  };
  console.log(flags.json ? JSON.stringify(report) : printable(asText(report)));

  if (flags.heatMap) {
    const heatMap = await drawHeatMap(scene, report.drawsPerBin);
    const bands = renderer.renderBands(heatMap, { ...size, background: options.background ?? 'white' });
    await writeFileAtomically(flags.heatMap, streamPng(size, bands));
  }
}

/** The first frame encodes the scene, but also compiles kernels and grows buffers; so the second times the passes. */
async function measure(renderer: Renderer, scene: Scene, size: Size) {
  const { encodeMilliseconds } = await renderer.measure(scene, size);
  const { draws, timings, buffers } = await renderer.measure(scene, size);
  const passes = new Map<string, number>();
  for (const { label, milliseconds } of timings) passes.set(label, (passes.get(label) ?? 0) + milliseconds);
  return { draws, encodeMilliseconds, passMilliseconds: Object.fromEntries(passes), buffers };
}

/** A row of counts for each row of bins. */
async function countDrawsPerBin(renderer: Renderer, scene: Scene, size: Size): Promise<number[][]> {
  const binner = await Binner.create({ backend: renderer.backend });
  const bins = await binner.bin(scene, size);
  binner.dispose();
  return Array.from({ length: bins.rows }, (_, row) =>
    Array.from({ length: bins.columns }, (_, column) => bins.drawsIn(column, row).length),
  );
}

type Report = Size &
  Awaited<ReturnType<typeof measure>> & {
    file: string;
    backend: string;
    parseMilliseconds: number;
    drawsPerBin: number[][];
  };

function asText(report: Report): string {
  const whole = (value: number) => Math.round(value).toLocaleString('en');
  const line = (name: string, ...cells: string[]) => name.padEnd(24) + cells.map((cell) => cell.padStart(12)).join('');
  const time = ([name, milliseconds]: [string, number]) => line(`  ${name}`, milliseconds.toFixed(3));
  const counts = report.drawsPerBin.flat();
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return [
    `${report.file}: ${report.width}×${report.height} pixels, ${whole(report.draws)} draws, on the ${report.backend.toUpperCase()}`,
    `${report.drawsPerBin[0].length}×${report.drawsPerBin.length} bins, with ${whole(sum(counts) / counts.length)} draws ` +
      `on average and ${whole(counts.reduce((most, count) => Math.max(most, count)))} at most`,
    '',
    line('Step', 'ms'),
    time(['parse', report.parseMilliseconds]),
    time(['encode', report.encodeMilliseconds]),
    ...Object.entries(report.passMilliseconds).map(time),
    time(['all passes', sum(Object.values(report.passMilliseconds))]),
    '',
    line('Buffer', 'used', 'capacity'),
    ...report.buffers.map(({ name, used, capacity }) => line(`  ${name}`, whole(used), whole(capacity))),
  ].join('\n');
}
