if (!('Deno' in globalThis)) {
  throw new Error(
    '@fyflow/scheduler from JSR is for Deno. Elsewhere use the npm package: npm install fyflow-scheduler',
  );
}
