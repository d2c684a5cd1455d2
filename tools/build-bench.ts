/** Bundles each script of bench/, the fuzzer and the soak into out/bench/, to run on plain Node beside dist/. */
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { bundle } from './bundle.ts';

const scripts = globSync(['bench/*.ts', 'test/robustness/{fuzz,soak}.ts']);
const entries = Object.fromEntries(scripts.map((file) => [basename(file, '.ts'), file]));
await bundle({ entries, outDir: 'out/bench', portable: false });
