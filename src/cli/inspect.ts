/** `tilewright inspect`. */
import { streamPng } from '../node/png.ts';
import { sharedRenderer } from '../node/shared-renderer.ts';
import { writeFileAtomically } from '../node/write-file.ts';
import { readInput, sharedOptions, type DrawingFlags } from './flags.ts';
import { drawHeatMap } from './heat-map.ts';
import { inspectSvg, type Inspection } from './inspection.ts';
import { checkPngName } from './jobs.ts';
import { counted, inCommandTerms, print, printable } from './messages.ts';

interface InspectFlags extends DrawingFlags {
  readonly json?: boolean;
  readonly heatMap?: string;
}

export async function inspect(input: string, flags: InspectFlags): Promise<void> {
  if (flags.heatMap) checkPngName(flags.heatMap);
  const { source, options } = await readInput(input, await sharedOptions(flags));
  const onWarning = ({ message }: { message: string }) => console.error(`warning: ${inCommandTerms(message)}`);
  const renderer = await sharedRenderer(options.backend === 'gpu' ? 'gpu' : 'cpu');
  const { scene, inspection } = await inspectSvg(renderer, source, { ...options, onWarning });
  print(flags.json ? JSON.stringify(inspection) : `${printable(options.fileName)}: ${asText(inspection)}`);

  if (flags.heatMap) {
    const { width, height, drawsPerBin } = inspection;
    const target = { width, height, background: options.background ?? 'white' };
    const bands = renderer.renderBands(await drawHeatMap(scene, drawsPerBin), target);
    await writeFileAtomically(flags.heatMap, streamPng(target, bands));
  }
}

function asText(inspection: Inspection): string {
  const { width, height, draws, backend, drawsPerBin, binLoads, passMilliseconds, buffers } = inspection;
  const whole = (value: number) => value.toLocaleString('en');
  const line = (name: string, ...cells: string[]) => name.padEnd(24) + cells.map((cell) => cell.padStart(12)).join('');
  const time = ([name, milliseconds]: [string, number]) => line(`  ${name}`, milliseconds.toFixed(3));
  return [
    `${width}×${height} pixels, ${counted(draws, 'draw')}, on the ${backend.toUpperCase()}`,
    '',
    line('Draws in a bin', `of ${drawsPerBin[0].length}×${drawsPerBin.length} bins`),
    ...binLoads.map(({ from, to, bins }) => line(`  ${whole(from)}${to > from ? `–${whole(to)}` : ''}`, whole(bins))),
    '',
    line('Step', 'ms'),
    time(['parse', inspection.parseMilliseconds]),
    time(['encode', inspection.encodeMilliseconds]),
    ...Object.entries(passMilliseconds).map(time),
    time(['all passes', Object.values(passMilliseconds).reduce((total, value) => total + value, 0)]),
    '',
    line('Buffer', 'used', 'capacity'),
    ...buffers.map(({ name, used, capacity }) => line(`  ${name}`, whole(used), whole(capacity))),
  ].join('\n');
}
