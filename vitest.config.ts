import { fileURLToPath } from 'node:url';
import { defineConfig, defineProject } from 'vitest/config';
import { goldens } from './src/vitest/plugin.ts';

const source = fileURLToPath(new URL('src', import.meta.url));

/** These files share their modules within a worker, and with them the kernels that have been compiled. */
const KERNEL_TESTS = ['test/{binning,compute,filters,graph,render}/*.test.ts', 'test/robustness/fuzz.test.ts'];

const project = (test: { name: string; include: string[]; exclude?: string[]; isolate?: boolean }) =>
  defineProject({
    plugins: [goldens({ outputDir: 'out/golden' })],
    resolve: {
      alias: [
        { find: /^tilewright$/, replacement: `${source}/index.ts` },
        { find: /^tilewright\/(\w+)$/, replacement: `${source}/$1/index.ts` },
      ],
    },
    // A software Vulkan driver takes seconds to compile a kernel.
    test: { ...test, testTimeout: 120_000, hookTimeout: 120_000 },
  });

export default defineConfig({
  test: {
    globalSetup: 'test/support/adapter.ts',
    projects: [
      project({ name: 'kernels', include: KERNEL_TESTS, isolate: false }),
      project({ name: 'rest', include: ['test/**/*.test.ts'], exclude: KERNEL_TESTS }),
    ],
  },
});
