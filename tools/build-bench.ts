/** Bundles each script of bench/, and the soak, into out/bench/, to run on plain Node beside dist/. */
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { bundle } from './bundle.ts';

const entries = Object.fromEntries(globSync('bench/*.ts').map((file) => [basename(file, '.ts'), file]));
await bundle({ entries: { ...entries, soak: 'test/robustness/soak.ts' }, outDir: 'out/bench', portable: false });
