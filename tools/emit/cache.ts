// Compiled kernels, kept between runs. Loading binaryen alone takes longer than the rest of `npm run generate`.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import type { CompiledKernel } from '../../src/backend/kernel.ts';
import type { Translation } from '../wasm/kernel.ts';

const FOLDER = 'node_modules/.cache/tilewright';
const COMPILER_FILES = [
  'tools/{syntax,link,check,wasm}/*',
  'src/backend/wasm/arguments.ts',
  'node_modules/binaryen/package.json',
];

const compiler = createHash('sha256');
for (const file of globSync(COMPILER_FILES).sort()) compiler.update(readFileSync(file));

/** @param source All that the translation depends on, besides the compiler itself. */
export async function compileCached(
  name: string,
  source: string,
  translate: () => Translation,
): Promise<CompiledKernel> {
  const file = `${FOLDER}/${compiler
    .copy()
    .update(name + source)
    .digest('hex')}.json`;
  if (!existsSync(file)) {
    const translation = translate();
    const { assemble } = await import('../wasm/assemble.ts');
    mkdirSync(FOLDER, { recursive: true });
    // Another run may read the file at any moment, so it appears whole.
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(assemble(translation, name)));
    renameSync(`${file}.${process.pid}`, file);
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}
