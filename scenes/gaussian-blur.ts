// Gaussian blurs: direct, on a coarser grid, by FFT, along one axis, and in linear light.
import { blur } from 'tilewright';
import { lightsUnder } from './parts/lights.ts';

export default () =>
  lightsUnder(
    [blur(1.5), blur(6), blur(6, { method: 'fft' }), blur([8, 0]), blur(6, { colorSpace: 'linear' })],
    'black',
  );
