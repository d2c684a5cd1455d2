import { View } from 'tilewright/canvas';
import { sampleScene } from './scene.ts';

let view;

onmessage = async ({ data: { canvas, backend, input } }) => {
  if (input) return view.handle(input);
  if (canvas) view = await View.create(canvas, { scene: sampleScene(), backend });
  await view.flush();
  postMessage(view.renderer.backend.kind);
};
