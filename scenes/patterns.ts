// Vector patterns: at a fractional size, turned, on a stroke, and within one another.
import { Path, type Pattern, rotation, Scene, scaling } from 'tilewright';
import type { Picture } from './parts/figures.ts';

export default function patterns(): Picture {
  const dot = new Scene();
  dot.fillRect(0, 0, 10, 10, 'midnightblue');
  dot.fillCircle(5, 5, 3, 'gold');
  const dots: Pattern = { kind: 'pattern', content: dot, cell: [0, 0, 10, 10] };

  const quilt = new Scene();
  quilt.fillRect(0, 0, 20, 20, { ...dots, transform: scaling(0.5) });
  quilt.fillRect(20, 20, 20, 20, 'tomato');

  const scene = new Scene();
  scene.fillRect(6, 6, 100, 100, { ...dots, transform: scaling(1.37) });
  scene.fillCircle(166, 56, 50, { ...dots, transform: rotation(0.5) });
  scene.stroke(Path.parse('M20 196c0-100 70 40 70-66'), dots, { width: 24, cap: 'round', opacity: 0.7 });
  scene.fillRect(116, 116, 100, 100, { kind: 'pattern', content: quilt, cell: [0, 0, 40, 40] });
  return { width: 222, height: 222, background: 'white', scene };
}
