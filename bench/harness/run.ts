/** Takes every measure of every renderer on one input, and checks the pictures. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Pixels } from '../../src/image/pixels.ts';
import { decodePng } from '../../src/node/decode-png.ts';
import { premultiply } from '../../src/testing/neighborhood.ts';
import type { Task } from './child.ts';
import type { ContenderName, Input, Peer, Result, Settings, Timing } from './contender.ts';
import { RESVG_SCRIPT, VELLO_HARNESS, isInstalled } from './peers.ts';
import { looksAlike, meanError, supersampledReference } from './pictures.ts';
import { median, time } from './timing.ts';

export interface SceneResult extends Omit<Input, 'file'> {
  readonly results: Partial<Record<ContenderName, Result>>;
}

interface Outcome {
  readonly result: Result;
  /** Premultiplied. */
  readonly picture?: Pixels;
}

const CHILD = fileURLToPath(new URL('./child.ts', import.meta.url));
const VELLO_FRAMES = 100;

/** Those of `wanted` that are installed, and resvg-js, whose picture all others are checked against. */
export function findPeers(wanted: readonly Peer[]): Peer[] {
  if (!isInstalled('resvg-js')) throw new Error('The peers are not installed; run `npm install --prefix bench/peers`');
  const missing = wanted.filter((peer) => !isInstalled(peer));
  if (missing.length > 0) console.log(`Not installed, and left out: ${missing.join(', ')}`);
  return [...new Set<Peer>(['resvg-js', ...wanted.filter(isInstalled)])];
}

export async function runScene(input: Input, peers: readonly Peer[], settings: Settings): Promise<SceneResult> {
  const outcomes = new Map<ContenderName, Outcome>();
  for (const name of ['tilewright', ...peers] as const) outcomes.set(name, await attempt(name, input, settings));

  const standard = outcomes.get('resvg-js')?.picture;
  const reference = standard && settings.measures.includes('error') && supersampledReference(input, settings.fonts);
  for (const { result, picture } of outcomes.values()) {
    if (picture && standard) result.wrongPicture = !looksAlike(picture, standard);
    if (picture && reference) result.meanError = meanError(picture, reference);
  }
  const results = Object.fromEntries([...outcomes].map(([name, { result }]) => [name, result]));
  return { name: input.name, width: input.width, height: input.height, results };
}

async function attempt(name: ContenderName, input: Input, settings: Settings): Promise<Outcome> {
  try {
    if (name === 'vello') return settings.measures.includes('frame') ? runVello(input) : { result: {} };
    const task: Task = { name, input, settings, picture: `${input.file}.png` };
    const result: Result = JSON.parse(run(process.execPath, ...process.execArgv, CHILD, JSON.stringify(task)));
    const picture = premultiply(decodePng(readFileSync(task.picture), name));
    if (settings.measures.includes('cold')) result.cold = await timeCommand(name, input, settings);
    return { result, picture };
  } catch (error) {
    const { stderr = '', signal, message } = error as Error & { stderr?: string; signal?: string };
    const failure = /^\[?\w*Error.*/m.exec(stderr)?.[0] ?? signal ?? message;
    console.error(`  ${name}: ${failure}`);
    return { result: { failure } };
  }
}

/** The last line that a command prints. */
function run(command: string, ...args: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe' }).trim().split('\n').at(-1)!;
}

function runVello({ file, width, height }: Input): Outcome {
  const output = `${file}.rgba`;
  const { adapter, gpu, wall } = JSON.parse(
    run(VELLO_HARNESS, file, `${width}`, `${height}`, `${VELLO_FRAMES}`, output),
  );
  return {
    result: { device: adapter, gpuTime: median(gpu) || undefined, cameraFrame: { wall: median(wall) } },
    picture: premultiply({ width, height, data: readFileSync(output) }),
  };
}

async function timeCommand(name: ContenderName, input: Input, settings: Settings): Promise<Timing | undefined> {
  const [{ file }, width] = [input, `${input.width}`];
  const output = `${file}.png`;
  const commands: Partial<Record<ContenderName, string[]>> = {
    tilewright: [
      'dist/cli.js',
      'render',
      file,
      '-w',
      width,
      '-o',
      output,
      '--skip-system-fonts',
      '--backend',
      settings.backend,
    ],
    'resvg-js': [RESVG_SCRIPT, file, width, output],
  };
  const command = commands[name];
  return command && { wall: (await time(settings.seconds, () => () => run(process.execPath, ...command))).wall };
}
