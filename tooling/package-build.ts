import type { Options } from 'tsup';

/** ES modules only, so that `import` and `require` meet one copy of each class. */
export function packageBuild(options: Options): Options {
  return {
    format: 'esm',
    target: 'es2022',
    platform: 'neutral',
    removeNodeProtocol: false,
    external: [/^node:/],
    // Or entries import chunks that they do not use, which costs start-up time and makes bundlers warn.
    treeshake: { moduleSideEffects: false },
    clean: true,
    // tsup sets `baseUrl`, which TypeScript 6 deprecates.
    dts: { compilerOptions: { ignoreDeprecations: '6.0' } },
    ...options,
  };
}
