import { expect, test } from 'vitest';
import { createWasmBackend } from '../../src/backend/wasm/backend.ts';
import { describeGpu } from '../support/backends.ts';
import { seeded } from '../support/random.ts';
import { EDGES, INPUTS, OUTPUTS, randomProgram } from './random-program.ts';
import { compile, execute } from './support.ts';

const PROGRAMS = Number(process.env.TILEWRIGHT_RANDOM_PROGRAMS ?? 12);
const WORKGROUPS = [8, 4, 2];
const COUNT = 64;
const CELLS_WORDS = 16;

describeGpu('random integer programs', (context) => {
  test.each(Array.from({ length: PROGRAMS }, (_, index) => index + 1))(
    'give the same words on Dawn and as Wasm, with seed %i',
    async (seed) => {
      const random = seeded(seed);
      const word = () => (random() < 0.7 ? EDGES[Math.floor(random() * EDGES.length)] : random() * 2 ** 32);
      const arrays = {
        inputs: Uint32Array.from({ length: COUNT * INPUTS }, word),
        outputs: new Uint32Array(COUNT * OUTPUTS),
        cells: Uint32Array.from({ length: COUNT * CELLS_WORDS }, word),
      };
      const kernel = compile(randomProgram(seed));
      const expected = await execute(context.backend, kernel, arrays, WORKGROUPS);
      const cpu = createWasmBackend({ threads: 1 });
      expect(await execute(cpu, kernel, arrays, WORKGROUPS)).toEqual(expected);
      expect(new Set(expected.outputs).size).toBeGreaterThan(OUTPUTS / 2);
      cpu.dispose();
    },
    60_000,
  );
});
