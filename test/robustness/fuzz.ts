// Renders random cases for a while, in a child process, so that a crash or a hang is caught and the search goes on.
//
//   npm run fuzz -- [--seconds 60] [--backend cpu|gpu] [--first SEED] [--deadline SECONDS]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';

const { values: flags } = parseArgs({
  options: {
    seconds: { type: 'string', default: '60' },
    backend: { type: 'string', default: 'cpu' },
    first: { type: 'string', default: '0' },
    deadline: { type: 'string', default: '30' },
    child: { type: 'boolean' },
  },
});

/** A case that is drawn again now and then, to see that none has left the renderer the worse. */
const WITNESS = 8;

async function serve() {
  const [{ Renderer }, { runCase }] = await Promise.all([import('../../src/index.ts'), import('./cases/run.ts')]);
  const renderer = await Renderer.create({ backend: flags.backend });
  const witness = await runCase(renderer, WITNESS);
  const attempt = async (seed) => {
    const outcome = await runCase(renderer, seed);
    if (seed % 50 === 0 && (await runCase(renderer, WITNESS)) !== witness) throw new Error('A good case has changed');
    return outcome;
  };
  process.on('message', (seed) => {
    attempt(seed).then(
      (outcome) => process.send(outcome),
      (error) => process.send(`failed: ${error.message}`),
    );
  });
  process.on('disconnect', () => renderer.dispose());
  process.send('ready');
}

async function nextMessage(child, seconds) {
  const done = new AbortController();
  const timer = setTimeout(() => child.kill('SIGKILL'), seconds * 1000);
  const exit = once(child, 'exit', done).then(([code, signal]) => [
    `died: ${child.killed ? 'past the deadline' : (signal ?? code)}`,
  ]);
  const [message] = await Promise.race([once(child, 'message', done), exit]);
  clearTimeout(timer);
  done.abort();
  return message;
}

async function start() {
  const child = fork(process.argv[1], ['--child', '--backend', flags.backend], {
    execArgv: [...process.execArgv, '--max-old-space-size=512'],
  });
  const message = await nextMessage(child, 300);
  if (message !== 'ready') throw new Error(`The renderer did not start: it ${message}`);
  return child;
}

async function search() {
  const counts = { drawn: 0, refused: 0, failed: 0, died: 0 };
  let slowest = { seed: 0, milliseconds: 0 };
  let child = await start();
  let seed = Number(flags.first);
  const end = performance.now() + Number(flags.seconds) * 1000;
  do {
    const began = performance.now();
    child.send(seed);
    const outcome = await nextMessage(child, Number(flags.deadline));
    const milliseconds = Math.round(performance.now() - began);
    if (milliseconds > slowest.milliseconds) slowest = { seed, milliseconds };
    const [kind] = outcome.match(/^\w+/);
    counts[kind]++;
    if (kind === 'failed' || kind === 'died') console.log(`${seed} ${outcome}`);
    if (kind === 'died') child = await start();
    seed++;
  } while (performance.now() < end);
  child.disconnect();
  console.log(`Cases ${flags.first} to ${seed - 1} on the ${flags.backend}:`, counts, 'slowest:', slowest);
  process.exitCode = counts.failed + counts.died > 0 ? 1 : 0;
}

await (flags.child ? serve() : search());
