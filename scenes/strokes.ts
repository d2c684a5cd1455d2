// Caps, joins, dashes, dots, a cusp, a pen wider than its curve, a skewed pen, hairlines and overlap.
import { Path, Scene, translation } from 'tilewright';
import type { Picture } from './parts/figures.ts';

export default function strokes(): Picture {
  const scene = new Scene();
  const corner = Path.parse('M0 44L18 0L36 44');
  for (const [index, join] of (['miter', 'miter-clip', 'round', 'bevel'] as const).entries()) {
    const transform = translation(20 + 64 * index, 32);
    scene.stroke(corner, 'steelblue', { width: 14, join, miterLimit: join === 'miter' ? 4 : 1.5, transform });
    scene.stroke(corner, 'white', { width: 0, transform });
  }
  for (const [index, cap] of (['butt', 'round', 'square'] as const).entries()) {
    const transform = translation(20, 102 + 20 * index);
    scene.stroke(Path.parse('M0 0h50m24 0z'), 'darkorange', { width: 12, cap, transform });
    scene.stroke(Path.parse('M100 0q32-16 64 0t64 0'), 'seagreen', { width: 6, cap, dash: [16, 10, 0, 10], transform });
  }
  scene.stroke(Path.parse('M20 230c70-70-20-70 50 0'), 'crimson', { width: 16, opacity: 0.5 });
  scene.stroke(Path.parse('M100 230c50-70 0-70 50 0'), 'purple', { width: 20, opacity: 0.5, cap: 'round' });
  scene.stroke(new Path().circle(190, 205, 5), 'teal', { width: 30 });
  const ring = new Path().circle(0, 0, 10);
  scene.stroke(ring, 'black', { width: 3, transform: [1, 0, 1, 3, 240, 205] });
  scene.stroke(ring, 'black', { width: 3, nonScaling: true, transform: [3, 0, 0, 1, 230, 262] });
  for (const [index, width] of [0, 0.1, 0.25, 0.5, 1, 2].entries()) {
    scene.stroke(Path.parse('M0 0l24 30'), 'black', { width, transform: translation(20 + 26 * index, 248) });
  }
  return { width: 280, height: 290, background: 'white', scene };
}
