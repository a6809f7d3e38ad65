import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses, so that the built files work from any folder of any static host.
  base: './',
  build: { outDir: 'dist/web' },
  worker: { format: 'es' },
  server: { host: '127.0.0.1' },
});
