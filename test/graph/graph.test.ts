import { describe, expect, test } from 'vitest';

import { Graph } from '../../src/graph/graph.ts';
import { GraphRunner } from '../../src/graph/runner.ts';
import { OutOfMemoryError } from '../../src/host/errors.ts';
import { AddParams, kernel } from '../generated/add.ts';
import { expectSameNumbers, randomWords } from '../support/arrays.ts';
import { describeBackends } from '../support/backends.ts';
import { addAmount, runChain } from '../support/graphs.ts';
import { seeded } from '../support/random.ts';

describe('building a graph', () => {
  test('buffers whose lifetimes do not overlap share memory', () => {
    const graph = new Graph();
    let buffer = graph.upload('start', new Uint32Array(100));
    for (let pass = 0; pass < 10; pass++) buffer = addAmount(graph, buffer, 1);
    expect(graph.bytes).toBe(2 * 400);
  });

  test('they still do among hundreds of uploads, which all live from the start', () => {
    const graph = new Graph();
    const uploads = Array.from({ length: 300 }, () => graph.upload('small', new Uint32Array(1)));
    let buffer = graph.upload('start', new Uint32Array(100));
    for (const upload of uploads) graph.copy(upload, 0, (buffer = addAmount(graph, buffer, 1)), 0, 4);
    expect(graph.bytes).toBe(2 * 400 + 300 * 4);
  });

  test('mistakes are refused with the name of the pass or buffer', () => {
    const graph = new Graph();
    const params = AddParams.pack({ count: 1, amount: 1 });
    const [input, output] = [graph.buffer('a', 8), graph.buffer('b', 8)];
    expect(() => graph.pass(kernel, { params, input, output: input }, 1, 'p')).toThrow('"p" writes "a"');
    expect(() => graph.pass(kernel, { params, input } as never, 1, 'p')).toThrow(
      'graph buffer for its binding "output"',
    );
    expect(() => graph.pass(kernel, { params, input, output }, NaN, 'p')).toThrow('"p" cannot run NaN workgroups');
    expect(() => graph.read(input, 4, 8)).toThrow('inside buffer "a" of 8 bytes');
    expect(() => graph.copy(input, 2, output, 0, 4)).toThrow('not whole words');
    expect(() => graph.buffer('c', -4)).toThrow('"c" cannot hold -4 bytes');
  });

  test('the diagram shows what flows between the steps, and labels stay text', () => {
    const graph = new Graph();
    const first = addAmount(graph, graph.upload('words', new Uint32Array(1)), 1, 'first');
    graph.read(addAmount(graph, first, 2, '"<b>'));
    expect(graph.diagram().split('\n  ')).toEqual([
      'flowchart TD',
      'step0["first"]',
      'input0[("upload")]',
      'input0 -->|"words"| step0',
      'step1["#34;#60;b#62;"]',
      'step0 -->|"after first"| step1',
      'output[("read back")]',
      'step1 -->|"after #34;#60;b#62;"| output',
    ]);
  });
});

describeBackends('running a graph', (context) => {
  test('random graphs of passes, copies and zeroed buffers match a model without shared memory', async () => {
    const runner = new GraphRunner(context.backend);
    const random = seeded(1);
    const pick = (list) => list[Math.floor(random() * list.length)];
    for (let round = 0; round < 30; round++) {
      const graph = new Graph();
      const known = [];
      for (let step = 0; step < 25; step++) {
        const length = pick([0, 1, 5, 300, 700]);
        const [from, to] = [pick(known), pick(known)];
        const action = step === 0 ? 'upload' : pick(['upload', 'zeroed', 'add', 'add', 'copy']);
        if (action === 'upload') {
          const words = randomWords(random, length);
          known.push({ buffer: graph.upload('upload', words), words: words.slice() });
        } else if (action === 'zeroed') {
          known.push({ buffer: graph.buffer('zeroed', length * 4, { zeroed: true }), words: new Uint32Array(length) });
        } else if (action === 'add') {
          known.push({ buffer: addAmount(graph, from.buffer, step), words: from.words.map((word) => word + step) });
        } else if (from !== to) {
          const count = Math.min(from.words.length, to.words.length) >> 1;
          graph.copy(from.buffer, count * 4, to.buffer, 0, count * 4);
          to.words.set(from.words.subarray(count, 2 * count));
        }
      }
      const checks = known
        .filter(() => random() < 0.3)
        .map(({ buffer, words }) => ({ read: graph.read(buffer), words }));
      const result = await runner.run(graph);
      for (const { read, words } of checks) expectSameNumbers(new Uint32Array(result.get(read)), words);
    }
    runner.dispose();
  });

  test('more than 65,535 workgroups are folded', async () => {
    const words = Array.from({ length: 140_001 }, (_, index) => index);
    const result = await runChain(new GraphRunner(context.backend), words, [1]);
    expectSameNumbers(
      result.words,
      words.map((word) => word + 1),
    );
  });

  test('uploads of any size arrive whole', async () => {
    const runner = new GraphRunner(context.backend);
    for (const bytes of [3, (3 << 20) + 1, (17 << 20) + 8, 9 << 20]) {
      const data = new Uint8Array(randomWords(seeded(bytes), (bytes >> 2) + 2).buffer, 1, bytes);
      const graph = new Graph();
      const read = graph.read(graph.upload('bytes', data));
      expect(Buffer.compare(new Uint8Array((await runner.run(graph)).get(read), 0, bytes), data)).toBe(0);
    }
    runner.dispose();
  });

  test('overlapping runs keep to their own buffers', async () => {
    const runner = new GraphRunner(context.backend);
    const results = await Promise.all(Array.from({ length: 32 }, (_, run) => runChain(runner, [run], [run, 1000])));
    expect(results.map(({ words }) => words[0])).toEqual(results.map((_, run) => 2 * run + 1000));
  });

  test('a timed run times each pass, however many there are', async () => {
    const amounts = Array.from({ length: 2100 }, (_, index) => index);
    const { words, timings } = await runChain(new GraphRunner(context.backend), [0], amounts, { timed: true });
    expect(words).toEqual([(2099 * 2100) / 2]);
    expect(timings.map(({ label }) => label)).toEqual(amounts.map((amount) => `add ${amount}`));
    expect(timings.reduce((sum, { milliseconds }) => sum + milliseconds, 0)).toBeGreaterThan(0);
  });

  test('the pool is reused by a like run and stays bounded over unlike ones', async () => {
    const runner = new GraphRunner(context.backend);
    const runWith = async (bytes) => {
      const graph = new Graph();
      graph.read(graph.buffer('buffer', bytes), 0, 4);
      await runner.run(graph);
      return runner.pooledBytes;
    };
    expect(await runWith(1_000_000)).toBe(await runWith(999_000));
    for (let bytes = 1 << 20; bytes < 40 << 20; bytes = Math.ceil(bytes * 1.15)) {
      expect(await runWith(bytes)).toBeLessThanOrEqual((64 << 20) + bytes * 1.125);
    }
    runner.dispose();
    expect(runner.pooledBytes).toBe(0);
  });

  test('a buffer past the limit, or an aborted signal, fails that run alone', async () => {
    const runner = new GraphRunner(context.backend);
    const graph = new Graph();
    graph.read(graph.buffer('vast', context.backend.maxBufferBytes + 4), 0, 4);
    await expect(runner.run(graph)).rejects.toThrow(OutOfMemoryError);
    await expect(runChain(runner, [1], [1], { signal: AbortSignal.abort(new Error('stop')) })).rejects.toThrow('stop');
    expect((await runChain(runner, [1], [1])).words).toEqual([2]);
  });
});
