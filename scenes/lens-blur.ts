// Lens blurs with round and many-sided apertures.
import { lensBlur } from 'tilewright';
import { lightsUnder } from './parts/lights.ts';

export default () =>
  lightsUnder(
    [
      lensBlur(2),
      lensBlur(10),
      lensBlur(10, { colorSpace: 'linear' }),
      lensBlur(12, { sides: 6, colorSpace: 'linear' }),
      lensBlur(14, { sides: 3, rotation: 0.5, colorSpace: 'linear' }),
    ],
    'black',
  );
