import type { ThreadHost } from '../threads.ts';

const ENTRY = new URL('./worker.ts', import.meta.url);

// Node's modules are fetched when they are needed, as a small render starts no worker.
export const threads: ThreadHost = {
  cores: () => process.getBuiltinModule('node:os').availableParallelism(),
  canShareMemory: true,
  canSleep: true,
  nextTurn: setImmediate,
  startWorker(onDeath) {
    const { Worker } = process.getBuiltinModule('node:worker_threads');
    // The parent's flags and preloaded modules are not for this script, and some, like --input-type, would stop it.
    const worker = new Worker(ENTRY.pathname.endsWith('.ts') ? throughTsx(ENTRY) : ENTRY, { execArgv: [], env: {} });
    worker.on('error', onDeath).on('exit', onDeath).unref();
    return worker;
  },
};

/** When the source is run as it is, a worker needs a TypeScript loader of its own. */
function throughTsx(entry: URL): URL {
  const loader = process.getBuiltinModule('node:module').createRequire(entry).resolve('tsx/cjs/api');
  const script = `import { createRequire } from 'node:module';
    createRequire('${entry.href}')(${JSON.stringify(loader)}).require('./worker.ts', '${entry.href}');`;
  return new URL(`data:text/javascript,${encodeURIComponent(script)}`);
}
