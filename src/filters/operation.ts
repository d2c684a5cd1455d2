import type { Kernel } from '../backend/kernel.ts';
import type { Box } from '../geometry/box.ts';
import type { BlockPlan } from './convolution/blocks.ts';

/** What a pass does. It holds nothing of the pictures that it is done to, so many passes can share one. */
export type Operation = TiledOperation | BlockOperation;

interface Needs {
  /** The work of one pixel, in pixels of a plain pass. Default 1. */
  readonly cost?: number;
  /** What it reads of input number `input` to make `output`. Default: the same pixels. */
  needs?(output: Box, input: number): Box;
}

export type TiledKernel = Kernel<'atlas' | 'pool' | 'batch' | 'tasks' | 'owners' | 'table' | 'settings'>;

/** A kernel that works tile by tile, as wgsl/filters/task.wgsl describes. */
export interface TiledOperation extends Needs {
  readonly kernel: TiledKernel;
  /** One element of the kernel's `settings`. */
  readonly settings: Uint32Array;
  /** What it reads from the kernel's `table`. */
  readonly table?: Float32Array;
  /** Whether its lines are columns. */
  readonly transposed?: boolean;
}

/** A convolution by FFT. */
export interface BlockOperation extends Needs {
  readonly blocks: BlockPlan;
}
