// Times an encoded scene to new pixels on the CPU, with one thread and with several, and resvg-js's render step.
// They take turns, so that whatever else the machine does falls on all alike.
//
//   node out/bench/threads.js FILE... [--threads 2] [--seconds 3]
import { parseArgs } from 'node:util';
import { Renderer } from 'tilewright';
import { parseSvg } from 'tilewright/svg';
import { readSvg } from './harness/inputs.ts';
import { isInstalled, openResvg } from './harness/peers.ts';
import { median, repeat } from './harness/timing.ts';

const { values: flags, positionals: files } = parseArgs({
  options: { threads: { type: 'string', default: '2' }, seconds: { type: 'string', default: '3' } },
  allowPositionals: true,
});

/** Each takes a few turns in a row, so that it does not always start with the caches that another left. */
const TURNS = 4;

async function turnsOf(draw: () => unknown): Promise<number[]> {
  const times: number[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    await new Promise(setImmediate);
    const start = performance.now();
    await draw();
    times.push(performance.now() - start);
  }
  return times;
}

const rounded = (value: number) => Number(value.toFixed(2));

const table: Record<string, Record<string, number>> = {};
for (const file of files) {
  const svg = Buffer.from(readSvg(file)).toString();
  const { scene, ...size } = (await parseSvg(svg, { fonts: { system: false } })).toScene();
  const open = (threads: number) => Renderer.create({ backend: 'cpu', threads });
  const renderers = [await open(1), await open(Number(flags.threads))];
  const resvg = isInstalled('resvg-js') && openResvg(svg, size.width, undefined);
  const draws = renderers.map((renderer) => (): unknown => renderer.render(scene, size));
  if (resvg) draws.push(() => resvg.render());
  const rounds = await repeat(Number(flags.seconds), async () => {
    const round: number[][] = [];
    for (const draw of draws) round.push(await turnsOf(draw));
    return round;
  });
  const [one, several, peer] = draws.map((_, index) => median(rounds.flatMap((round) => round[index])));
  table[file.replace(/^.*\//, '')] = {
    'one thread, ms': rounded(one),
    'several, ms': rounded(several),
    'several against one': rounded(one / several),
    ...(resvg && { 'one against resvg-js': rounded(peer / one) }),
  };
  for (const renderer of renderers) renderer.dispose();
}
console.table(table);
