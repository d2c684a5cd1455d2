import { linkedSource } from '../../src/backend/linked-source.ts';
import { linkKernel } from '../../tools/link/kernel.ts';
import { ShortNames } from '../../tools/link/shorten.ts';
import { Sources } from '../../tools/link/sources.ts';
import { assemble } from '../../tools/wasm/assemble.ts';
import { translateKernel } from '../../tools/wasm/kernel.ts';
import { dispatch, upload, whole } from '../support/commands.ts';

/** Links `virtual/main.wgsl` of some files that are given by name. */
export function link(files, shortNames) {
  const sources = new Sources(['virtual', 'test/wgsl']);
  for (const [name, text] of Object.entries(files)) sources.define(`virtual/${name}.wgsl`, text);
  return linkKernel(sources, 'virtual/main.wgsl', shortNames);
}

export function translate(files) {
  const linked = link(files, new ShortNames());
  return { linked, translation: translateKernel(linked.variants[0].linker, linked.main, linked.bindings) };
}

let kernelCount = 0;

/** A kernel for both back ends, with one invocation to a workgroup. */
export function compile(main, otherFiles = {}) {
  const { linked, translation } = translate({ main, ...otherFiles });
  return {
    name: `test ${kernelCount++}`,
    bindings: linked.bindings.map(({ name, access }) => ({ name, access })),
    workgroupSize: 1,
    source: linkedSource(linked.code),
    wasm: assemble(translation),
  };
}

/** Runs a kernel on copies of some typed arrays, and gives the storage buffers as it left them. */
export async function execute(backend, kernel, arrays, workgroups = 1) {
  const stored = kernel.bindings.filter(({ access }) => access !== 'uniform').map(({ name }) => name);
  const buffers = Object.fromEntries(stored.map((name) => [name, upload(backend, arrays[name])]));
  const command = dispatch(kernel, { ...arrays, ...buffers }, workgroups);
  const { reads } = await backend.run([command], { reads: Object.values(buffers).map(whole) });
  for (const buffer of Object.values(buffers)) buffer.destroy();
  return Object.fromEntries(stored.map((name, index) => [name, new arrays[name].constructor(reads[index])]));
}
