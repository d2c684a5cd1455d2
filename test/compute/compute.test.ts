import { expect, test } from 'vitest';

import { Compute } from '../../src/compute/index.ts';
import { describeBackends } from '../support/backends.ts';

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 5));

describeBackends('Compute', (context) => {
  test('transforms one row, several rows or a plane, and back', async () => {
    using compute = await Compute.create(context);
    const values = Float32Array.of(1, 0, 2, 0, 3, 0, 4, 0);
    const spectrum = await compute.fft(values);
    expect([...spectrum]).toEqual(near([10, 0, -2, 2, -2, 0, -2, -2]));
    expect([...(await compute.fft(spectrum, { inverse: true }))]).toEqual(near([...values]));
    expect([...(await compute.fft(values, { width: 2 }))]).toEqual(near([3, 0, -1, 0, 7, 0, -1, 0]));
    expect([...(await compute.fft(values, { width: 2, dimensions: 2 }))]).toEqual(near([10, 0, -2, 0, -4, 0, 0, 0]));
    await expect(compute.fft(new Float32Array(6))).rejects.toThrow('power of two');
  });

  test('refuses work once disposed, and leaves a back end that it was given open', async () => {
    const compute = await Compute.create(context);
    compute.dispose();
    await expect(compute.scan(Uint32Array.of(1))).rejects.toThrow('disposed');
    using next = await Compute.create(context);
    expect((await next.scan(Uint32Array.of(1, 2))).total).toBe(3);
  });
});
