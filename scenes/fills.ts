// Both fill rules, holes, curves, transforms, and shapes that leave the picture.
import { multiply, Path, rotation, Scene, translation } from 'tilewright';
import { type Picture, star } from './parts/figures.ts';

export default function fills(): Picture {
  const scene = new Scene();
  const rings = new Path().circle(0, 0, 34).circle(0, 0, 22).circle(0, 0, 10);
  for (const [row, rule] of (['nonzero', 'evenodd'] as const).entries()) {
    for (const [column, path] of [star(5, 2, 36), star(11, 4, 36), rings].entries()) {
      scene.fill(path, row ? 'teal' : 'crimson', { rule, transform: translation(44 + 80 * column, 44 + 80 * row) });
    }
  }
  const heart = Path.parse('M0-12a14 14 0 0 1 28 0q0 20-28 40q-28-20-28-40a14 14 0 0 1 28 0z');
  scene.fill(heart, 'deeppink', { transform: multiply(translation(44, 200), rotation(-0.4)) });
  scene.fill(heart, 'rgb(0 80 255 / 50%)', { transform: [1, 0.3, -0.8, 1, 76, 200] });
  scene.fillRoundRect(124.5, 174.25, 60, 50, 14, 'goldenrod');
  scene.fillCircle(250, 250, 60, 'rebeccapurple');
  scene.fill(Path.parse('M-500 236L300 250L-500 900z'), 'black', { opacity: 0.6 });
  return { width: 250, height: 250, background: 'white', scene };
}
