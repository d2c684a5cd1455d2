// What the browser tests call through `page.evaluate`.
import fontUrl from '@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf?url';
import boldUrl from '@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf?url';
import { Scene } from 'tilewright';
import { createContext, View, watchCanvas } from 'tilewright/canvas';
import { DRAWINGS } from './drawings.ts';
import { sampleScene } from './scene.ts';
import { runSequence, SIDE } from './sequence.ts';

const canvas = document.querySelector('canvas');

function pack(context) {
  const { width, height, data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return { width, height, base64: new Uint8Array(data).toBase64() };
}

/** Chromium's own context, in software, which is the same on every machine. */
const nativeContext = (width, height) =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true });

Object.assign(globalThis, {
  canvas,
  Scene,
  View,
  createContext,
  DRAWINGS,
  sampleScene,
  pack,
  nativeContext,

  async loadFonts() {
    for (const [url, weight] of [
      [fontUrl, '400'],
      [boldUrl, '700'],
    ]) {
      document.fonts.add(await new FontFace('Arimo', `url(${url})`, { weight }).load());
    }
  },

  async startWorker(backend) {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const request = (message, transfer = []) =>
      new Promise((resolve, reject) => {
        Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }).postMessage(
          message,
          transfer,
        );
      });
    const offscreen = canvas.transferControlToOffscreen();
    const kind = await request({ canvas: offscreen, backend }, [offscreen]);
    watchCanvas(canvas, (input) => worker.postMessage({ input }), { interactive: true });
    globalThis.view = { flush: () => request({}) };
    return kind;
  },

  runNativeSequence(seed, length) {
    const [context, stamp] = [nativeContext(SIDE, SIDE), nativeContext(8, 8)];
    return { log: runSequence(seed, { context, stamp, Path2D, length }), pixels: pack(context) };
  },
});
