// The 16 blend modes, then the 13 operators, each in a layer of its own.
import { Path, Scene, translation } from 'tilewright';
import { BLEND_MODES, type Compositing, OPERATORS } from '../src/scene/style.ts';
import { checkerboard, type Picture, stops } from './parts/figures.ts';

export default function compositing(): Picture {
  const ways: Compositing[] = [
    ...BLEND_MODES.map((blend) => ({ blend })),
    ...OPERATORS.map((operator) => ({ operator })),
  ];
  const backdrop = { kind: 'linear', from: [2, 0], to: [32, 0], stops: stops('navy', 'cyan', 'white') } as const;
  const source = { kind: 'linear', from: [0, 14], to: [0, 44], stops: stops('gold', 'crimson') } as const;
  const scene = new Scene();
  checkerboard(scene, 384, 192);
  for (const [index, way] of ways.entries()) {
    const transform = translation(48 * (index % 8), 48 * Math.floor(index / 8));
    scene.pushLayer({ clip: new Path().rect(0, 0, 48, 48), transform });
    scene.fillRect(2, 2, 30, 30, backdrop, { transform });
    scene.fillCircle(29, 29, 16, source, { ...way, transform });
    scene.pop();
  }
  return { width: 384, height: 192, scene };
}
