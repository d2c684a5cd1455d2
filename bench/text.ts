/** Times text through the Scene API, SVG `text` and HTML labels, from few labels to many. Run it from the root. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Renderer, Scene } from 'tilewright';
import { svgToPng } from 'tilewright/node';
import { Fonts, layoutText } from 'tilewright/text';
import { isInstalled, openResvg } from './harness/peers.ts';
import { printTable } from './harness/tables.ts';
import { time } from './harness/timing.ts';

const SIZE = { width: 1024, height: 1024 };
const FONTS = { dirs: [resolve('node_modules/@expo-google-fonts/arimo/400Regular')], system: false };

const { values } = parseArgs({
  options: { backend: { type: 'string', default: 'cpu' }, seconds: { type: 'string', default: '0.5' } },
});
const backend = values.backend as 'gpu' | 'cpu';
const renderer = await Renderer.create({ backend });

interface Label {
  readonly x: number;
  readonly y: number;
  readonly text: string;
}

const labelsOf = (count: number): Label[] =>
  Array.from({ length: count }, (_, index) => ({
    x: (index * 97) % 930,
    y: 12 + ((index * 13) % 1000),
    text: `Label number ${index}`,
  }));

const svgOf = (elements: readonly string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="1024" font-family="Arimo" font-size="10">${elements.join('')}</svg>`;

const asText = ({ x, y, text }: Label): string => `<text x="${x}" y="${y}">${text}</text>`;

const asHtml = ({ x, y, text }: Label): string =>
  `<foreignObject x="${x}" y="${y}" width="60" height="30"><div xmlns="http://www.w3.org/1999/xhtml" style="text-align:center">${text}</div></foreignObject>`;

async function drawScene(labels: readonly Label[]): Promise<unknown> {
  const fonts = await Fonts.load(FONTS);
  const scene = new Scene();
  for (const { x, y, text } of labels) scene.fillGlyphs(layoutText(fonts, text, '10px Arimo', { x, y }).run, 'black');
  return renderer.render(scene, SIZE);
}

const timed = async (step: () => unknown): Promise<number> => (await time(Number(values.seconds), () => step)).wall;

const rows = [['Labels', 'Scene to pixels', 'HTML to PNG', 'SVG text to PNG', 'resvg-js', 'theirs / ours']];
for (const count of [10, 1000, 10_000]) {
  const labels = labelsOf(count);
  const [text, html] = [svgOf(labels.map(asText)), svgOf(labels.map(asHtml))];
  const times = [
    await timed(() => drawScene(labels)),
    await timed(() => svgToPng(html, { fonts: FONTS, backend })),
    await timed(() => svgToPng(text, { fonts: FONTS, backend })),
  ];
  if (isInstalled('resvg-js')) {
    const theirs = await timed(() => openResvg(text, SIZE.width, FONTS.dirs[0]).render().asPng());
    times.push(theirs, theirs / times[2]);
  }
  rows.push([String(count), ...[0, 1, 2, 3, 4].map((column) => times.at(column)?.toFixed(1) ?? '')]);
}
printTable('Text at 1024 px, warm, in ms', rows);
renderer.dispose();
