// The layers of docs/architecture.md.
const CORE = '^packages/core/src/';

/** From the top down. Those in one row may not import each other. */
const LAYERS = [['api'], ['features'], ['kernel'], ['admission', 'workers'], ['base']];

const onlyDownward = LAYERS.flatMap((row, index) =>
  row.map((layer) => ({
    name: `${layer}-imports-only-downward`,
    severity: 'error',
    from: { path: `${CORE}${layer}/` },
    to: { pathNot: `${CORE}(${[layer, ...LAYERS.slice(index + 1).flat()].join('|')})/` },
  })),
);

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...onlyDownward,
    { name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'features-know-no-other',
      severity: 'error',
      from: { path: `${CORE}features/([^/]+)/` },
      to: { path: `${CORE}features/`, pathNot: `${CORE}features/$1/` },
    },
    {
      name: 'every-folder-is-a-layer',
      severity: 'error',
      from: { path: CORE },
      to: { path: `${CORE}[^/]+/`, pathNot: `${CORE}(${LAYERS.flat().join('|')})/` },
    },
  ],
  options: {
    // Type imports count.
    tsPreCompilationDeps: true,
    doNotFollow: { path: '(node_modules|dist)/' },
  },
};
