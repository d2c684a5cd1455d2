// `npm run generate`: turns every WGSL file into a TypeScript module, and every kernel into WebAssembly as well.
// See docs/kernels.md.
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import type { CompiledKernel } from '../src/backend/kernel.ts';
import type { LinkedCode } from '../src/backend/linked-source.ts';
import { compileCached } from './emit/cache.ts';
import { codeTableOf, emitCodes, emitCompiled, emitKernels, emitLibrary, kernelName } from './emit/kernels.ts';
import { emitLayouts } from './emit/layouts.ts';
import { Output } from './emit/output.ts';
import { linkKernel, linkLibrary, type LinkedKernel } from './link/kernel.ts';
import { Linker } from './link/linker.ts';
import { ShortNames } from './link/shorten.ts';
import { Sources } from './link/sources.ts';
import { CompileError } from './syntax/error.ts';
import { translateKernel } from './wasm/kernel.ts';
import { translateTransfer } from './wasm/transfers.ts';

const short = process.argv.includes('--readable') ? undefined : new ShortNames();
const errors = new Set<string>();

const library = new Output('src/generated');
const { compiled: table, codes } = await generate(['wgsl'], library, false);
for (const kind of ['clear', 'copy'] as const)
  table.set(kind, await compileCached(kind, '', () => translateTransfer(kind)));
library.write('wasm.ts', 'wgsl/', emitCompiled(table));
for (const file of new Set([...codes.keys()].map(codeTableOf)))
  library.write(file, 'wgsl/', emitCodes([...codes].filter(([path]) => codeTableOf(path) === file)));
library.sweep();

const tests = new Output('test/generated');
await generate(['test/wgsl', 'wgsl'], tests, true);
tests.sweep();

for (const message of errors) console.error(message);
if (errors.size > 0) process.exitCode = 1;

/**
 * Generates the files under the first root, and gives their kernels' Wasm by name and WGSL by path.
 * @param embed Whether each kernel carries its own Wasm and WGSL.
 */
async function generate(roots: readonly string[], output: Output, embed: boolean) {
  const sources = new Sources(roots);
  const compiled = new Map<string, CompiledKernel>();
  const codes = new Map<string, LinkedCode>();
  for (const relative of globSync('**/*.wgsl', { cwd: roots[0] }).sort()) {
    const file = `${roots[0]}/${relative}`;
    const path = relative.replace(/\.wgsl$/, '');
    const backendFolder = posix.relative(posix.dirname(`${output.folder}/${path}`), 'src/backend');
    output.keep(`${path}.ts`);
    await reporting(async () => {
      const kernel = linkKernel(sources, file, short);
      const code = linkLibrary(sources, file);
      if (kernel) codes.set(path, kernel.code);
      if (kernel) await reporting(() => compile(kernel, path, compiled));
      output.write(`${path}.ts`, file, [
        ...(kernel ? emitKernels(kernel, path, backendFolder, embed ? compiled : undefined) : []),
        ...(code ? emitLibrary(code, backendFolder) : []),
        ...emitLayouts(new Linker(sources, false), file),
      ]);
    });
  }
  return { compiled, codes };
}

async function compile(
  { main, bindings, readableCode, variants }: LinkedKernel,
  path: string,
  into: Map<string, CompiledKernel>,
) {
  for (const variant of variants) {
    const source = JSON.stringify([readableCode, variant.constants, bindings.length]);
    const name = kernelName(path, variant);
    into.set(name, await compileCached(name, source, () => translateKernel(variant.linker, main, bindings)));
  }
}

/** A mistake in one file does not stop the others from being written. */
async function reporting(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    errors.add(error.message);
  }
}
