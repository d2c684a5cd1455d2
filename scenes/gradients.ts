// Each kind of gradient with each spread; then cones, hard stops and the two ways to fade out.
import { type Gradient, Scene, translation } from 'tilewright';
import { checkerboard, type Picture, stops } from './parts/figures.ts';

const SUNSET = stops('gold', 'crimson', 'midnightblue');
const FADE = stops('red', 'rgb(0 0 255 / 0)');
const FLAG = [0, 0.4, 0.4, 1].map((offset, index) => ({ offset, color: index < 2 ? 'teal' : 'orange' }));

export default function gradients(): Picture {
  const paints = (['pad', 'repeat', 'reflect', 'none'] as const).flatMap((spread): Gradient[] => [
    { kind: 'linear', from: [20, 20], to: [41, 33], stops: SUNSET, spread },
    { kind: 'radial', from: [24, 24, 3], to: [30, 30, 17], stops: SUNSET, spread },
    { kind: 'conic', center: [30, 30], startAngle: 0.5, endAngle: 2.5, stops: SUNSET, spread },
  ]);
  paints.push(
    { kind: 'radial', from: [14, 40, 4], to: [40, 24, 14], stops: SUNSET },
    { kind: 'linear', from: [0, 0], to: [60, 0], stops: FLAG },
    { kind: 'radial', to: [0, 0, 1], stops: SUNSET, transform: [28, 10, -6, 14, 30, 30] },
    { kind: 'linear', from: [0, 0], to: [60, 0], stops: FADE },
    { kind: 'linear', from: [0, 0], to: [60, 0], stops: FADE, interpolation: 'premultiplied' },
    { kind: 'conic', center: [30, 30], stops: stops('red', 'yellow', 'lime', 'cyan', 'blue', 'magenta', 'red') },
  );
  const scene = new Scene();
  checkerboard(scene, 388, 196);
  for (const [index, paint] of paints.entries()) {
    const transform = translation(4 + 64 * Math.floor(index / 3), 4 + 64 * (index % 3));
    scene.fillRoundRect(0, 0, 60, 60, 8, paint, { transform });
  }
  return { width: 388, height: 196, scene };
}
