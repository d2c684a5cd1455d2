import { Scene } from 'tilewright';
import { View, type ViewInput } from 'tilewright/canvas';

const scene = new Scene();
for (let i = 0; i < 2000; i++) {
  const [angle, distance] = [i * 2.39996, 4 * Math.sqrt(i)];
  scene.fillCircle(200 + distance * Math.cos(angle), 200 + distance * Math.sin(angle), 3, `hsl(${i / 6} 70% 50%)`);
}

let view: Promise<View>;
onmessage = async ({ data }: MessageEvent<OffscreenCanvas | ViewInput>) => {
  if (data instanceof OffscreenCanvas) view = View.create(data, { scene });
  else (await view).handle(data);
};
