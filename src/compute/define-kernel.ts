import type { Kernel, KernelBinding } from '../backend/kernel.ts';
import { source as collectives } from '../generated/compute/collectives.ts';

export interface KernelDefinition<Name extends string> {
  /** Names the kernel in errors, timings and diagrams. */
  readonly name: string;
  /** How it uses each buffer of group 0, in the order of the binding numbers. `write` is WGSL's `read_write`. */
  readonly bindings: Readonly<Record<Name, KernelBinding['access']>>;
  /** WGSL with the entry point `main`. It may use the constant `WG` and the `workgroup_` collectives. */
  readonly source: string;
  /** The value of `WG`: a power of two up to 256, which is the default. */
  readonly workgroupSize?: number;
}

const ENABLE_SUBGROUPS = 'enable subgroups;';

/**
 * Makes a kernel of the caller's own WGSL, for `graph.pass`. It runs on the GPU back end only, as the CPU back end's
 * kernels are translated when the package is built. Define it once: its pipeline is cached by its identity.
 */
export function defineKernel<Name extends string>(definition: KernelDefinition<Name>): Kernel<Name> {
  const { name, source, workgroupSize = 256 } = definition;
  if (![1, 2, 4, 8, 16, 32, 64, 128, 256].includes(workgroupSize)) {
    throw new RangeError(`The workgroup size of "${name}" must be a power of two up to 256, not ${workgroupSize}`);
  }
  const names = Object.keys(definition.bindings) as Name[];
  return {
    name,
    bindings: names.map((binding) => ({ name: binding, access: definition.bindings[binding] })),
    workgroupSize,
    // The caller's text starts on the first line, so that errors have its own line numbers.
    source: (options) =>
      `${options.subgroups ? ENABLE_SUBGROUPS : ''}${source}\n${collectives(options).replace(ENABLE_SUBGROUPS, '')}`,
  };
}
