/** Writes the JavaScript of dist/: a file for each export of package.json, the command and the two hosts. */
import { chmodSync } from 'node:fs';
import { basename } from 'node:path';
import manifest from '../package.json' with { type: 'json' };
import { bundle } from './bundle.ts';

const exported = Object.values(manifest.exports)
  .filter((target) => typeof target !== 'string')
  .map((target) => [basename(target.default, '.js'), target.types.replace(/dist\/types(.*)\.d\.ts/, 'src$1.ts')]);

await bundle({
  entries: {
    ...Object.fromEntries(exported),
    cli: 'src/cli/main.ts',
    'host-node': 'src/host/node/index.ts',
    'host-browser': 'src/host/browser/index.ts',
  },
  outDir: 'dist',
  portable: true,
});
chmodSync(manifest.bin.tilewright, 0o755);
