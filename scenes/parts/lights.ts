// A row of copies of one figure, each under a filter of its own.
import { type Filter, Scene, translation } from 'tilewright';
import { type Picture, star } from './figures.ts';

const CELL = 100;

/** Small bright lights show the shape of a kernel, and a star shows what it does to edges. Colours mix on a `card`. */
export function lightsUnder(filters: readonly Filter[], card: string = 'transparent'): Picture {
  const figure = new Scene();
  figure.fillRect(12, 12, 76, 76, card);
  figure.fill(star(5, 2, 22), 'tomato', { transform: translation(50, 58) });
  figure.fillCircle(26, 26, 4, 'white');
  figure.fillCircle(72, 28, 3, 'cyan');
  figure.fillRect(70, 74, 7, 7, 'gold');

  const scene = new Scene();
  for (const [index, filter] of filters.entries()) {
    const transform = translation(CELL * index, 0);
    scene.pushLayer({ filter, transform });
    scene.place(figure, { transform });
    scene.pop();
  }
  return { width: CELL * filters.length, height: CELL, scene, background: '#141a2e' };
}
