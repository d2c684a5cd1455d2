// Kernels as Wasm modules. Each is compiled when it is first used, once for the whole process.
import { host } from '#host';
import { compiledKernels } from '../../generated/wasm.ts';
import { BackendError } from '../../host/errors.ts';
import type { CompiledKernel, Kernel } from '../kernel.ts';

export interface KernelModule {
  readonly id: number;
  readonly module: WebAssembly.Module;
  readonly compiled: CompiledKernel;
}

/** The flags of a memory that has a maximum size and is not shared. */
const UNSHARED_LIMITS = 1;

const sharedModules = new WeakMap<CompiledKernel, KernelModule>();
const plainModules = new WeakMap<CompiledKernel, KernelModule>();
let moduleCount = 0;

/** @param shared Whether the module is to import shared memory. */
export function moduleOf({ name, wasm }: Pick<Kernel, 'name' | 'wasm'>, shared: boolean): KernelModule {
  const compiled = wasm ?? compiledKernels[name];
  if (!compiled) throw new BackendError(`The kernel "${name}" has no WebAssembly, so it can only run on a GPU`);
  const modules = shared ? sharedModules : plainModules;
  let found = modules.get(compiled);
  if (!found) {
    const bytes = new Uint8Array(host.decodeBase64(compiled.base64));
    if (!shared) bytes[compiled.sharedFlagAt] = UNSHARED_LIMITS;
    found = { id: moduleCount++, module: new WebAssembly.Module(bytes), compiled };
    modules.set(compiled, found);
  }
  return found;
}
