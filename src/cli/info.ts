/** `tilewright info`. */
import { availableParallelism } from 'node:os';
import { inspectGpu, type GpuReport } from '../backend/select.ts';

export async function info(version: string): Promise<void> {
  const gpu = await inspectGpu();
  console.log(`Tilewright ${version}, on Node ${process.version}, ${process.platform} ${process.arch}`);
  console.log(`CPU:  WebAssembly with SIMD, on up to ${availableParallelism()} threads`);
  console.log(`GPU:  ${describeGpu(gpu)}`);
  console.log(`auto: ${describeChoice(gpu)}`);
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
