/** Bundles each script of bench/ into out/bench/, to run on plain Node beside dist/ and the run-time dependencies. */
import { basename } from 'node:path';
import { globSync } from 'tinyglobby';
import { bundle } from './bundle.ts';

const entries = Object.fromEntries(globSync('bench/*.ts').map((file) => [basename(file, '.ts'), file]));
await bundle({ entries, outDir: 'out/bench', portable: false });
