// Shapes and images that several scenes draw.
import { type GradientStop, Path, type Pixels, type RenderOptions, type Scene } from 'tilewright';

/** What a file of scenes/ exports by default, as it is or as the result of a function, which may be async. */
export interface Picture extends RenderOptions {
  readonly scene: Scene;
}

export const TURN = 2 * Math.PI;

/** A star about the origin that joins every `step`th of its points. With a step of 1 it is a regular polygon. */
export function star(points: number, step: number, radius: number): Path {
  const path = new Path();
  for (let index = 0; index < points; index++) {
    const angle = (index * step * TURN) / points;
    path.lineTo(radius * Math.sin(angle), -radius * Math.cos(angle));
  }
  return path.close();
}

/** Evenly spaced stops. */
export const stops = (...colors: string[]): GradientStop[] =>
  colors.map((color, index) => ({ offset: index / (colors.length - 1), color }));

/** A square image whose pixel at x, y is the RGBA bytes `colorAt(x, y)`. */
export function imageOf(size: number, colorAt: (x: number, y: number) => readonly number[]): Pixels {
  const data = new Uint8Array(size * size * 4);
  for (let at = 0; at < size * size; at++) data.set(colorAt(at % size, Math.floor(at / size)), 4 * at);
  return { width: size, height: size, data };
}

/** Fills the picture with squares, against which transparency shows. */
export function checkerboard(scene: Scene, width: number, height: number): void {
  scene.fillRect(0, 0, width, height, 'white');
  for (let y = 0; y < height; y += 8) {
    for (let x = y % 16; x < width; x += 16) scene.fillRect(x, y, 8, 8, '#dde1e6');
  }
}
