import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // A software Vulkan driver takes seconds to compile a kernel.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
