import { build } from 'esbuild';
import { expect, test } from 'vitest';

const LEFT_OUT = ['ThreadWrapper', 'Halts', 'Responsiveness', 'Batcher', 'Resident', 'Exchange'];

async function classesIn(contents: string): Promise<string[]> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return LEFT_OUT.filter((name) => outputFiles[0].text.includes(`var ${name} = class`));
}

test('a browser bundle of createLimiter has no threads, batches or store', async () => {
  expect(await classesIn("export { createLimiter } from 'fyflow-scheduler'")).toEqual([]);
  expect(
    await classesIn("export * from 'fyflow-scheduler'; export * from '../../../packages/limits/dist/store.js'"),
  ).toEqual(LEFT_OUT);
});
