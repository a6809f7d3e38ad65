import type { Options } from 'tsup';

/** ES modules only, so that `import` and `require` meet one copy of each class. */
export function packageBuild(options: Options): Options {
  return {
    format: 'esm',
    target: 'es2022',
    platform: 'neutral',
    removeNodeProtocol: false,
    external: [/^node:/],
    clean: true,
    // tsup sets `baseUrl`, which TypeScript 6 deprecates.
    dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
    ...options,
  };
}
