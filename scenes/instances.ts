// One path drawn 1,200 times by one call, in a scene that is itself placed twice.
import { Scene, translation } from 'tilewright';
import { type Picture, star } from './parts/figures.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export default function instances(): Picture {
  const seeds = Array.from({ length: 1200 }, (_, index) => ({
    angle: index * GOLDEN_ANGLE,
    out: Math.sqrt(index / 1200),
  }));
  const flower = new Scene();
  flower.fillInstances(star(6, 1, 1), {
    positions: seeds.flatMap(({ angle, out }) => [100 * out * Math.cos(angle), 100 * out * Math.sin(angle)]),
    scales: seeds.map(({ out }) => 1 + 2 * out),
    colors: seeds.flatMap(({ out }) => [255, 220 - 170 * out, 140 * out, 255 - 90 * out]),
  });
  const scene = new Scene();
  scene.place(flower, { transform: translation(110, 110) });
  scene.place(flower, { transform: [0.3, 0, 0.1, 0.6, 255, 110] });
  return { width: 300, height: 220, background: '#14162b', scene };
}
