// Turns commands into a job: a Wasm module and a block of arguments for each, and a frame for each thread.
import { BackendError } from '../../host/errors.ts';
import { createJob, type Job } from '../../host/job.ts';
import type { Command } from '../backend.ts';
import { ARGUMENTS, TRANSFER_BYTES } from './arguments.ts';
import type { BufferSet } from './buffer.ts';
import { aligned, type Block, type Heap } from './heap.ts';
import { moduleOf, type KernelModule } from './modules.ts';

/** Leaves room in a job's 32-bit counters for claims that come too late. */
const MAX_WORKGROUPS = 2 ** 30;

export interface EncodedJob {
  readonly job: Job;
  /** One for each step. */
  readonly modules: readonly KernelModule[];
  /** The memory of the arguments and the frames, to be freed when the job is over. */
  readonly block: Block;
}

interface Call {
  readonly module: KernelModule;
  readonly workgroups: readonly number[];
  readonly bindings: readonly (Block | Uint32Array)[];
}

export function encodeJob(commands: readonly Command[], buffers: BufferSet, heap: Heap, threads: number): EncodedJob {
  const calls = commands.map((command) => toCall(command, buffers, threads > 1));
  const frameBytes = aligned(calls.reduce((most, { module }) => Math.max(most, module.compiled.frameBytes), 0));
  const words = new Uint32Array(calls.reduce((sum, call) => sum + wordsOf(call), 0));
  const block = heap.allocate(threads * frameBytes + words.byteLength);
  const base = block.address + threads * frameBytes;
  let end = 0;
  const steps = calls.map(({ module, workgroups, bindings }) => {
    const start = end;
    end += ARGUMENTS.bindings + 2 * bindings.length;
    words.set(workgroups, start + ARGUMENTS.workgroups);
    for (const [index, binding] of bindings.entries()) {
      const isInline = binding instanceof Uint32Array;
      words[start + ARGUMENTS.bindings + 2 * index] = isInline ? base + 4 * end : binding.address;
      words[start + ARGUMENTS.bindings + 2 * index + 1] = sizeOf(binding);
      if (isInline) words.set(binding, end);
      if (isInline) end += binding.length;
    }
    return { module: module.id, args: base + 4 * start, workgroups: product(workgroups) };
  });
  heap.view(base, words.byteLength).set(new Uint8Array(words.buffer));
  const frames = Array.from({ length: threads }, (_, thread) => block.address + thread * frameBytes);
  return { job: createJob(steps, frames), modules: calls.map(({ module }) => module), block };
}

function toCall(command: Command, buffers: BufferSet, shared: boolean): Call {
  if (command.kind !== 'dispatch') {
    const ranges =
      command.kind === 'clear'
        ? [command.range]
        : [{ buffer: command.to, byteOffset: command.toByteOffset, bytes: command.from.bytes }, command.from];
    return {
      module: moduleOf({ name: command.kind }, shared),
      workgroups: [Math.ceil(ranges[0].bytes / TRANSFER_BYTES), 1, 1],
      bindings: ranges.map((range) => buffers.locate(range)),
    };
  }
  const { kernel, label, workgroups } = command;
  if (!workgroups.every((count) => Number.isInteger(count) && count >= 0) || product(workgroups) > MAX_WORKGROUPS) {
    throw new BackendError(`Pass "${label}" cannot have ${workgroups.join(' × ')} workgroups`);
  }
  const module = moduleOf(kernel, shared);
  const bindings = kernel.bindings.map(({ name }, index) => {
    const given = command.bindings[index];
    const binding =
      given instanceof Uint32Array ? given : buffers.locate({ buffer: given, byteOffset: 0, bytes: given?.bytes });
    const least = module.compiled.minimumBytes[index];
    if (sizeOf(binding) < least) throw new BackendError(`Pass "${label}" needs at least ${least} bytes for "${name}"`);
    return binding;
  });
  return { module, workgroups, bindings };
}

function wordsOf({ bindings }: Call): number {
  const inline = bindings.reduce((sum, binding) => sum + (binding instanceof Uint32Array ? binding.length : 0), 0);
  return ARGUMENTS.bindings + 2 * bindings.length + inline;
}

function sizeOf(binding: Block | Uint32Array): number {
  return binding instanceof Uint32Array ? binding.byteLength : binding.bytes;
}

function product([x, y, z]: readonly number[]): number {
  return x * y * z;
}
