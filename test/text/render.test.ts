import { expect, it } from 'vitest';
import { Renderer, Scene } from '../../src/index.ts';
import { Fonts, layoutText } from '../../src/text/index.ts';
import { pixelAt } from '../support/pixels.ts';
import { BUNGEE_SPICE, TWO_LAYERS, blockFont } from './block-font.ts';

async function render(files: Uint8Array[], text: string, font: string, color = 'black') {
  const fonts = await Fonts.load({ system: false, files });
  const scene = new Scene();
  scene.fillGlyphs(layoutText(fonts, text, font, { baseline: 'top', color }).run, color);
  const renderer = await Renderer.create({ backend: 'cpu', threads: 1 });
  try {
    return await renderer.render(scene, { width: 60, height: 60 });
  } finally {
    renderer.dispose();
  }
}

it('applies the alpha of the paint once, to plain glyphs and to colour ones', async () => {
  const files = [blockFont(), blockFont({ family: 'Emoji', characters: '😀', tables: TWO_LAYERS })];
  const pixels = await render(files, 'a 😀', '20px Block', 'rgb(0 0 255 / 0.6)');
  expect([10, 30, 50].map((x) => [...pixelAt(pixels, x, 10)])).toEqual([
    [0, 0, 255, 153],
    [0, 0, 0, 0],
    [0, 0, 255, 153],
  ]);
});

it('draws the gradient of a colour glyph', async () => {
  const pixels = await render([BUNGEE_SPICE], 'I', '50px "Bungee Spice"');
  const column = Array.from({ length: 60 }, (_, y) => pixelAt(pixels, 15, y)).filter((pixel) => pixel[3] === 255);
  expect(new Set(column.map(String)).size).toBeGreaterThan(15);
});
