// An image enlarged with each sampling, repeated with each spread, and reduced without moiré.
import { multiply, rotation, Scene, scaling, translation } from 'tilewright';
import { checkerboard, imageOf, type Picture } from './parts/figures.ts';

export default function images(): Picture {
  const small = imageOf(5, (x, y) => [60 * x, 60 * y, (x + y) % 2 ? 240 : 40, x === 2 && y === 2 ? 0 : 255]);
  const rings = imageOf(512, (x, y) => {
    const level = 128 + 127 * Math.cos(((x - 256) ** 2 + (y - 256) ** 2) / 400);
    return [level, level, level, 255];
  });
  const scene = new Scene();
  checkerboard(scene, 292, 148);
  for (const [index, sampling] of (['nearest', 'bilinear', 'bicubic'] as const).entries()) {
    scene.drawImage(small, 4 + 72 * index, 4, 68, 68, { sampling });
  }
  scene.drawImage(rings, 220, 4, 68, 68);
  const placed = multiply(translation(28, 18), multiply(rotation(0.4), scaling(4)));
  for (const [index, spread] of (['pad', 'repeat', 'reflect', 'none'] as const).entries()) {
    const paint = { kind: 'image', image: small, spreadX: spread, spreadY: spread, transform: placed } as const;
    scene.fillRect(0, 0, 68, 68, paint, { transform: translation(4 + 72 * index, 76) });
  }
  return { width: 292, height: 148, scene };
}
