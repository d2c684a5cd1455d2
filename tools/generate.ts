// `npm run generate`: turns every WGSL file into a TypeScript module. See docs/kernels.md.
import { posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { Checker } from './check/checker.ts';
import { emitKernels, emitLibrary } from './emit/kernels.ts';
import { emitLayouts } from './emit/layouts.ts';
import { Output } from './emit/output.ts';
import { linkKernel, linkLibrary } from './link/kernel.ts';
import { Linker } from './link/linker.ts';
import { Sources } from './link/sources.ts';
import { CompileError } from './syntax/error.ts';

const errors = new Set<string>();

generate(['wgsl'], new Output('src/generated'));
generate(['test/wgsl', 'wgsl'], new Output('test/generated'));
for (const message of errors) console.error(message);
if (errors.size > 0) process.exitCode = 1;

/** Generates the files under the first root. One that is broken is reported, and does not stop the others. */
function generate(roots: readonly string[], output: Output): void {
  const sources = new Sources(roots);
  for (const relative of globSync('**/*.wgsl', { cwd: roots[0] }).sort()) {
    const file = `${roots[0]}/${relative}`;
    const path = relative.replace(/\.wgsl$/, '');
    output.keep(`${path}.ts`);
    try {
      const kernel = linkKernel(sources, file);
      const library = linkLibrary(sources, file);
      const backendFolder = posix.relative(posix.dirname(`${output.folder}/${path}`), 'src/backend');
      output.write(`${path}.ts`, file, [
        ...(kernel ? emitKernels(kernel, path, backendFolder) : []),
        ...(library ? emitLibrary(library, backendFolder) : []),
        ...emitLayouts(new Linker(sources, false), file),
      ]);
      for (const { linker } of kernel?.variants ?? []) {
        if (kernel?.main.kind === 'fn') new Checker(linker).checkFunction(kernel.main);
      }
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      errors.add(error.message);
    }
  }
  output.sweep();
}
