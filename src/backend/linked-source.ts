import type { SourceOptions } from './kernel.ts';

/** A kernel's WGSL: `common`, after one of the other two. Each of those starts with its directives. */
export interface LinkedCode {
  readonly plain: string;
  readonly subgroups: string;
  readonly common: string;
}

/** Puts together what the linker wrote. `constants` declares the values of a variant. */
export function linkedSource(code: LinkedCode, constants = ''): (options: SourceOptions) => string {
  return ({ workgroupSize, subgroups }) =>
    `${subgroups ? code.subgroups : code.plain}\nconst WG=${workgroupSize}u;const EXACT_FLOATS=false;${constants}\n${code.common}`;
}
