/** Prints what `inspectGpu` finds, as JSON. */
import { inspectGpu } from '../backend/select.ts';

console.log(JSON.stringify(await inspectGpu()));
