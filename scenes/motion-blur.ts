// Motion blurs along both axes and at a slant.
import { motionBlur } from 'tilewright';
import { lightsUnder } from './parts/lights.ts';

export default () =>
  lightsUnder([
    motionBlur(24),
    motionBlur(24, { angle: Math.PI / 2 }),
    motionBlur(30, { angle: 0.6 }),
    motionBlur(6, { angle: -1 }),
  ]);
