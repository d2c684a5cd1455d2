import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { globSync } from 'tinyglobby';

/** A folder of generated files. Files that have not changed keep their dates, so that other tools' caches hold. */
export class Output {
  private readonly kept = new Set<string>();

  constructor(readonly folder: string) {}

  /** Spares a file of an earlier run from `sweep`. */
  keep(path: string): void {
    this.kept.add(path);
  }

  write(path: string, origin: string, statements: readonly string[]): void {
    this.keep(path);
    const file = `${this.folder}/${path}`;
    const text = `// Generated from ${origin} by \`npm run generate\`. Do not edit.\n${statements.join('\n') || 'export {};'}\n`;
    if (existsSync(file) && readFileSync(file, 'utf8') === text) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  /** Removes the files whose sources are gone. */
  sweep(): void {
    for (const path of globSync('**/*.ts', { cwd: this.folder })) {
      if (!this.kept.has(path)) rmSync(`${this.folder}/${path}`);
    }
  }
}
