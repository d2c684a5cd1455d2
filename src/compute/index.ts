// The entry `tilewright/compute`: parallel primitives, and the graph that runs them and the renderer.
export type { Backend, BackendBuffer, PassTiming } from '../backend/backend.ts';
export type { Kernel } from '../backend/kernel.ts';
export { Graph, type GraphBuffer, type Readback } from '../graph/graph.ts';
export type { GraphResult, GraphRunOptions } from '../graph/runner.ts';
export { addCompaction, addWeightedCompaction, type Compaction, type WeightedCompaction } from './compaction.ts';
export { Compute, type ComputeOptions, type HistogramOptions } from './compute.ts';
export { defineKernel, type KernelDefinition } from './define-kernel.ts';
export { addFft, type FftOptions } from './fft.ts';
export {
  addHistogram,
  type Histogram,
  type HistogramLayout,
  type NumberBuffer,
  type PendingHistogram,
  type SampleBatch,
} from './histogram.ts';
export type { NumberFormat } from './ranks.ts';
export { addScan, type Scan, type ScanOptions } from './scan.ts';
