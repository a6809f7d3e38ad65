import { pathToFileURL } from 'node:url';
import { WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/files.ts';
import { inBothModes, rejection, schedulerOf } from '../support/harness.ts';
import { add } from './support.ts';

function fileOf(source: string, name = 'worker.js'): URL {
  return pathToFileURL(writeFiles({ 'package.json': '{ "type": "module" }', [name]: source })(name));
}

inBothModes('worker files', (mode) => {
  const runOn = (url: string) =>
    add(schedulerOf({ work: new WorkerManager(url, { ...mode, requeueFailedTasks: false }) }), 'a', 20);

  test('a plain .js file with a default class needs no build step', async () => {
    expect(await runOn(fileOf('export default class { run(n) { return n + 1; } }').href)).toBe(21);
  });

  test.each([
    ['only a named export', 'export class Worker { run() {} }'],
    ['a default object', 'export default { run() {} };'],
    ['a default arrow function', 'export default () => 1;'],
    ['a default async function', 'export default async function run() {}'],
    ['a default plain function', 'export default function run(n) { return n; }'],
  ])('a file with %s is told to export a default class', async (_, source) => {
    const { href } = fileOf(source);
    await expect(runOn(href)).rejects.toThrow(`Worker script ${href} must export a default class`);
  });

  test('a .ts file runs where Node strips types, and elsewhere fails for its extension', async () => {
    const { href } = fileOf('export default class { run(n: number) { return n + 1; } }', 'worker.ts');
    const outcome = await runOn(href).catch((error) => error.message);
    expect(outcome).toEqual(process.features.typescript ? 21 : expect.stringContaining('Unknown file extension ".ts"'));
  });

  test('a class with no run method is an error that says so', async () => {
    await expect(runOn(fileOf('export default class {}').href)).rejects.toThrow(/\brun\b/);
  });

  test('a URL with no file behind it is named in the error', async () => {
    const error = await rejection(runOn(new URL('./mistyped.js', fileOf('')).href));
    expect(error.message).toContain('mistyped.js');
  });
});
