// A caller's kernels: sharpening, embossing, and an echo that is large enough for the FFT.
import { convolve } from 'tilewright';
import { lightsUnder } from './parts/lights.ts';

export default () =>
  lightsUnder(
    [
      convolve({ width: 3, height: 3, weights: [0, -1, 0, -1, 5, -1, 0, -1, 0] }),
      convolve({ width: 2, height: 2, weights: [2, 0, 0, -2] }, { bias: 0.5, preserveAlpha: true }),
      convolve({
        width: 15,
        height: 15,
        weights: Array.from({ length: 225 }, (_, index) => (index % 112 === 0 ? 1 / 3 : 0)),
      }),
    ],
    'black',
  );
