import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseModule } from '../syntax/parser.ts';
import type { Module } from '../syntax/tree.ts';

/** WGSL files, each parsed once. Paths have forward slashes. */
export class Sources {
  private readonly modules = new Map<string, Module>();

  /** @param roots The folders that `package::` stands for, in the order that they are searched. */
  constructor(private readonly roots: readonly string[]) {}

  /** Adds a module that is not on disk. */
  define(file: string, source: string): void {
    this.modules.set(file, parseModule(file, source));
  }

  load(file: string): Module {
    if (!this.modules.has(file)) this.define(file, readFileSync(file, 'utf8'));
    return this.modules.get(file)!;
  }

  /** The file that a module path such as `package::raster::tiles` or `super::tiles` names in `importer`. */
  locate([head, ...rest]: readonly string[], importer: string): string | undefined {
    const folders = head === 'package' ? this.roots : head === 'super' ? [posix.dirname(importer)] : [];
    const steps = rest.map((step) => (step === 'super' ? '..' : step));
    return folders
      .map((folder) => `${posix.join(folder, ...steps)}.wgsl`)
      .find((file) => this.modules.has(file) || existsSync(file));
  }
}
