/** `npm start [NAME]`: draws a scene of scenes/ and writes out/NAME.png. */
import { existsSync, readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { streamPng } from '../src/node/png.ts';
import { sharedRenderer } from '../src/node/shared-renderer.ts';
import { writeFileAtomically } from '../src/node/write-file.ts';

const name = process.argv[2] ?? 'showcase';
const file = resolve('scenes', `${name}.ts`);
if (!existsSync(file)) {
  const names = readdirSync('scenes').flatMap((entry) => /^(.*)\.ts$/.exec(entry)?.[1] ?? []);
  console.error(`There is no scene "${name}". The scenes are: ${names.join(', ')}`);
  process.exit(2);
}

const { default: picture } = await import(pathToFileURL(file).href);
const { scene, ...options } = typeof picture === 'function' ? await picture() : picture;
const output = resolve('out', `${name}.png`);
await writeFileAtomically(output, streamPng(options, (await sharedRenderer()).renderBands(scene, options)));
console.log(`Drew ${name} at ${options.width}×${options.height}: ${output}`);
