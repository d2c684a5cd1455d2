/** Times a retained scene of circles under a moving camera, and circles drawn afresh through Canvas 2D. */
import { parseArgs } from 'node:util';
import { Path, Renderer, Scene } from 'tilewright';
import { createCanvas } from 'tilewright/node';
import { seeded } from '../test/support/random.ts';
import { countWrongPixels } from './harness/agreement.ts';
import { isInstalled, load } from './harness/peers.ts';
import { printTable } from './harness/tables.ts';
import { drawToTexture, movingCamera } from './harness/tilewright.ts';
import { time } from './harness/timing.ts';

const SIZE = { width: 1920, height: 1080 };

const { values } = parseArgs({
  options: {
    backend: { type: 'string', default: 'cpu' },
    retained: { type: 'string', default: '1000000' },
    fresh: { type: 'string', default: '100000' },
    seconds: { type: 'string', default: '1' },
  },
});
const seconds = Number(values.seconds);
const renderer = await Renderer.create({ backend: values.backend as 'gpu' | 'cpu' });
const device = 'device' in renderer.backend ? (renderer.backend.device as GPUDevice) : undefined;

/** Translucent dots of radius 1 to 4 in 64 colours, all over the picture. */
function scatter(count: number) {
  const random = seeded(1);
  const palette = Array.from({ length: 64 }, () => Array.from({ length: 3 }, () => Math.floor(random() * 256)));
  const styles = palette.map((rgb) => `rgba(${rgb.join(', ')}, 0.6)`);
  return Array.from({ length: count }, (_, index) => ({
    x: random() * SIZE.width,
    y: random() * SIZE.height,
    radius: 1 + random() * 3,
    rgba: [...palette[index % 64], 153],
    style: styles[index % 64],
  }));
}

async function timeRetained(count: number): Promise<void> {
  const dots = scatter(count);
  const [separate, instanced] = [new Scene(), new Scene()];
  for (const { x, y, radius, style } of dots) separate.fillCircle(x, y, radius, style);
  instanced.fillInstances(new Path().circle(0, 0, 1), {
    positions: dots.flatMap(({ x, y }) => [x, y]),
    scales: dots.map(({ radius }) => radius),
    colors: dots.flatMap(({ rgba }) => rgba),
  });
  const draw = device ? drawToTexture(renderer, device, SIZE) : renderer.render.bind(renderer);
  const rows = [['', 'all in view', 'zoomed in 10×']];
  for (const [name, scene] of Object.entries({ fillCircle: separate, fillInstances: instanced })) {
    const row = [name];
    for (const zoom of [1, 10]) {
      let frame = 0;
      const { wall } = await time(seconds, () => {
        const [scale, , , , x, y] = movingCamera(frame++);
        return () => draw(scene, { ...SIZE, camera: [zoom * scale, 0, 0, zoom * scale, x, y] });
      });
      row.push(wall.toFixed(2));
    }
    rows.push(row);
  }
  printTable(`${count} retained circles at 1080p, ms a frame under a moving camera`, rows);
}

/** Each contender clears its canvas, makes the same calls, and ends with the pixels in memory. */
async function timeFresh(count: number): Promise<void> {
  const dots = scatter(count);
  const draw = (
    context: CanvasRect & CanvasPath & Pick<CanvasDrawPath, 'beginPath' | 'fill'> & { fillStyle: unknown },
  ) => {
    context.clearRect(0, 0, SIZE.width, SIZE.height);
    for (const { x, y, radius, style } of dots) {
      context.fillStyle = style;
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    }
  };
  const canvas = await createCanvas(SIZE.width, SIZE.height);
  const ours = () => {
    draw(canvas.getContext('2d'));
    return renderer.render(canvas.toScene(), SIZE);
  };
  const { wall } = await time(seconds, () => ours);
  const calls = await time(seconds, () => () => draw(canvas.getContext('2d')));
  const rows = [
    ['', 'ms', 'ours / theirs', 'pixels unlike ours'],
    ['Tilewright', wall.toFixed(1), '', ''],
    ['… of which the calls', calls.wall.toFixed(1), '', ''],
  ];
  for (const gpu of isInstalled('skia-cpu') ? [false, true] : []) {
    const skia = Object.assign(new (load('skia-cpu').Canvas)(SIZE.width, SIZE.height), { gpu });
    if (skia.gpu !== gpu) continue;
    const theirs = (): Promise<Uint8Array> => {
      draw(skia.getContext('2d'));
      return skia.toBuffer('raw');
    };
    const peer = await time(seconds, () => theirs);
    const unlike = countWrongPixels(await ours(), { ...SIZE, data: await theirs() });
    rows.push([
      `skia-canvas, ${gpu ? 'GPU' : 'CPU'}`,
      peer.wall.toFixed(1),
      (wall / peer.wall).toFixed(3),
      String(unlike),
    ]);
  }
  printTable(`${count} circles drawn afresh through Canvas 2D, to pixels`, rows);
}

console.log(`Back end: ${device?.adapterInfo.description || renderer.backend.kind}`);
await timeFresh(Number(values.fresh));
await timeRetained(Number(values.retained));
renderer.dispose();
