import { expect, it, vi } from 'vitest';

import { Renderer } from '../../src/render/renderer.ts';
import { blur, dropShadow, lensBlur } from '../../src/scene/filter.ts';
import { Scene } from '../../src/scene/scene.ts';
import { BLEND_MODES, OPERATORS } from '../../src/scene/style.ts';
import { describeBackends } from '../support/backends.ts';
import { pixelAt } from '../support/pixels.ts';
import { composite } from './formulas.ts';
import { CLEAR, gaussian, inside, levelsApart, premultiply } from './harness.ts';

const COLORS = [
  [0.9, 0.2, 0.4, 1],
  [0.1, 0.7, 0.95, 0.6],
  [0.5, 0.5, 0.5, 0.8],
  [1, 0, 0.3, 1],
  [0.15, 0.1, 0.6, 0.3],
];

describeBackends('in a scene', (context) => {
  async function render(scene, width, height) {
    const renderer = await Renderer.create({ backend: context.backend });
    const pixels = await renderer.render(scene, { width, height });
    renderer.dispose();
    return { at: (x, y) => premultiply(pixelAt(pixels, x, y).map((byte) => byte / 255)) };
  }

  it("a kernel's spectrum is kept once it has come twice, and gives the same picture", async () => {
    const scene = new Scene();
    for (const [index, radius] of [9, 11].entries()) {
      scene.pushLayer({ filter: lensBlur(radius, { method: 'fft' }) });
      scene.fillCircle(20 + 20 * index, 20, 8, 'teal');
      scene.pop();
    }
    using renderer = await Renderer.create({ backend: context.backend });
    const run = vi.spyOn(context.backend, 'run');
    const frames = [];
    for (let frame = 0; frame < 4; frame++) {
      const { data } = await renderer.render(scene, { width: 60, height: 40 });
      const commands = run.mock.lastCall[0];
      frames.push({ data, spectra: commands.filter(({ label }) => label?.endsWith('kernel_rows')).length });
    }
    run.mockRestore();
    expect([frames[0].spectra, frames[2].spectra, frames[3].spectra]).toEqual([2, 0, 0]);
    expect(frames[3].data).toEqual(frames[0].data);
  });

  it('a filter that is changed and pushed again is drawn as it now is', async () => {
    const filter = { primitives: [{ kind: 'offset', dx: 1, dy: 0 }] };
    for (const dx of [1, 1, 1, 3]) {
      filter.primitives[0].dx = dx;
      const scene = new Scene();
      scene.pushLayer({ filter });
      scene.fillRect(0, 0, 1, 1, 'black');
      scene.pop();
      expect((await render(scene, 5, 1)).at(dx, 0)).toEqual([0, 0, 0, 1]);
    }
  });

  const modes = [...BLEND_MODES.map((blend) => ({ blend })), ...OPERATORS.map((operator) => ({ operator }))];
  const { length } = COLORS;
  /** Each colour is a column of the backdrop and a row of the source. The last column and row are left clear. */
  const table = (mode) => (x, y) => composite(premultiply(COLORS[x] ?? CLEAR), premultiply(COLORS[y] ?? CLEAR), mode);
  function columns() {
    const scene = new Scene();
    COLORS.forEach((color, x) => scene.fillRect(x, 0, 1, length + 1, color));
    return scene;
  }

  it.each(modes)('a layer and a draw with %j follow the formula', async (mode) => {
    const layered = columns();
    layered.pushLayer(mode);
    COLORS.forEach((color, y) => layered.fillRect(0, y, length + 1, 1, color));
    layered.pop();
    const whole = [0, 0, length + 1, length + 1];
    expect(levelsApart(await render(layered, length + 1, length + 1), table(mode), whole)).toBeLessThan(1.5);

    const direct = columns();
    direct.fillRect(0, 0, length + 1, 1, COLORS[1], mode);
    const expected = (x, y) => table(mode)(x, y === 0 ? 1 : length);
    expect(levelsApart(await render(direct, length + 1, length + 1), expected, whole)).toBeLessThan(1.5);
  });

  const VIEW = [0, 0, 50, 40];
  const rectangle = (box, color) => (x, y) => (inside(box, x, y) ? color : CLEAR);

  it('a blur takes in what lies outside the picture', async () => {
    const scene = new Scene();
    scene.pushLayer({ filter: blur(6) });
    scene.fillRect(-30, 10, 28, 50, 'red');
    scene.pop();
    const expected = gaussian(rectangle([-30, 10, -2, 60], [1, 0, 0, 1]), [6, 6], VIEW);
    expect(levelsApart(await render(scene, 50, 40), expected, VIEW)).toBeLessThan(2);
  });

  it("a shadow is measured in its layer's space, and filters nest", async () => {
    const scene = new Scene();
    scene.pushLayer({ filter: blur(1) });
    scene.pushLayer({ filter: dropShadow({ dx: 3, dy: 2, sigma: 1 }), transform: [2, 0, 0, 2, 0, 0] });
    scene.fillRect(10, 10, 20, 15, 'lime');
    scene.pop();
    scene.pop();
    const shadow = gaussian(rectangle([16, 14, 36, 29], [0, 0, 0, 1]), [2, 2], VIEW);
    const card = rectangle([10, 10, 30, 25], [0, 1, 0, 1]);
    const expected = gaussian((x, y) => composite(shadow(x, y), card(x, y)), [1, 1], VIEW);
    expect(levelsApart(await render(scene, 50, 40), expected, VIEW)).toBeLessThan(2);
  });
});
