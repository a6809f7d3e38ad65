const meta = 'packages/fyflow-scheduler/dist';

export default [
  {
    name: 'core plus limits',
    path: 'tooling/core-plus-limits.js',
    import: '*',
    modifyEsbuildConfig: (config) => ({ ...config, logLevel: 'error' }),
    gzip: true,
    limit: '74.5 kB',
  },
  {
    name: 'createLimiter alone',
    path: `${meta}/web.js`,
    import: '{ createLimiter }',
    modifyEsbuildConfig: (config) => ({ ...config, logLevel: 'error' }),
    gzip: true,
    limit: '63 kB',
  },
  ...['web', 'node'].flatMap((runtime) =>
    [`${runtime}.js`, `${runtime}-worker.js`].map((entry) => ({
      name: `a worker that imports BaseWorker from ${entry}`,
      path: `${meta}/${entry}`,
      import: '{ BaseWorker }',
      modifyEsbuildConfig: (config) => ({
        ...config,
        platform: runtime === 'web' ? 'browser' : 'node',
        logLevel: 'error',
      }),
      brotli: false,
      limit: '1 kB',
    })),
  ),
];
