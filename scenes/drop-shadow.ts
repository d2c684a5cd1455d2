// Drop shadows: hard, soft, as a glow, alone, and two in a chain.
import { chainFilters, dropShadow } from 'tilewright';
import { lightsUnder } from './parts/lights.ts';

export default () =>
  lightsUnder([
    dropShadow({ dx: 4, dy: 4, color: 'slateblue' }),
    dropShadow({ dy: 8, sigma: 3, color: 'lime' }),
    dropShadow({ sigma: 6, color: 'yellow' }),
    dropShadow({ sigma: 2, color: '#fff8', shadowOnly: true }),
    chainFilters(dropShadow({ dx: -5, color: 'blue' }), dropShadow({ dy: 5, sigma: 1, color: 'white' })),
  ]);
