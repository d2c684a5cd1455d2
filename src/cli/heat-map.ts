import { BIN_PIXELS } from '../generated/binning/bins.ts';
import { Scene } from '../scene/scene.ts';
import { Fonts, layoutText } from '../text/index.ts';

const LABEL_FONT = '20px sans-serif';

/** The picture, with each bin tinted from clear through yellow to red by its number of draws, and labelled with it. */
export async function drawHeatMap(picture: Scene, drawsPerBin: readonly number[][]): Promise<Scene> {
  const fonts = await Fonts.load({ system: false });
  const most = drawsPerBin.flat().reduce((largest, count) => Math.max(largest, count), 1);
  const scene = new Scene();
  scene.place(picture);
  drawsPerBin.forEach((counts, row) => {
    counts.forEach((count, column) => {
      const [x, y, heat] = [column * BIN_PIXELS, row * BIN_PIXELS, count / most];
      // The gap of a pixel shows where bins meet.
      scene.fillRect(x, y, BIN_PIXELS - 1, BIN_PIXELS - 1, [1, 0.9 * (1 - heat), 0, 0.65 * Math.sqrt(heat)]);
      const label = layoutText(fonts, count.toLocaleString('en'), LABEL_FONT, { x: x + 10, y: y + 25 });
      scene.fillRoundRect(x + 4, y + 4, label.width + 12, 28, 4, '#000b');
      scene.fillGlyphs(label.run, 'white');
    });
  });
  return scene;
}
