import { afterAll, beforeAll, describe, expect } from 'vitest';

import type { Backend } from '../../src/backend/backend.ts';
import { openBackend } from '../../src/backend/select.ts';
import { createWebGpuBackend } from '../../src/backend/webgpu/backend.ts';

/** Whether the only driver is one that could not run all the tests in five minutes. */
export const isSlow = process.env.TILEWRIGHT_TEST_GPU === 'slow';
/** The test files that use even a slow driver. */
const ESSENTIAL = /\/(golden|binning|scan|graph|webgpu|differential|floats)\.test\.ts$/;

const canUseGpu = () =>
  isSlow ? ESSENTIAL.test(expect.getState().testPath ?? '') : process.env.TILEWRIGHT_TEST_GPU !== 'missing';

/**
 * Whether this test file can use Dawn. The global set-up in adapter.ts finds out, and reports what is left out. The
 * files that share modules (see vitest.config.ts) must use `describeGpu` instead.
 */
export const hasGpu = canUseGpu();

/** A back end on a new device that is held to WebGPU's default limits. */
export function openTestGpu(options = {}) {
  return createWebGpuBackend({ defaultLimits: true, ...options });
}

const gpus = new Map<string, Promise<Backend>>();

/** Compiling kernels takes longer than most suites do, so those of one process share a device for each tuning. */
function sharedGpu(tuning): Promise<Backend> {
  const key = JSON.stringify(tuning);
  if (!gpus.has(key)) gpus.set(key, openTestGpu(tuning));
  return gpus.get(key)!;
}

const SWEEP = [1, 4, 64, 256].flatMap((workgroupSize) =>
  [true, false].map((subgroups) => ({ workgroupSize, subgroups })),
);

/** The back end of a suite, which is open while its tests run. */
export interface BackendContext {
  backend: Backend;
  /** The value of `WG` in every kernel, unless each has its own. */
  workgroupSize?: number;
}

function describeOn(name: string, open: () => Promise<Backend>, body, { skip = false, workgroupSize }) {
  describe.skipIf(skip)(name, () => {
    const context = { workgroupSize } as BackendContext;
    beforeAll(async () => {
      context.backend = await open();
    });
    afterAll(() => context.backend?.kind === 'cpu' && context.backend.dispose());
    body(context);
  });
}

/** Runs a suite on the GPU back end alone. */
export function describeGpu(
  name: string,
  body: (context: BackendContext) => void,
  tuning: { workgroupSize?: number; subgroups?: boolean } = {},
) {
  describeOn(name, () => sharedGpu(tuning), body, { skip: !canUseGpu(), workgroupSize: tuning.workgroupSize });
}

/** Runs one suite on the CPU and on Dawn. `sweep` adds several workgroup sizes, with subgroups on and off, or
 * those of a list. */
export function describeBackends(name: string, body: (context: BackendContext) => void, { sweep = false } = {}) {
  describeOn(`${name} (cpu)`, () => openBackend({ backend: 'cpu' }), body, { workgroupSize: 1 });
  describeGpu(`${name} (gpu)`, body);
  for (const tuning of Array.isArray(sweep) ? sweep : sweep ? SWEEP : []) {
    describeGpu(`${name} (gpu, WG ${tuning.workgroupSize}, ${tuning.subgroups ? 'subgroups' : 'plain'})`, body, tuning);
  }
}
