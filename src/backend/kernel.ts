/** A compute shader, linked at build time. `npm run generate` makes one for each entry point under wgsl/. */
export interface Kernel<Binding extends string = string> {
  /** The file's path under wgsl/, and its variant if it has one: `raster/fine:solid`. */
  readonly name: string;
  /** The buffers that it binds, in the order of their binding numbers. */
  readonly bindings: readonly KernelBinding<Binding>[];
  /** The value of `WG` on a GPU, unless the back end is told to use another. */
  readonly workgroupSize: number;
  /** Whether a smaller `WG` gives the same results from the same dispatch, as in all of the package's own kernels. */
  readonly fitsAnyWorkgroup?: boolean;
  /** Complete WGSL with the entry point `main`. The package's own kernels load theirs here, so CPU users never do. */
  source(options: SourceOptions): string | Promise<string>;
  /** The package's own kernels lack this: the CPU back end has them by name, so that GPU users do not load them. */
  readonly wasm?: CompiledKernel;
}

export interface SourceOptions {
  readonly workgroupSize: number;
  readonly subgroups: boolean;
}

/** A kernel translated to a WebAssembly module. */
export interface CompiledKernel {
  readonly base64: string;
  /** The index of the one byte that differs between the module for shared memory, which this is, and the plain one. */
  readonly sharedFlagAt: number;
  /** The memory that each thread needs for itself. */
  readonly frameBytes: number;
  /** The least size of each binding. */
  readonly minimumBytes: readonly number[];
}

export interface KernelBinding<Name extends string = string> {
  readonly name: Name;
  /** `write` stands for WGSL's `read_write`. */
  readonly access: 'uniform' | 'read' | 'write';
}
