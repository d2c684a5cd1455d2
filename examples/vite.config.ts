import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const source = fileURLToPath(new URL('../src', import.meta.url));

// An app that installs the package needs none of this. Here the names lead to the source, so that edits show at once.
export default defineConfig({
  // Isolation lets the CPU back end share memory with workers. Without it, it runs on one thread.
  server: { headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' } },
  resolve: {
    alias: [
      { find: /^tilewright$/, replacement: `${source}/index.ts` },
      { find: /^tilewright\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
});
