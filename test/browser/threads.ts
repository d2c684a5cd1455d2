import { expect, it } from 'vitest';

/** Draws until a worker has been seen inside a job, and then compares the picture with that of one thread. */
const SCRIPT = `
  import { Renderer, Scene } from 'tilewright';
  const assignments = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (assignment) {
    assignments.push(assignment);
    post.call(this, assignment);
  };
  const scene = new Scene();
  for (let index = 0; index < 400; index++) scene.fillCircle(index * 2, (index * 77) % 800, 150, [1, index / 400, 0, 0.1]);
  const size = { width: 800, height: 800 };
  const alone = await (await Renderer.create({ backend: 'cpu', threads: 1 })).render(scene, size);
  const renderer = await Renderer.create({ backend: 'cpu', threads: 3 });
  let helped = false;
  setInterval(() => (helped ||= assignments.some(({ job, thread }) => Atomics.load(job.control, 1 + thread))));
  let shared;
  do shared = await renderer.render(scene, size);
  while (!helped);
  globalThis.done = { same: shared.data.every((byte, index) => byte === alone.data[index]) };`;

export function testThreads(openApp) {
  it('shares the work of the CPU back end with workers when it is cross-origin isolated', async () => {
    const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
    const { page } = await openApp(SCRIPT, { headers });
    expect(await page.evaluate(() => done)).toEqual({ same: true });
  });
}
