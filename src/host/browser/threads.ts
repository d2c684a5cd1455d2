import type { ThreadHost } from '../threads.ts';

export const threads: ThreadHost = {
  cores: () => navigator.hardwareConcurrency,
  canShareMemory: globalThis.crossOriginIsolated,
  canSleep: 'DedicatedWorkerGlobalScope' in globalThis,
  // A timer would be held back by 4 ms, or by a second in a hidden tab.
  nextTurn(callback) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      callback();
    };
    port2.postMessage(undefined);
  },
  startWorker(onDeath) {
    // Bundlers find the worker by this very form.
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', onDeath);
    return worker;
  },
};
