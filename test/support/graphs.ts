import { Graph, type GraphBuffer } from '../../src/graph/graph.ts';
import { AddParams, kernel } from '../generated/add.ts';

/** Adds a pass that adds `amount` to each word of `input`. */
export function addAmount(graph: Graph, input: GraphBuffer, amount: number, label = `add ${amount}`) {
  const count = input.bytes / 4;
  const output = graph.buffer(`after ${label}`, input.bytes);
  graph.pass(kernel, { params: AddParams.pack({ count, amount }), input, output }, count, label);
  return output;
}

/** Adds each of the amounts to the words, in a pass of its own. */
export async function runChain(runner, words: number[], amounts: number[], options = {}) {
  const graph = new Graph();
  const input = graph.upload('words', Uint32Array.from(words));
  const read = graph.read(amounts.reduce((buffer, amount) => addAmount(graph, buffer, amount), input));
  const result = await runner.run(graph, options);
  return { words: [...new Uint32Array(result.get(read))], timings: result.timings };
}
