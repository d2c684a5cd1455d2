/**
 * Filters, as plain data: a graph of primitives, and functions that build the usual ones.
 *
 * @example
 * scene.pushLayer({ filter: chainFilters(grayscale(1), dropShadow({ dy: 4, sigma: 6, color: '#0008' })) });
 * scene.fillCircle(50, 50, 40, 'tomato');
 * scene.pop();
 */
export { filterBounds } from './filter/bounds.ts';
export { blur, convolve, dropShadow, lensBlur, motionBlur } from './filter/blurs.ts';
export {
  brightness,
  colorMatrix,
  contrast,
  grayscale,
  hueRotate,
  invert,
  opacity,
  saturate,
  sepia,
} from './filter/colors.ts';
export { chainFilters, filterScenes, IDENTITY_FILTER } from './filter/graph.ts';
export type * from './filter/primitives.ts';
