import { createRequire } from 'node:module';
import { WorkerManager } from '@fyflow/runtime-node';
import { transformSync } from 'esbuild';
import { Piscina } from 'piscina';
import ts from 'typescript';
import { describe, expect, onTestFinished, test } from 'vitest';
import { tempFile } from '../../fyflow-scheduler/test/support/files.ts';
import { schedulerOf } from '../../fyflow-scheduler/test/support/harness.ts';

const PISCINA = `require(${JSON.stringify(createRequire(import.meta.url).resolve('piscina'))})`;
const DOUBLE = '(n) => n * 2';
const NEGATE = '(n) => -n';

const tsc = (source: string) =>
  ts.transpileModule(source, { compilerOptions: { module: ts.ModuleKind.CommonJS } }).outputText;
const esbuild = (source: string) => transformSync(source, { format: 'cjs', platform: 'node' }).code;

const BOTH = { default: 6, negate: -3 };
const MIXED = `export default ${DOUBLE}; export const negate = ${NEGATE};`;
const PROMISED = `export default Promise.resolve(${DOUBLE}); export const negate = Promise.resolve(${NEGATE});`;

/** Each file, and what its functions make of 3. */
const FORMS: [title: string, extension: string, source: string, results: Record<string, unknown>][] = [
  ['an ES module', 'mjs', MIXED, BOTH],
  ['an ES module with no default', 'mjs', `export const negate = async ${NEGATE};`, { negate: -3 }],
  ['an ES module of promises', 'mjs', PROMISED, BOTH],
  ['an ES module that awaits', 'mjs', `export default await Promise.resolve(${DOUBLE});`, { default: 6 }],
  ['a CommonJS function', 'js', `module.exports = async ${DOUBLE};`, { default: 6 }],
  ['a CommonJS object', 'cjs', `module.exports = { negate: ${NEGATE}, version: 1 };`, { negate: -3 }],
  ['a CommonJS promise', 'cjs', `module.exports = Promise.resolve(${DOUBLE});`, { default: 6 }],
  ['a named CommonJS promise', 'cjs', `exports.negate = Promise.resolve(${NEGATE});`, { negate: -3 }],
  ['properties of the function', 'cjs', `const f = ${DOUBLE}; f.negate = ${NEGATE}; module.exports = f;`, BOTH],
  [
    'properties that are not enumerable',
    'cjs',
    `module.exports = Object.defineProperty(${DOUBLE}, 'negate', { value: ${NEGATE} });`,
    BOTH,
  ],
  ['static methods', 'cjs', 'module.exports = class { static negate(n) { return -n; } };', { negate: -3 }],
  [
    'named exports beside a default class',
    'mjs',
    `export default class {} export const negate = ${NEGATE};`,
    { negate: -3 },
  ],
  ['the output of tsc', 'cjs', tsc(MIXED), BOTH],
  ['the output of tsc, with promises', 'cjs', tsc(PROMISED), BOTH],
  ['the output of tsc, for export =', 'cjs', tsc('export = (n: number) => n * 2;'), { default: 6 }],
  ['the output of esbuild', 'cjs', esbuild(MIXED), BOTH],
  [
    'Piscina.move',
    'cjs',
    `const { move, transferableSymbol, valueSymbol } = ${PISCINA};
     let bytes;
     exports.view = (n) => move((bytes = Uint8Array.of(n)));
     exports.leftOfView = () => bytes.length;
     exports.buffer = async (n) => move(Uint8Array.of(n).buffer);
     exports.nested = (n) => {
       bytes = Uint8Array.of(n);
       return move({ [transferableSymbol]: [bytes.buffer], [valueSymbol]: { bytes } });
     };
     exports.leftOfNested = exports.leftOfView;`,
    {
      view: Uint8Array.of(3),
      leftOfView: 0,
      buffer: Uint8Array.of(3).buffer,
      nested: { bytes: Uint8Array.of(3) },
      leftOfNested: 0,
    },
  ],
];

function open(host: string, filename: string, data?: Record<string, unknown>) {
  if (host === 'piscina') {
    const pool = new Piscina({ filename, workerData: data, minThreads: 1, maxThreads: 1 });
    onTestFinished(() => pool.destroy());
    return (name: string) => pool.run(3, { name });
  }
  const work = WorkerManager.module(filename, { isolation: host as 'thread' | 'process', config: data, maxThreads: 1 });
  const scheduler = schedulerOf({ work });
  return (name: string) => scheduler.run('work', 3, name === 'default' ? {} : { fn: name });
}

describe.each(['piscina', 'thread', 'process'])('a worker file of piscina, on %s', (host) => {
  test.each(FORMS)('%s', async (_, extension, source, results) => {
    const run = open(host, tempFile(`worker.${extension}`, source));
    for (const [name, result] of Object.entries(results)) expect(await run(name), name).toEqual(result);
  });

  // docs/migrating.md lists these differences.
  test('finds workerData in node:worker_threads on any thread, and in piscina only on its own', async () => {
    const source = `const Piscina = ${PISCINA};
      const { workerData } = require('node:worker_threads');
      module.exports = () => [workerData, Piscina.workerData, Piscina.isWorkerThread];`;
    const data = { factor: 2 };
    expect(await open(host, tempFile('worker.cjs', source), data)('default')).toEqual(
      { piscina: [data, data, true], thread: [data, undefined, false], process: [null, undefined, false] }[host],
    );
  });

  test('may post to parentPort on any thread', async () => {
    const source = `const { parentPort } = require('node:worker_threads');
      module.exports = () => { parentPort?.postMessage('half way'); return 'done'; };`;
    expect(await open(host, tempFile('worker.cjs', source))('default')).toBe('done');
  });
});

test('a default class beside functions is refused when a task asks for it', async () => {
  const run = open('thread', tempFile('worker.mjs', `export default class {} export const negate = ${NEGATE};`));
  await expect(run('default')).rejects.toThrow('exports a class: use new WorkerManager(url)');
});
