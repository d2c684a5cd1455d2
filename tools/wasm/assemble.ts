// Text to optimised bytes, through binaryen.
import binaryen from 'binaryen';
import { MAX_PAGES } from '../../src/backend/wasm/arguments.ts';
import type { CompiledKernel } from '../../src/backend/kernel.ts';
import type { Translation } from './kernel.ts';

const { Atomics, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt, SIMD128 } = binaryen.Features;
const FEATURES = Atomics | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt | SIMD128;

/** In the binary: the memory import's name and kind. The byte after them says whether the memory is shared. */
const MEMORY_IMPORT = '\x06memory\x02';

/** @param name What profilers and stack traces call the kernel. */
export function assemble(translation: Translation, name: string = 'kernel'): CompiledKernel {
  const { bind, run, segments, frameBytes, minimumBytes } = translation;
  const module = binaryen.parseText(`(module
    (import "host" "memory" (memory 1 ${MAX_PAGES} shared))
    ${segments.join('\n')}
    (func (export "bind") (param $frame i32) (param $arguments i32) ${bind})
    (func $${name} (export "run") (param $frame i32) (param $first i32) (param $end i32) (param $concurrent i32) ${run}))`);
  try {
    module.setFeatures(FEATURES);
    if (!module.validate()) throw new Error('The translator wrote invalid Wasm');
    // Every index is confined and every divisor guarded, so a load or a division that nothing reads can go.
    binaryen.setTrapsNeverHappen(true);
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(0);
    binaryen.setDebugInfo(true);
    module.optimize();
    const bytes = Buffer.from(module.emitBinary());
    const sharedFlagAt = bytes.indexOf(MEMORY_IMPORT) + MEMORY_IMPORT.length;
    return { base64: bytes.toString('base64'), sharedFlagAt, frameBytes, minimumBytes };
  } finally {
    module.dispose();
  }
}
