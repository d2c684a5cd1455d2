// The scenes of the viewer's menu.

import { Path, Scene, type Transform } from 'tilewright';

export interface Picture {
  readonly scene: Scene;
  readonly width: number;
  readonly height: number;
  readonly background: string;
}

const TURN = 2 * Math.PI;
const NIGHT = '#080a12';

const between = (low: number, high: number): number => low + Math.random() * (high - low);

const gaussian = (): number => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(TURN * Math.random());

/** Thousands of round-capped strokes that follow a smooth field. */
function currents(): Picture {
  const scene = new Scene();
  const heading = (x: number, y: number): number =>
    1.4 * Math.sin(x / 170 + Math.cos(y / 130)) + 1.1 * Math.cos(y / 190 - Math.sin(x / 260)) - 0.4;
  scene.pushClip(new Path().roundRect(0, 0, 1200, 900, 24));
  scene.fillRect(0, 0, 1200, 900, '#101a33');
  for (let i = 0; i < 3000; i++) {
    let [x, y] = [between(-100, 1250), between(-50, 950)];
    const color = `oklch(${between(0.55, 0.92)} 0.14 ${230 + x / 5.5 + between(-12, 12)} / 0.9)`;
    const path = new Path();
    for (let step = between(6, 30); step > 0; step--) {
      const angle = heading(x, y);
      path.lineTo((x += 4 * Math.cos(angle)), (y += 4 * Math.sin(angle)));
    }
    scene.stroke(path, color, { width: 0.4 + 7 * Math.random() ** 5, cap: 'round', join: 'round' });
  }
  scene.pop();
  return { scene, width: 1200, height: 900, background: NIGHT };
}

/** A million circles, added in one call. */
function galaxy(): Picture {
  const count = 1_000_000;
  const positions = new Float64Array(2 * count);
  const scales = new Float64Array(count);
  const colors = new Uint8ClampedArray(4 * count);
  for (let i = 0; i < count; i++) {
    const distance = -230 * Math.log(1 - 0.91 * Math.random()) + Math.abs(gaussian()) * 30;
    const angle = (i % 2) * Math.PI + 3.4 * Math.log(1 + distance / 60) + gaussian() * (0.4 + 30 / distance);
    const [u, v] = [distance * Math.cos(angle), 0.62 * distance * Math.sin(angle)];
    positions.set([600 + 0.92 * u + 0.39 * v, 450 - 0.39 * u + 0.92 * v], 2 * i);
    scales[i] = 0.14 + 0.6 * Math.random() ** 30;
    const youth = Math.min(distance / 330, 1) + between(-0.25, 0.25);
    colors.set([255 - 130 * youth, 215 - 35 * youth, 150 + 130 * youth, 210], 4 * i);
  }
  const scene = new Scene();
  scene.fillInstances(new Path().circle(0, 0, 1), { positions, scales, colors });
  return { scene, width: 1200, height: 900, background: NIGHT };
}

/** Small bright lights on a dark ground, which is where a lens blur shows its aperture. */
function lights(): Picture {
  const scene = new Scene();
  const stops = ['#0b1030', '#35205c', '#c2526b'].map((color, index) => ({ offset: index / 2, color }));
  scene.fillRect(0, 0, 1200, 800, { kind: 'linear', from: [0, 0], to: [0, 620], stops });
  for (const [tallest, color] of [
    [480, '#241a42'],
    [360, '#151230'],
    [230, '#090918'],
  ] as const) {
    for (let x = 0, width = 0; x < 1200; x += width) {
      width = Math.min(between(50, 110), 1200 - x);
      const top = 800 - between(0.4, 1) * tallest;
      scene.fillRect(x, top, width, 800 - top, color);
      for (let y = top + 12; y < 790; y += 18) {
        for (let left = x + 8; left < x + width - 12; left += 13) {
          if (Math.random() < 0.16) scene.fillRect(left, y, 6, 9, `hsl(${between(25, 55)} 100% ${between(55, 85)}%)`);
        }
      }
    }
  }
  for (let i = 0; i < 48; i++) {
    const [x, sag] = [25 + 50 * (i % 24), Math.sin((((i % 24) + 0.5) / 24) * Math.PI)];
    scene.fillCircle(x, i < 24 ? 30 + x / 12 + 110 * sag : 190 - x / 9 + 150 * sag, 6, `hsl(${i * 67} 100% 72%)`);
  }
  return { scene, width: 1200, height: 800, background: NIGHT };
}

/** One petal, drawn ever smaller, down to a millionth of its size. */
function bloom(): Picture {
  const scene = new Scene();
  const petal = Path.parse('M0 0C120-130 330-110 440 0C330 110 120 130 0 0z');
  for (let i = 0; i < 1400; i++) {
    const [scale, angle] = [0.99 ** i, i * 2.39996];
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const transform: Transform = [cos, sin, -sin, cos, 450, 450];
    const stops = [0.25, 0.85].map((lightness, offset) => ({ offset, color: `oklch(${lightness} 0.13 ${i * 1.1})` }));
    scene.fill(petal, { kind: 'linear', from: [200, 0], to: [440, 0], stops }, { transform });
    scene.stroke(petal, '#0007', { transform, width: 1.5 });
  }
  return { scene, width: 900, height: 900, background: NIGHT };
}

export const PICTURES: Readonly<Record<string, { readonly title: string; readonly build: () => Picture }>> = {
  currents: { title: 'Currents', build: currents },
  galaxy: { title: 'A million stars', build: galaxy },
  lights: { title: 'City lights', build: lights },
  bloom: { title: 'Deep zoom', build: bloom },
};
