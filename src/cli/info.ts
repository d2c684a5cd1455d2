/** `tilewright info`. */
import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { GpuReport } from '../backend/select.ts';
import { print } from './messages.ts';

export function info(version: string): void {
  const gpu = probeGpu();
  print(`Tilewright ${version}, on Node ${process.version}, ${process.platform} ${process.arch}`);
  print(`CPU:  WebAssembly with SIMD, on up to ${availableParallelism()} threads`);
  print(`GPU:  ${describeGpu(gpu)}`);
  print(`auto: ${describeChoice(gpu)}`);
}

/** Asks in another process, since drivers write straight to the terminal, and a broken one may crash. */
function probeGpu(): GpuReport {
  const probe = fileURLToPath(new URL('./gpu-probe.ts', import.meta.url));
  const { status, signal, stdout } = spawnSync(process.execPath, [...process.execArgv, probe], { encoding: 'utf8' });
  if (status !== 0) return { found: false, reason: `looking for one ended with ${signal ?? `status ${status}`}` };
  return JSON.parse(stdout.trim().split('\n').at(-1)!);
}

function describeGpu(gpu: GpuReport): string {
  if (!gpu.found) return `none: ${gpu.reason}`;
  return [
    gpu.name,
    gpu.software ? 'software' : 'hardware',
    `${gpu.subgroups ? 'with' : 'no'} subgroups`,
    `${gpu.timestamps ? 'with' : 'no'} pass timing`,
    `buffers of up to ${Math.round(gpu.maxBufferBytes / 2 ** 20)} MiB`,
  ].join('; ');
}

function describeChoice(gpu: GpuReport): string {
  if (!gpu.found) return 'the CPU';
  return gpu.software ? 'the CPU, which is faster than a software GPU' : 'the GPU, once the work repays its start-up';
}
