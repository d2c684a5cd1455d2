/** `npm run bench`: times the built package on SVG files, alone or beside other renderers. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Option, program } from 'commander';
import { numberFrom, wholeNumberFrom } from '../src/cli/flags.ts';
import { MEASURES, PEERS, type Measure, type Peer, type Settings } from './harness/contender.ts';
import { prepareInputs } from './harness/inputs.ts';
import { findPeers, runScene, type SceneResult } from './harness/run.ts';
import { comparisons, printComparisons, printOwnTimes } from './harness/tables.ts';

const flags = program
  .name('npm run bench --')
  .argument('[file...]', '.svg and .svgz files, or folders of them (default: generated scenes)')
  .option('--width <pixels>', "the width to draw at (default: each file's own)", wholeNumberFrom(1))
  .addOption(new Option('--backend <name>').choices(['auto', 'gpu', 'cpu']).default('auto'))
  .addOption(new Option('--peers [name...]', 'compare with these, or with all that are installed').choices(PEERS))
  .addOption(new Option('--measures <name...>', 'take only these').choices(MEASURES))
  .option('--fonts <dir>', 'fonts for Tilewright and resvg-js, neither of which loads those of the system')
  .option('--seconds <time>', 'how long to repeat each measurement', numberFrom(0), 1)
  .option('--json <file>', 'also write every figure here')
  .parse()
  .opts<Omit<Settings, 'measures'> & { width?: number; peers?: Peer[] | true; measures?: Measure[]; json?: string }>();

const peers = flags.peers ? findPeers(flags.peers === true ? PEERS : flags.peers) : [];
const settings = { ...flags, measures: flags.measures ?? (flags.peers ? MEASURES : ['frame', 'svgToPng']) } as const;
const machine = { cpu: cpus()[0].model, cores: availableParallelism(), node: process.version };
console.log(`${machine.cpu}, ${machine.cores} cores, Node ${machine.node}`);

const scratch = mkdtempSync(join(tmpdir(), 'tilewright-bench-'));
try {
  const scenes: SceneResult[] = [];
  for (const input of await prepareInputs(program.args, flags.width, scratch)) {
    console.error(`${input.name}, ${input.width}×${input.height}`);
    scenes.push(await runScene(input, peers, settings));
  }
  printOwnTimes(scenes);
  const compared = flags.peers ? comparisons(scenes) : [];
  printComparisons(compared);
  if (flags.json) {
    mkdirSync(dirname(flags.json), { recursive: true });
    writeFileSync(flags.json, JSON.stringify({ machine, settings, scenes, comparisons: compared }, undefined, 2));
  }
  if (scenes.some(({ results }) => results.tilewright?.failure)) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
