/** Tilewright as a contender, through its public entries and with its defaults. */
import { Renderer, type FrameReport, type Scene, type Transform } from 'tilewright';
import { svgToPng } from 'tilewright/node';
import { parseSvg } from 'tilewright/svg';
import type { Contender, Input, Result, Settings } from './contender.ts';
import { median, repeat, time } from './timing.ts';

type Size = { width: number; height: number };

export function tilewright({ width, height }: Input, { backend, fonts, seconds }: Settings): Contender {
  const size = { width, height };
  const options = { ...size, fit: 'fill', backend, fonts: { system: false, dirs: fonts ? [fonts] : [] } } as const;
  const parse = async (svg: string) => (await parseSvg(svg, options)).toScene(options).scene;
  let opened: Promise<Renderer> | undefined;
  const open = () => (opened ??= Renderer.create({ backend }));

  return {
    svgToPng: (svg) => svgToPng(svg, options),
    async parse(svg) {
      const [renderer, scene] = [await open(), await parse(svg)];
      return () => renderer.render(scene, size);
    },
    async frame(svg) {
      const renderer = await open();
      const firstFrames = await repeat(seconds / 2, async () => {
        const start = performance.now();
        const scene = await parse(svg);
        return { parse: performance.now() - start, encode: (await renderer.measure(scene, size)).encodeMilliseconds };
      });
      return {
        parse: median(firstFrames.map((sample) => sample.parse)),
        encode: median(firstFrames.map((sample) => sample.encode)),
        ...(await timeFrames(renderer, await parse(svg), size, seconds)),
      };
    },
  };
}

async function timeFrames(renderer: Renderer, scene: Scene, size: Size, seconds: number): Promise<Result> {
  const timings = (timing: 'passes' | 'frame') =>
    repeat(seconds, async () => (await renderer.measure(scene, { ...size, timing })).timings);
  const frames = await timings('passes');
  const timeOf = (label: string) => median(frames.map((frame) => total(frame.filter((pass) => pass.label === label))));
  const passes = Object.fromEntries(frames[0].map(({ label }) => [label, timeOf(label)]));

  const device = 'device' in renderer.backend ? (renderer.backend.device as GPUDevice) : undefined;
  const gpuTime = device && median((await timings('frame')).map(total));
  const draw = device ? drawToTexture(renderer, device, size) : renderer.render.bind(renderer);
  let frame = 0;
  const cameraFrame = await time(seconds, () => () => draw(scene, { ...size, camera: movingCamera(frame++) }));
  const { vendor, description } = device?.adapterInfo ?? {};
  return { device: description || vendor || 'CPU', passes, gpuTime, cameraFrame };
}

const total = (timings: FrameReport['timings']) => timings.reduce((sum, pass) => sum + pass.milliseconds, 0);

/** Draws a frame that stays on the GPU, and waits until the GPU has finished it. */
export function drawToTexture(renderer: Renderer, device: GPUDevice, size: Size) {
  // COPY_DST, STORAGE_BINDING and RENDER_ATTACHMENT, whose names are not global in Node.
  const usage = 0x02 | 0x08 | 0x10;
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage });
  return async (scene: Scene, options: Size & { camera: Transform }) => {
    await renderer.renderToTexture(scene, texture, options);
    await device.queue.onSubmittedWorkDone();
  };
}

/** A slow drift and zoom that keeps nearly all of the picture in view. The Vello harness takes the same path. */
export function movingCamera(frame: number): Transform {
  const phase = frame / 10;
  const scale = 1 + 0.01 * Math.sin(phase);
  return [scale, 0, 0, scale, 8 * Math.sin(phase), 8 * Math.cos(phase)];
}
