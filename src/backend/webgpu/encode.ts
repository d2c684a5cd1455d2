import type { Command, RunOptions } from '../backend.ts';
import { asDeviceBuffer } from './buffer.ts';
import type { PipelineCache } from './pipelines.ts';
import type { PassTimer } from './timer.ts';

export interface Encoding {
  readonly pipelines: PipelineCache;
  /** The bind group of each dispatch, in order. */
  readonly groups: Iterator<GPUBindGroup, undefined>;
  readonly timer: PassTimer;
  readonly timed: RunOptions['timed'];
}

/**
 * Records commands in as few compute passes as it can: only a clear, a copy or the timing of each dispatch ends one.
 * @returns The label of each pass that was timed.
 */
export function encodeCommands(
  encoder: GPUCommandEncoder,
  commands: readonly Command[],
  { pipelines, groups, timer, timed }: Encoding,
): string[] {
  const labels: string[] = [];
  let pass: GPUComputePassEncoder | undefined;

  const beginPass = (label: string): GPUComputePassEncoder => {
    if (!timed) return encoder.beginComputePass();
    labels.push(timed === 'whole' ? 'whole' : label);
    return encoder.beginComputePass({ timestampWrites: timer.writes(labels.length - 1) });
  };

  for (const command of commands) {
    if (command.kind !== 'dispatch' || timed === true) {
      pass?.end();
      pass = undefined;
    }
    if (command.kind === 'dispatch') {
      pass ??= beginPass(command.label);
      pass.setPipeline(pipelines.get(command.kernel).handle);
      pass.setBindGroup(0, groups.next().value);
      pass.dispatchWorkgroups(...command.workgroups);
    } else if (command.kind === 'clear') {
      const { buffer, byteOffset, bytes } = command.range;
      encoder.clearBuffer(asDeviceBuffer(buffer).handle, byteOffset, bytes);
    } else {
      const { buffer, byteOffset, bytes } = command.from;
      const [from, to] = [asDeviceBuffer(buffer).handle, asDeviceBuffer(command.to).handle];
      encoder.copyBufferToBuffer(from, byteOffset, to, command.toByteOffset, bytes);
    }
  }
  pass?.end();
  return labels;
}
