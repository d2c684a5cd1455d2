import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseSvg } from 'tilewright/svg';
import { globSync } from 'tinyglobby';
import type { Input } from './contender.ts';
import { GENERATED_SCENES } from './generated-scenes.ts';

/** Writes each input to `scratch` as plain SVG, and finds the size at which all renderers are to draw it. */
export async function prepareInputs(paths: string[], width: number | undefined, scratch: string): Promise<Input[]> {
  const sources =
    paths.length > 0
      ? paths.flatMap(filesAt).map((file) => [basename(file).replace(/\.svgz?$/, ''), () => readSvg(file)] as const)
      : Object.entries(GENERATED_SCENES);
  const inputs: Input[] = [];
  for (const [name, read] of sources) {
    const [svg, file] = [read(), join(scratch, `${inputs.length}.svg`)];
    writeFileSync(file, svg);
    const size = (await parseSvg(svg, { fileName: name, fonts: { system: false } })).toScene({ width });
    inputs.push({ name, file, width: size.width, height: size.height });
  }
  return inputs;
}

function filesAt(path: string): string[] {
  return statSync(path).isDirectory() ? globSync('*.{svg,svgz}', { cwd: path, absolute: true }).toSorted() : [path];
}

export function readSvg(file: string): Uint8Array {
  return file.endsWith('.svgz') ? gunzipSync(readFileSync(file)) : readFileSync(file);
}
