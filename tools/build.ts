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
    'host-node': 'src/host/node/index.ts',
    'host-browser': 'src/host/browser/index.ts',
  },
  outDir: 'dist',
  portable: true,
});

// The library is split finely, so that a page loads only what it uses. The command has a bundle of its own, with all
// that a plain render needs in one file, apart from what a worker thread loads.
await bundle({
  entries: { main: 'src/cli/main.ts' },
  outDir: 'dist/cli',
  portable: false,
  chunks: { job: /host[\\/]job\.ts/, core: /cli[\\/]program\.ts|wasm[\\/]backend\.ts|encoding-sniffer/ },
});
writeFileSync(manifest.bin.tilewright, "#!/usr/bin/env node\nimport './cli/main.js';\n", { mode: 0o755 });
