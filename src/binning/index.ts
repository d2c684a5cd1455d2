/** `tilewright/binning`: sorts draws into bins of 16×16 tiles, keeping their order. */
export { addBinning, type BinningInput, type BinningOutput, type BinningSize } from './bin.ts';
export { Binner, type BinnerOptions, type BinOptions, type Bins, type DeviceBins, NO_ITEM } from './binner.ts';
export { type Draws, NO_CLIP, type PackedDraws, packDraws } from './draws.ts';
export type { ViewOptions } from './viewport.ts';
export { type CameraView, packViews } from './views.ts';
