import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createWasmBackend } from '../../src/backend/wasm/backend.ts';
import { Heap } from '../../src/backend/wasm/heap.ts';
import { BackendError, OutOfMemoryError } from '../../src/host/errors.ts';
import { isBusy } from '../../src/host/job.ts';
import { host } from '../../src/host/node/index.ts';
import { Churn, kernel, Totals } from '../generated/churn.ts';
import { dispatch, upload, whole } from '../support/commands.ts';
import { seeded } from '../support/random.ts';

afterEach(() => vi.restoreAllMocks());

async function open(threads) {
  const backend = createWasmBackend({ threads });
  onTestFinished(() => backend.dispose());
  return backend;
}

/** Commands that stir some words over and over, and the options that read the results. */
function churning(backend, { count = 2000, rounds = 200, passes = 4 } = {}) {
  const words = upload(
    backend,
    Uint32Array.from({ length: count }, (_, index) => index),
  );
  const spare = backend.createBuffer('spare', words.bytes);
  const totals = backend.createBuffer('totals', Totals.bytes);
  const stir = dispatch(kernel, { churn: Churn.pack({ rounds, company: 0 }), words, totals }, count);
  // Each pass starts from words that other workgroups wrote, so a missing barrier shows.
  const rotate = [
    { kind: 'copy', from: whole(words), to: spare, toByteOffset: 0 },
    { kind: 'copy', from: { buffer: spare, byteOffset: 4, bytes: words.bytes - 4 }, to: words, toByteOffset: 0 },
  ];
  const commands = [
    { kind: 'clear', range: whole(totals) },
    ...Array.from({ length: passes }, () => [stir, ...rotate]).flat(),
  ];
  return { commands, reads: [whole(words), whole(totals)], words, totals, stir };
}

async function churned(backend) {
  const { commands, reads } = churning(backend);
  return (await backend.run(commands, { reads })).reads.map((bytes) => new Uint32Array(bytes));
}

/** Resolves once a workgroup has seen another one finish while it was running itself. */
async function untilWorkersHelp(backend) {
  const { commands, words, totals } = churning(backend);
  const meet = dispatch(kernel, { churn: Churn.pack({ rounds: 1e7, company: 1 }), words, totals }, 2);
  await vi.waitFor(
    async () => {
      const { reads } = await backend.run([...commands, commands[0], meet], { reads: [whole(totals)] });
      expect(new Uint32Array(reads[0])[Totals.offsets.witnessed]).toBe(1);
    },
    { timeout: 30_000 },
  );
}

const ENDLESS = { count: 1e6, rounds: 1e5, passes: 1 };

describe('threads', { timeout: 60_000 }, () => {
  test.each([2, 5])('%i of them share the work, and give the bytes that one does', async (threads) => {
    const expected = await churned(await open(1));
    expect(expected[1][Totals.offsets.finished]).toBe(8000);
    const backend = await open(threads);
    await untilWorkersHelp(backend);
    for (let run = 0; run < 5; run++) expect(await churned(backend)).toEqual(expected);
    const { commands, reads } = churning(backend);
    expect(new Uint32Array(backend.runSync(commands, { reads }).reads[0])).toEqual(expected[0]);
  });

  test('by default a small job starts no worker', async () => {
    const startWorker = vi.spyOn(host.threads, 'startWorker');
    vi.spyOn(host.threads, 'cores').mockReturnValue(8);
    vi.spyOn(performance, 'now').mockReturnValue(0);
    await churned(await open());
    expect(startWorker).not.toHaveBeenCalled();
  });

  test('where workers are forbidden, the calling thread does all the work', async () => {
    const startWorker = vi.spyOn(host.threads, 'startWorker').mockImplementation(() => {
      throw new Error('Access to this API has been restricted');
    });
    expect(await churned(await open(4))).toEqual(await churned(await open(1)));
    expect(startWorker).toHaveBeenCalledOnce();
  });

  test('a large job leaves the event loop free, stops at a signal, and writes nothing afterwards', async () => {
    const backend = await open(3);
    await untilWorkersHelp(backend);
    const { commands, totals } = churning(backend, ENDLESS);
    await expect(backend.run(commands, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
      name: 'TimeoutError',
    });
    const progress = () => new Uint32Array(backend.runSync([], { reads: [whole(totals)] }).reads[0]);
    const atAbort = progress();
    expect(await churned(backend)).toEqual(await churned(await open(1)));
    expect(progress()).toEqual(atAbort);
  });

  test('a worker that dies rejects the run, and is replaced for the next', async () => {
    const startWorker = vi.spyOn(host.threads, 'startWorker');
    const backend = await open(2);
    await untilWorkersHelp(backend);
    const worker = startWorker.mock.results[0].value;
    const post = vi.spyOn(worker, 'postMessage');
    const running = backend.run(churning(backend, ENDLESS).commands);
    await vi.waitFor(() => expect(isBusy(post.mock.calls[0][0].job, 1)).toBe(true), { timeout: 30_000 });
    void worker.terminate();
    await expect(running).rejects.toThrow(/worker thread .* died/);
    await untilWorkersHelp(backend);
    expect(await churned(backend)).toEqual(await churned(await open(1)));
  });

  test('disposing rejects the runs that are under way or waiting', async () => {
    const backend = await open(2);
    const { commands } = churning(backend, ENDLESS);
    const runs = Promise.allSettled([backend.run(commands), backend.run(commands)]);
    backend.dispose();
    for (const { reason } of await runs) expect(reason).toBeInstanceOf(BackendError);
  });

  test.each([0, 1.5, NaN])('%d of them is refused', async (threads) => {
    expect(() => createWasmBackend({ threads })).toThrow(/whole number/);
  });
});

describe('memory', () => {
  test('writes, destroys and synchronous runs wait for the runs before them', async () => {
    const backend = await open(1);
    const { commands, reads, words } = churning(backend, { rounds: 5000 });
    const expected = churning(backend, { rounds: 5000 });
    const running = backend.run(commands, { reads });
    const sevens = new Uint32Array(words.bytes / 4).fill(7);
    backend.write(words, 0, sevens);
    sevens[0] = 8;
    reads[1].buffer.destroy();
    upload(backend, new Uint32Array(Totals.words).fill(9));
    expect(new Set(new Uint32Array(backend.runSync([], { reads: [whole(words)] }).reads[0]))).toEqual(new Set([7]));
    expect(await running).toEqual(backend.runSync(expected.commands, expected));
  });

  test('a range outside its buffer, a destroyed buffer and a binding that is too small are refused', async () => {
    const backend = await open(1);
    const { words, totals, stir } = churning(backend);
    const churn = stir.bindings[0];
    expect(() => backend.write(totals, 4, new Uint32Array(Totals.words))).toThrow(BackendError);
    await expect(backend.run([], { reads: [{ ...whole(totals), byteOffset: 4 }] })).rejects.toThrow(BackendError);
    const small = backend.createBuffer('small', 4);
    await expect(backend.run([dispatch(kernel, { churn, words, totals: small }, 1)])).rejects.toThrow(
      /20 bytes for "totals"/,
    );
    words.destroy();
    await expect(backend.run([stir])).rejects.toThrow(/destroyed/);
  });

  test('running out is an OutOfMemoryError, after which the large memory is dropped and buffers are kept', async () => {
    const backend = await open(2);
    const kept = upload(backend, Uint32Array.of(1, 2, 3));
    const large = Array.from({ length: 3 }, () => backend.createBuffer('large', backend.maxBufferBytes));
    expect(() => backend.createBuffer('too much', backend.maxBufferBytes)).toThrow(OutOfMemoryError);
    const end = { buffer: large[2], byteOffset: backend.maxBufferBytes - 12, bytes: 12 };
    const copy = { kind: 'copy', from: whole(kept), to: end.buffer, toByteOffset: end.byteOffset };
    expect([...new Uint32Array((await backend.run([copy], { reads: [end] })).reads[0])]).toEqual([1, 2, 3]);

    const allocate = vi.spyOn(Heap.prototype, 'allocate');
    for (const buffer of large) buffer.destroy();
    await churned(backend);
    expect([...new Uint32Array((await backend.run([], { reads: [whole(kept)] })).reads[0])]).toEqual([1, 2, 3]);
    expect(allocate.mock.contexts.at(-1).bytes).toBeLessThan(32 << 20);
  });

  test('blocks never overlap, and freed ones are merged and used again', () => {
    const random = seeded(3);
    const heap = new Heap(false);
    const live = [];
    for (let step = 0; step < 3000; step++) {
      if (live.length > 40) heap.free(...live.splice(Math.floor(random() * live.length), 1));
      const block = heap.allocate(Math.floor(2 ** (random() * 19)));
      const overlaps = ({ address, bytes }) => address < block.address + block.bytes && block.address < address + bytes;
      expect(live.some(overlaps)).toBe(false);
      live.push(block);
    }
    const { bytes } = heap;
    expect(bytes).toBeLessThan(20 << 20);
    for (const block of live) heap.free(block);
    expect(heap.usedBytes).toBe(0);
    expect(heap.allocate(bytes).address).toBe(0);
  });
});

test('large memories that were replaced do not pile up while the collector has nothing else to do', async () => {
  const backend = await open(2);
  const grow = Reflect.get(WebAssembly.Memory.prototype, 'grow');
  const grown = new Set();
  // A spy would keep each memory alive.
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (pages > 4000) grown.add(new WeakRef(this));
    return grow.call(this, pages);
  };
  try {
    for (let turn = 0; turn < 12; turn++) {
      backend.createBuffer('large', 300 << 20).destroy();
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  } finally {
    WebAssembly.Memory.prototype.grow = grow;
  }
  expect(grown.size).toBe(12);
  expect([...grown].filter((memory) => memory.deref()).length).toBeLessThan(6);
});
