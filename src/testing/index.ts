/** `tilewright/testing`: image comparison, for any test runner, in Node or a browser. */
export { compareImages, type CompareOptions, type Comparison } from './compare.ts';
export { describeComparison } from './describe.ts';
export { drawDifference } from './draw-difference.ts';
