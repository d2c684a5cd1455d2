import { watchCanvas } from 'tilewright/canvas';

const canvas = document.querySelector('canvas')!;
const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const offscreen = canvas.transferControlToOffscreen();
worker.postMessage(offscreen, [offscreen]);
watchCanvas(canvas, (input) => worker.postMessage(input), { interactive: true });
