/** A place in a WGSL file. Lines and columns count from 1. */
export interface Position {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** WGSL that is wrong, or outside the subset that the translator takes. */
export class CompileError extends Error {
  constructor({ file, line, column }: Position, reason: string) {
    super(`${file}:${line}:${column}: ${reason}`);
  }
}
