import { afterAll, expect } from 'vitest';
import type { Pixels } from '../../src/image/pixels.ts';
import { Renderer } from '../../src/render/renderer.ts';
import { type SceneOptions, type SvgOptions, parseSvg } from '../../src/svg/index.ts';

export const CLEAR = [0, 0, 0, 0];
export const RED = [255, 0, 0, 255];
export const LIME = [0, 255, 0, 255];
export const BLUE = [0, 0, 255, 255];

let renderer: Promise<Renderer> | undefined;
afterAll(async () => (await renderer)?.dispose());

/** A 40 by 40 file with this content. */
export const svg = (content: string, attributes = 'width="40" height="40"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${attributes}>${content}</svg>`;

export interface Picture extends Pixels {
  readonly warnings: string[];
  readonly at: (x: number, y: number) => number[];
}

export async function drawFile(source: string | Uint8Array, options: SvgOptions & SceneOptions = {}): Promise<Picture> {
  const warnings: string[] = [];
  const document = await parseSvg(source, { ...options, onWarning: ({ message }) => warnings.push(message) });
  const { scene, width, height } = document.toScene(options);
  renderer ??= Renderer.create({ backend: 'cpu', threads: 1 });
  const { data } = await (await renderer).render(scene, { width, height });
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
  return { width, height, data, warnings, at };
}

export const draw = (content: string, options?: SvgOptions & SceneOptions) => drawFile(svg(content), options);

/** The largest difference in any premultiplied channel. */
export function difference({ data: a }: Pixels, { data: b }: Pixels): number {
  let most = a.length === b.length ? 0 : Infinity;
  for (let at = 0; at < a.length; at++) {
    const alpha = at | 3;
    most = Math.max(most, Math.abs(at === alpha ? a[at] - b[at] : (a[at] * a[alpha] - b[at] * b[alpha]) / 255));
  }
  return most;
}

/** Expects `actual` to show what `plain` shows, but for rounding. `plain` must show something. */
export function expectSamePicture(actual: Pixels, plain: Picture): void {
  expect(plain.warnings).toEqual([]);
  expect(plain.data.some((byte) => byte > 0)).toBe(true);
  expect(difference(actual, plain)).toBeLessThanOrEqual(2);
}

/** A feature by name, content that uses it, and content that draws the same without it. */
export type Equivalence = readonly [name: string, content: string, plain: string];

export async function expectEquivalent(_name: string, content: string, plain: string): Promise<void> {
  expectSamePicture(await draw(content), await draw(plain));
}

/** A rectangle as a path, which needs the least of the front end. */
export const box = (x: number, y: number, width: number, height: number, attributes = 'fill="lime"') =>
  `<path d="M${x} ${y}h${width}v${height}h${-width}z" ${attributes}/>`;

/** The lime square that many tests should end in, and a square in its place for them to style. */
export const LIME_SQUARE = box(10, 10, 20, 20);
export const square = (attributes = '') => `<rect x="10" y="10" width="20" height="20" ${attributes}/>`;

export const dataUrl = (bytes: string | Uint8Array, type = 'image/svg+xml') =>
  `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
