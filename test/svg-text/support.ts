import { transformBox } from '../../src/geometry/box.ts';
import { outlineBounds } from '../../src/geometry/bounds.ts';
import { IDENTITY, multiply } from '../../src/geometry/transform.ts';
import { parseSvg } from '../../src/svg/index.ts';
import { PRINTABLE, blockFont } from '../text/block-font.ts';

const FONTS = { system: false, size: 10, files: [blockFont({ characters: `${PRINTABLE}\u00a0İאב日本。😀` })] };

const tidy = (values: readonly number[]) => values.map((value) => Math.round(value * 100) / 100 + 0);

/** What `body` draws in the block font at 10 px: the origin and transform of each glyph, and the box of each shape. */
export async function draw(body: string, options = {}) {
  const warnings: string[] = [];
  const document = await parseSvg(`<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">${body}</svg>`, {
    fonts: FONTS,
    onWarning: ({ message }) => warnings.push(message),
    ...options,
  });
  const glyphs = [];
  const shapes = [];
  const walk = (scene, outer) => {
    for (const item of scene.items) {
      const shape = item.shape ?? item;
      const transform = multiply(outer, shape.transform ?? IDENTITY);
      if (item.kind === 'scene') walk(item.scene, transform);
      if (item.kind === 'shape')
        shapes.push({ paint: item.paint, box: tidy(transformBox(transform, outlineBounds(item.outline))) });
      for (const glyph of item.run ?? [])
        glyphs.push({ ...glyph, paint: shape.paint, transform: tidy(multiply(transform, glyph.transform)) });
    }
  };
  walk(document.toScene().scene, IDENTITY);
  const origins = glyphs.map(({ transform }) => transform.slice(4));
  return { document, warnings, glyphs, shapes, origins, xs: origins.map(([x]) => x), ys: origins.map(([, y]) => y) };
}

export const foreign = (html: string, style = '') =>
  `<foreignObject width="100" height="100"><div xmlns="http://www.w3.org/1999/xhtml" style="${style}">${html}</div></foreignObject>`;

/** Each line as its baseline, the x of its first glyph and the number of its glyphs. */
export async function lines(html: string, style = '') {
  const found: number[][] = [];
  for (const [x, y] of (await draw(foreign(html, style))).origins) {
    if (found.at(-1)?.[0] === y) found.at(-1)![2]++;
    else found.push([y, x, 1]);
  }
  return found;
}
