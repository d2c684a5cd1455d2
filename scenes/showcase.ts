// Dusk over a lake: gradients, instances, a mask, a placed scene, blurs, dashes, text and a pane of frosted glass.
import { blur, type Paint, Path, Scene, translation } from 'tilewright';
import { Fonts, layoutText } from 'tilewright/text';
import { type Picture, stops } from './parts/figures.ts';

const [WIDTH, HEIGHT, SHORE] = [960, 480, 330];
const SUN = [668, 208] as const;

/** A number from 0 to 1 that looks random. */
const noise = (seed: number): number => ((Math.imul(seed ^ (seed << 7), 0x9e3779b1) >>> 8) ** 2 % 10_007) / 10_007;

const downward = (top: number, bottom: number, ...colors: string[]): Paint => ({
  kind: 'linear',
  from: [0, top],
  to: [0, bottom],
  stops: stops(...colors),
});

function drawSky(scene: Scene): void {
  scene.fillRect(0, 0, WIDTH, SHORE, downward(0, SHORE, '#0e1440', '#3b2a78', '#b8477f', '#ff9a5c', '#ffd98a'));
  const stars = Array.from({ length: 420 }, (_, index) => [
    WIDTH * noise(3 * index),
    190 * noise(3 * index + 1) ** 1.5,
  ]);
  scene.fillInstances(new Path().circle(0, 0, 1), {
    positions: stars.flat(),
    scales: stars.map((_, index) => 0.4 + noise(3 * index + 2) ** 6),
    colors: stars.flatMap(([, y]) => [255, 244, 230, 235 - 1.2 * y]),
  });
  const glow = stops('#ffb45ecc', '#ff7a5933', '#ff7a5900');
  scene.fillRect(0, 0, WIDTH, SHORE, { kind: 'radial', to: [...SUN, 260], stops: glow }, { blend: 'screen' });
  for (let ring = 1; ring <= 3; ring++) {
    const style = {
      width: 2.4 - 0.5 * ring,
      cap: 'round',
      dash: [0, 5 + 2 * ring],
      opacity: 0.9 - 0.2 * ring,
    } as const;
    scene.stroke(new Path().circle(...SUN, 64 + 20 * ring), '#ffeccc', style);
  }
  scene.fillCircle(...SUN, 64, downward(SUN[1] - 64, SUN[1] + 64, '#fffbe3', '#ffc46b'));
  const bird = Path.parse('M-10-2q6-5 10 2q4-7 10-2');
  for (let index = 0; index < 5; index++) {
    const size = 1.1 - 0.13 * index;
    const transform = [size, -0.15, 0.15, size, 560 + 31 * index, 168 + 34 * noise(index + 40)] as const;
    scene.stroke(bird, '#2a1650', { width: 1.8, cap: 'round', join: 'round', transform });
  }
}

/** The height of a range of hills, which falls away towards the sun. */
function ridge(x: number, range: number): number {
  let height = 0.55;
  for (let octave = 0; octave < 5; octave++) {
    height +=
      (0.5 - Math.abs(Math.sin((x * 2.1 ** octave) / 150 + 9 * noise(8 * range + octave + 3)))) / 2.2 ** (octave + 1);
  }
  return (0.7 + 0.8 * height) * (150 - 37 * range) * (1 - 0.5 * Math.exp(-(((x - SUN[0]) / 190) ** 2)));
}

function drawHills(scene: Scene): void {
  const colors = [
    ['#8a4a92', '#f0907f'],
    ['#56307f', '#c05f82'],
    ['#2f2163', '#753a78'],
    ['#151238', '#211848'],
  ];
  for (const [range, [top, foot]] of colors.entries()) {
    const hills = new Path().moveTo(0, SHORE);
    for (let x = 0; x <= WIDTH; x += 4) hills.lineTo(x, SHORE - ridge(x, range));
    scene.fill(hills.lineTo(WIDTH, SHORE), downward(160 + 40 * range, SHORE, top, foot));
  }
  const trees = Array.from({ length: 170 }, (_, index) => WIDTH * noise(index + 2000)).filter(
    (x) => Math.abs(x - SUN[0]) > 90,
  );
  scene.fillInstances(Path.parse('M0-22l4 8h-2l4 8h-2l4 8h-16l4-8h-2l4-8h-2z'), {
    positions: trees.flatMap((x) => [x, SHORE + 3 - ridge(x, 3)]),
    scales: trees.map((_, index) => 0.5 + 0.7 * noise(index + 3000)),
    paint: '#151238',
  });
}

function drawLake(scene: Scene, land: Scene): void {
  const fade = new Scene();
  fade.fillRect(0, SHORE, WIDTH, HEIGHT - SHORE, downward(SHORE, HEIGHT, '#000', '#000e', '#0007'));
  scene.fillRect(0, SHORE, WIDTH, HEIGHT - SHORE, downward(SHORE, HEIGHT, '#5a3a86', '#0e1440'));
  const filter = { ...blur([5, 1.2], { edge: 'duplicate' }), region: [0, SHORE, WIDTH, HEIGHT] as const };
  scene.pushLayer({ filter, mask: { content: fade } });
  scene.place(land, { transform: [1, 0, 0, -0.7, 0, 1.7 * SHORE] });
  scene.pop();
  for (let index = 0; index < 70; index++) {
    const depth = noise(index + 500);
    const x = SUN[0] + (noise(index + 600) - 0.5) * (90 + 260 * depth);
    const ripple = new Path()
      .moveTo(x - 6 - 22 * depth, SHORE + 22 + 124 * depth)
      .lineTo(x + 6 + 22 * depth, SHORE + 22 + 124 * depth);
    scene.stroke(ripple, '#ffd9a0', { width: 0.6 + depth, cap: 'round', opacity: 0.5 - 0.35 * depth });
  }
}

function drawTitle(scene: Scene, fonts: Fonts): void {
  const transform = translation(56, 236);
  const pane = new Path().roundRect(0, 0, 400, 150, 22);
  scene.pushLayer({ clip: pane, backdrop: blur(12), transform });
  scene.fill(pane, downward(0, 150, '#ffffff30', '#ffffff12'), { transform });
  scene.pop();
  scene.stroke(pane, downward(0, 150, '#ffffffa0', '#ffffff20'), { transform });
  const title = layoutText(fonts, 'Tilewright', 'bold 64px sans-serif', { x: 200, y: 80, align: 'center' });
  const line = layoutText(fonts, 'Vector graphics, on any GPU or none', '19px sans-serif', {
    x: 200,
    y: 118,
    align: 'center',
  });
  scene.fillGlyphs(title.run, downward(30, 90, 'white', '#ffdcb0'), { transform });
  scene.fillGlyphs(line.run, '#ffffffe0', { transform });
}

export default async function showcase(): Promise<Picture> {
  const land = new Scene();
  drawSky(land);
  drawHills(land);
  const scene = new Scene();
  scene.place(land);
  drawLake(scene, land);
  drawTitle(scene, await Fonts.load({ system: false }));
  return { width: WIDTH, height: HEIGHT, scene };
}
