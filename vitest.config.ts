import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { goldens } from './src/vitest/plugin.ts';

const source = fileURLToPath(new URL('src', import.meta.url));

export default defineConfig({
  plugins: [goldens({ outputDir: 'out/golden' })],
  resolve: {
    alias: [
      { find: /^tilewright$/, replacement: `${source}/index.ts` },
      { find: /^tilewright\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/adapter.ts',
    // A software Vulkan driver takes seconds to compile a kernel.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
