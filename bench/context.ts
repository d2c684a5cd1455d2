/** Times text and sprites through the Canvas 2D context on the CPU, beside the peers that are installed. */
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createCanvas } from 'tilewright/node';
import { seeded } from '../test/support/random.ts';
import { isInstalled, load } from './harness/peers.ts';
import { printTable } from './harness/tables.ts';
import { time } from './harness/timing.ts';

const [WIDTH, HEIGHT] = [1024, 1024];
const FONT = resolve('node_modules/@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf');

const { values } = parseArgs({
  options: { seconds: { type: 'string', default: '0.5' }, only: { type: 'string', default: '' } },
});

type Context = CanvasRenderingContext2D;
type Create = (width: number, height: number) => Promise<HTMLCanvasElement> | HTMLCanvasElement;
type Draw = (context: Context, x: number, y: number, serial: number, sprite: HTMLCanvasElement) => void;

const CASES: readonly (readonly [name: string, count: number, draw: Draw])[] = [
  ['fillText, 50 labels', 5000, (context, x, y, serial) => context.fillText(`Label ${serial % 50}`, x, y)],
  ['fillText, all new', 5000, (context, x, y, serial) => context.fillText(`Label ${serial}`, x, y)],
  ['strokeText, 50 labels', 1000, (context, x, y, serial) => context.strokeText(`Label ${serial % 50}`, x, y)],
  ['drawImage, 16 px', 20_000, (context, x, y, _, sprite) => context.drawImage(sprite, x, y)],
  ['drawImage, on pixels', 20_000, (context, x, y, _, sprite) => context.drawImage(sprite, x | 0, y | 0)],
];

const contenders = new Map<string, Create>();
contenders.set('Tilewright', (width, height) => {
  const options = { backend: 'cpu', fonts: { files: [FONT], system: false } } as const;
  return createCanvas(width, height, options) as unknown as Promise<HTMLCanvasElement>;
});
if (isInstalled('napi-canvas')) {
  const napi = load('napi-canvas');
  napi.GlobalFonts.registerFromPath(FONT, 'Arimo');
  contenders.set('@napi-rs/canvas', (width, height) => napi.createCanvas(width, height));
}
if (isInstalled('skia-cpu')) {
  const skia = load('skia-cpu');
  skia.FontLibrary.use('Arimo', [FONT]);
  contenders.set('skia-canvas', (width, height) => Object.assign(new skia.Canvas(width, height), { gpu: false }));
}

/** The time from a clear to the pixels in memory. The peers put off drawing until a read, so ink is counted too. */
async function timeCase(create: Create, count: number, draw: Draw): Promise<string> {
  const sprite = await create(16, 16);
  Object.assign(sprite.getContext('2d')!, { fillStyle: 'rgba(0, 128, 128, 0.1)' }).fillRect(1, 1, 14, 14);
  const context = (await create(WIDTH, HEIGHT)).getContext('2d')!;
  context.font = '12px Arimo';
  let serial = 0;
  const frame = (): ImageData => {
    const random = seeded(1);
    context.clearRect(0, 0, WIDTH, HEIGHT);
    for (let index = 0; index < count; index++) draw(context, random() * WIDTH, random() * HEIGHT, serial++, sprite);
    return context.getImageData(0, 0, WIDTH, HEIGHT);
  };
  const { wall } = await time(Number(values.seconds), () => frame);
  const alpha = frame().data.reduce((sum, byte, index) => (index % 4 === 3 ? sum + byte : sum), 0);
  return `${wall.toFixed(1)} (${((100 * alpha) / (255 * WIDTH * HEIGHT)).toFixed(0)}%)`;
}

const rows = [['', 'calls', ...contenders.keys()]];
for (const [name, count, draw] of CASES.filter(([title]) => title.includes(values.only))) {
  const row = [name, String(count)];
  for (const create of contenders.values()) row.push(await timeCase(create, count, draw));
  rows.push(row);
}
printTable('Canvas 2D to pixels at 1024 px on the CPU, in ms, with the share of ink', rows);
