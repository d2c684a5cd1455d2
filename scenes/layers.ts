// Clips, group opacity, masks of both kinds, and isolation.
import { type LayerOptions, Path, rotation, Scene, translation, multiply } from 'tilewright';
import { checkerboard, type Picture, star, stops } from './parts/figures.ts';

function discs(options: LayerOptions = {}): Scene {
  const scene = new Scene();
  scene.fillCircle(0, -14, 24, 'crimson', options);
  scene.fillCircle(-14, 10, 24, 'seagreen', options);
  scene.fillCircle(14, 10, 24, 'royalblue', options);
  return scene;
}

export default function layers(): Picture {
  const fade = new Scene();
  fade.fillRect(-40, -40, 80, 80, { kind: 'radial', to: [0, 0, 38], stops: stops('black', 'black', 'transparent') });
  const bars = new Scene();
  for (let bar = 0; bar < 5; bar++) bars.fillRect(-40, 16 * bar - 40, 80, 13, `hsl(0 0% ${100 - 20 * bar}%)`);

  const scene = new Scene();
  checkerboard(scene, 320, 160);
  const at = (cell: number) => translation(40 + 80 * (cell % 4), 40 + 80 * Math.floor(cell / 4));
  const finish = (cell: number, content: Scene = discs()): void => {
    scene.place(content, { transform: at(cell) });
    scene.pop();
  };
  scene.pushClip(new Path().rect(-25.5, -20.25, 51, 45), { transform: at(0) });
  finish(0);
  scene.pushClip(star(5, 2, 38), { rule: 'evenodd', transform: at(1) });
  finish(1);
  scene.pushClip(new Path().rect(-34, -14, 68, 28), { transform: multiply(at(2), rotation(0.6)) });
  scene.pushClip(new Path().circle(0, 0, 28), { transform: at(2) });
  finish(2);
  scene.pop();
  scene.pushLayer({ opacity: 0.5 });
  finish(3);
  scene.pushLayer({ mask: { content: fade }, transform: at(4) });
  finish(4);
  scene.pushLayer({ mask: { content: bars, mode: 'luminance' }, transform: at(5) });
  finish(5);
  // A clip lets its content blend with the squares beneath, and a layer does not.
  scene.pushClip(star(6, 1, 36), { transform: at(6) });
  finish(6, discs({ blend: 'difference' }));
  scene.pushLayer({ clip: star(6, 1, 36), transform: at(7) });
  finish(7, discs({ blend: 'difference' }));
  return { width: 320, height: 160, scene };
}
