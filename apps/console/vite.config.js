import { defaultClientConditions } from 'vite';

export default {
  // The server adds a base element, so one build works under any path prefix.
  base: './',
  // The shared libraries come from their source, so the console can be built before the server.
  resolve: { conditions: ['restante-source', ...defaultClientConditions] },
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    // "use client" is for server components, which the console has none of.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'licenses.md' },
  },
};
