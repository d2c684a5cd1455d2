// Writes the TypeScript that describes a linked kernel.
import type { CompiledKernel } from '../../src/backend/kernel.ts';
import type { LinkedCode } from '../../src/backend/linked-source.ts';
import type { LinkedKernel, Variant } from '../link/kernel.ts';
import { declareConstants } from '../link/linker.ts';

/** The name that a variant has at run time. `path` is the file's, under its root and without its extension. */
export function kernelName(path: string, variant: Variant): string {
  return variant.name ? `${path}:${variant.name}` : path;
}

/** The file that holds a kernel's WGSL. Filters have their own, since most programs run none. */
export const codeTableOf = (path: string): string => (/^filters\/|fft/.test(path) ? 'filter-wgsl.ts' : 'wgsl.ts');

/**
 * @param backendFolder Where src/backend is, as seen from the generated file.
 * @param compiled The Wasm, by name, of the kernels that are to carry their own, and their WGSL too. Others find their
 * WGSL in the table of `codeTableOf(path)`.
 */
export function emitKernels(
  kernel: LinkedKernel,
  path: string,
  backendFolder: string,
  compiled?: ReadonlyMap<string, CompiledKernel>,
): string[] {
  const { workgroupSize, variants } = kernel;
  const bindings = kernel.bindings.map(({ name, access }) => ({ name, access }));
  const type = `Kernel<${bindings.map(({ name }) => `'${name}'`).join(' | ') || 'never'}>`;
  const make = (variant: Variant) => {
    const constants = JSON.stringify(declareConstants(variant.constants));
    const source = compiled
      ? `/* @__PURE__ */ linkedSource(code, ${constants})`
      : `async (options) => linkedSource(await code(), ${constants})(options)`;
    const name = kernelName(path, variant);
    const wasm = compiled?.has(name) ? `, wasm: ${JSON.stringify(compiled.get(name))}` : '';
    return `{ name: '${name}', bindings, workgroupSize: ${workgroupSize}, fitsAnyWorkgroup: true, source: ${source}${wasm} }`;
  };
  const names = variants.map(({ name }) => `'${name}'`);
  const entries = variants.map((variant, index) => `  ${names[index]}: ${make(variant)},\n`);
  return [
    `import type { Kernel } from '${backendFolder}/kernel.ts';`,
    `import { linkedSource } from '${backendFolder}/linked-source.ts';`,
    compiled
      ? `const code = ${JSON.stringify(kernel.code)};`
      : `const code = async () => (await import('${'../'.repeat(path.split('/').length - 1) || './'}${codeTableOf(path)}')).codes['${path}'];`,
    `const bindings = ${JSON.stringify(bindings)} as const;`,
    variants[0].name
      ? `export const kernels: Readonly<Record<${names.join(' | ')}, ${type}>> = {\n${entries.join('')}};`
      : `export const kernel: ${type} = ${make(variants[0])};`,
  ];
}

export function emitLibrary(code: LinkedCode, backendFolder: string): string[] {
  return [
    `import { linkedSource } from '${backendFolder}/linked-source.ts';`,
    `export const source = /* @__PURE__ */ linkedSource(${JSON.stringify(code)});`,
  ];
}

/** A table in which the package's kernels find their WGSL. */
export function emitCodes(codes: readonly (readonly [path: string, code: LinkedCode])[]): string[] {
  return [
    `import type { LinkedCode } from '../backend/linked-source.ts';`,
    `export const codes: Readonly<Record<string, LinkedCode>> = ${JSON.stringify(Object.fromEntries(codes))};`,
  ];
}

/** The table in which the CPU back end finds the package's kernels. */
export function emitCompiled(compiled: ReadonlyMap<string, CompiledKernel>): string[] {
  return [
    `import type { CompiledKernel } from '../backend/kernel.ts';`,
    'export const compiledKernels: Readonly<Record<string, CompiledKernel | undefined>> = {',
    ...[...compiled].map(([name, kernel]) => `  '${name}': ${JSON.stringify(kernel)},`),
    '};',
  ];
}
