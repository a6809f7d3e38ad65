import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { WorkerManager } from 'fyflow-scheduler';
import { expect, onTestFinished, test } from 'vitest';
import { inBothModes, rejection, schedulerOf } from '../support/harness.ts';
import { add } from './support.ts';

async function fileOf(source: string, name = 'worker.js'): Promise<URL> {
  const folder = await mkdtemp(join(tmpdir(), 'fyflow-urls-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  await writeFile(join(folder, name), source);
  return pathToFileURL(join(folder, name));
}

inBothModes('worker files', (mode) => {
  const runOn = (url: string) =>
    add(schedulerOf({ work: new WorkerManager(url, { ...mode, requeueFailedTasks: false }) }), 'a', 20);

  test('a plain .js file with a default class needs no build step', async () => {
    expect(await runOn((await fileOf('export default class { run(n) { return n + 1; } }')).href)).toBe(21);
  });

  test.each([
    ['only a named export', 'export class Worker { run() {} }'],
    ['a default object', 'export default { run() {} };'],
    ['a default arrow function', 'export default () => 1;'],
    ['a default async function', 'export default async function run() {}'],
    ['a default plain function', 'export default function run(n) { return n; }'],
  ])('a file with %s is told to export a default class', async (_, source) => {
    const { href } = await fileOf(source);
    await expect(runOn(href)).rejects.toThrow(`Worker script ${href} must export a default class`);
  });

  test('a .ts file runs where Node strips types, and elsewhere fails for its extension', async () => {
    const { href } = await fileOf('export default class { run(n: number) { return n + 1; } }', 'worker.ts');
    const outcome = await runOn(href).catch((error) => error.message);
    expect(outcome).toEqual(process.features.typescript ? 21 : expect.stringContaining('Unknown file extension ".ts"'));
  });

  test('a class with no run method is an error that says so', async () => {
    await expect(runOn((await fileOf('export default class {}')).href)).rejects.toThrow(/\brun\b/);
  });

  test('a URL with no file behind it is named in the error', async () => {
    const error = await rejection(runOn(new URL('./mistyped.js', await fileOf('')).href));
    expect(error.message).toContain('mistyped.js');
  });
});
