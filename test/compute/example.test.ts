import { expect, onTestFinished, test, vi } from 'vitest';

import { Binner } from '../../src/binning/index.ts';
import { describeGpu } from '../support/backends.ts';

describeGpu('examples/bin-lists.ts', () => {
  test('its own pass finds in the bin lists what reading them back does', async () => {
    const log = vi.spyOn(console, 'log').mockImplementation(() => {});
    const binOnDevice = vi.spyOn(Binner.prototype, 'binOnDevice');
    onTestFinished(() => void vi.restoreAllMocks());
    await import('../../examples/bin-lists.ts');

    using binner = await Binner.create({ backend: 'cpu' });
    const bins = await binner.bin(...binOnDevice.mock.calls[0]);
    const expected = [0, 1].flatMap((row) =>
      [0, 1, 2].map((column) => {
        const draws = bins.drawsIn(column, row);
        return `bin ${column}, ${row}: ${draws.length} draws, with draw ${draws.at(-1)} on top`;
      }),
    );
    expect(log.mock.calls.flat().slice(0, 6)).toEqual(expected);
  });
});
