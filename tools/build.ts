/** Writes the JavaScript of dist/: a file for each export of package.json, the command and the two hosts. */
import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { bundle } from './bundle.ts';

const exported = Object.values(manifest.exports)
  .filter((target) => typeof target !== 'string')
  .map((target) => [basename(target.default, '.js'), target.types.replace(/dist\/types(.*)\.d\.ts/, 'src$1.ts')]);

await bundle({
  entries: {
    ...Object.fromEntries(exported),
    'gpu-probe': 'src/cli/gpu-probe.ts',
    'host-node': 'src/host/node/index.ts',
    'host-browser': 'src/host/browser/index.ts',
  },
  outDir: 'dist',
  portable: true,
});

// The library is split finely, so that a page loads only what it uses. The command has a bundle of its own, with all
// that a plain render needs in one file, since each further file is several trips to the thread pool.
await bundle({
  entries: { main: 'src/cli/main.ts' },
  outDir: 'dist/cli',
  portable: false,
  isCommand: true,
  chunks: { core: /cli[\\/]main\.ts|wasm[\\/]backend\.ts|encoding-sniffer/ },
  elsewhere: { 'src/host/node/worker.ts': '../node-worker.js', 'src/cli/gpu-probe.ts': '../gpu-probe.js' },
});

// From version 22.1, Node can keep the compiled code for the next run.
const LAUNCHER = `#!/usr/bin/env node
process.getBuiltinModule('node:module').enableCompileCache?.();
await import('./cli/main.js');
`;
writeFileSync(manifest.bin.tilewright, LAUNCHER, { mode: 0o755 });
