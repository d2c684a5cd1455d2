// Separate triangles that abut, supersampled, so that no seam lets the background through.
import { Path, Scene } from 'tilewright';
import type { Picture } from './parts/figures.ts';

const corner = (column: number, row: number): [x: number, y: number] => [
  20 + 24 * column + 7 * Math.sin(3 * column + 5 * row),
  20 + 24 * row + 7 * Math.cos(7 * column - 2 * row),
];

export default function mesh(): Picture {
  const scene = new Scene();
  for (let row = 0; row < 5; row++) {
    for (let column = 0; column < 7; column++) {
      for (const side of [0, 1]) {
        const triangle = new Path()
          .moveTo(...corner(column, row))
          .lineTo(...corner(column + side, row + 1 - side))
          .lineTo(...corner(column + 1, row + 1));
        scene.fill(triangle, `hsl(${200 + 12 * column} 60% ${18 + 3 * row + 4 * side}%)`);
      }
    }
  }
  return { width: 208, height: 160, background: 'white', antialias: 'supersample', scene };
}
