import type { Kernel } from './kernel.ts';

/** A kernel's WGSL: `common`, after one of the other two. Each of those starts with its directives. */
export interface LinkedCode {
  readonly plain: string;
  readonly subgroups: string;
  readonly common: string;
}

/** Makes a kernel from what the linker wrote. `constants` declares the values of its variant. */
export function linkedKernel<Binding extends string>(
  description: Omit<Kernel<Binding>, 'source'>,
  code: LinkedCode,
  constants: string,
): Kernel<Binding> {
  return {
    ...description,
    source: ({ workgroupSize, subgroups }) =>
      `${subgroups ? code.subgroups : code.plain}\nconst WG=${workgroupSize}u;${constants}\n${code.common}`,
  };
}
