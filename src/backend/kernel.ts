/** A compute shader, linked at build time. `npm run generate` makes one for each entry point under wgsl/. */
export interface Kernel<Binding extends string = string> {
  /** The file's path under wgsl/, and its variant if it has one: `raster/fine:solid`. */
  readonly name: string;
  /** The buffers that it binds, in the order of their binding numbers. */
  readonly bindings: readonly KernelBinding<Binding>[];
  /** The value of `WG` on a GPU, unless the back end is told to use another. */
  readonly workgroupSize: number;
  /** Complete WGSL with the entry point `main`. */
  source(options: { workgroupSize: number; subgroups: boolean }): string;
}

export interface KernelBinding<Name extends string = string> {
  readonly name: Name;
  /** `write` stands for WGSL's `read_write`. */
  readonly access: 'uniform' | 'read' | 'write';
}
