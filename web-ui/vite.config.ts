import react from '@vitejs/plugin-react';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vitest/config';

/** The gateway sends NAME.gz in place of NAME to browsers that take it. */
const gzipped: Plugin = {
  name: 'gzipped',
  async writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((each) => /\.(js|css)$/.test(each))) {
      await writeFile(join(dir, `${name}.gz`), gzipSync(await readFile(join(dir, name))));
    }
  },
};

export default defineConfig({
  base: '/ui/',
  plugins: [react(), gzipped],
  resolve: { alias: { '@': fileURLToPath(new URL('src', import.meta.url)) } },
  // The gateway puts a fresh nonce here in each reply.
  html: { cspNonce: 'SLUICE_NONCE' },
  build: {
    outDir: 'target/classes/web-ui',
    emptyOutDir: true,
    // The first to know light-dark(), which for older ones would be rewritten in a way that ignores the theme switch.
    cssTarget: ['chrome123', 'firefox120', 'safari17.5'],
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 900,
  },
  server: { proxy: { '/api': process.env.SLUICE_URL ?? 'http://127.0.0.1:8081' } },
  test: { include: ['src/**/*.test.ts'] },
});
