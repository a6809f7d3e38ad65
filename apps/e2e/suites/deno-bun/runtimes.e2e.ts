import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CASE_NAMES } from '../../contract/index.js';
import { installProject, type Project } from '../../support/install.ts';
import { findProgram } from '../../support/programs.ts';
import { REPOSITORY } from '../../support/snippets.ts';

const PRELUDE = `import * as fyflow from 'fyflow-scheduler';
  import { Worker as NodeWorker } from 'node:worker_threads';
  const { FyflowScheduler, WorkerManager } = fyflow;
  const near = (name) => new URL(name, import.meta.url);`;

const FILES = {
  'typed.ts': `import Plain from './contract/worker.js';
    enum Proof { OfACompiler }
    export default class Typed extends Plain { proof: Proof = Proof.OfACompiler }`,
  'exposing.ts': "import { expose } from 'fyflow-scheduler/worker'; import Typed from './typed.ts'; expose(Typed);",
  'exposing-functions.ts':
    "import { expose } from 'fyflow-scheduler/worker'; import * as all from './contract/functions.js'; expose(all);",
  'broken.ts': 'export default class {\n  run( {\n}',
  'contract.js': `${PRELUDE}
    import { CAPABILITIES, runContract, WORKER_URL } from './contract/index.js';
    const [mode, capabilities] = process.argv.slice(2);
    const createPool = (url, options) => {
      const isOurs = url === WORKER_URL;
      if (isOurs && mode === 'fromWorker') {
        return WorkerManager.fromWorker(() => new Worker(near('./exposing.ts'), { type: 'module' }), options);
      }
      return new WorkerManager(isOurs ? near('./typed.ts') : url, { ...options, inline: mode === 'inline' });
    };
    const createModulePool = (url, options) =>
      mode === 'fromWorker'
        ? WorkerManager.fromWorker(() => new Worker(near('./exposing-functions.ts'), { type: 'module' }), options)
        : WorkerManager.module(url, { ...options, inline: mode === 'inline' });
    const libraryUrl = import.meta.resolve('fyflow-scheduler');
    const outcomes = await runContract({ fyflow, libraryUrl, can: CAPABILITIES[capabilities], createPool, createModulePool });
    (await import('node:fs')).writeFileSync(mode + '.json', JSON.stringify(outcomes));
    process.exit();`,
};

let project: Project;

beforeAll(async () => {
  project = await installProject();
  project.write(FILES);
  cpSync(join(REPOSITORY, 'apps/e2e/contract'), join(project.folder, 'contract'), { recursive: true });
});

afterAll(() => project?.remove());

describe.each([
  { runtime: 'deno', flags: ['run', '--allow-read', '--allow-write', '--allow-env=WORD'], threads: 'denoThread' },
  { runtime: 'bun', flags: ['run', '--no-install'], threads: 'thread' },
] as const)('on $runtime', ({ runtime, flags, threads }) => {
  const run = (...args: string[]) => project.run(findProgram(runtime), [...flags, ...args], { DO_NOT_TRACK: '1' });

  async function printedBy(code: string): Promise<string> {
    project.write({ 'main.js': `${PRELUDE}\n${code}` });
    return (await run('main.js')).stdout;
  }

  const failureOf = (pool: string) =>
    printedBy(`const options = { requeueFailedTasks: false };
      await new FyflowScheduler({ work: ${pool} }).run('work', 1).catch((error) => console.log(error.message));`);

  test.each([
    ['inline', 'inline'],
    ['thread', threads],
    ['fromWorker', threads],
  ])('a .ts worker keeps the contract: %s', async (mode, capabilities) => {
    await run('contract.js', mode, capabilities);
    const outcomes = JSON.parse(readFileSync(join(project.folder, `${mode}.json`), 'utf8'));
    expect(outcomes).toEqual(CASE_NAMES.map((name) => ({ name })));
  });

  test.each([
    ['a URL', "new WorkerManager(near('./typed.ts'), { idleTimeout: 0 })"],
    ["Node's Worker", "WorkerManager.fromWorker(() => new NodeWorker(near('./exposing.ts')), { idleTimeout: 0 })"],
    [
      'the global Worker',
      "WorkerManager.fromWorker(() => new Worker(near('./exposing.ts'), { type: 'module' }), { idleTimeout: 50 })",
    ],
  ])('a program whose pool came from %s ends without shutdown()', async (_, pool) => {
    const code = `console.log(await new FyflowScheduler({ work: ${pool} }).run('work', { method: 'echo', input: 'hi' }))`;
    expect(await printedBy(code)).toBe('hi');
  });

  test.each(['NodeWorker', 'Worker'])('a forgotten expose() in a %s is an error', async (kind) => {
    const pool = `WorkerManager.fromWorker(() => new ${kind}(near('./typed.ts'), { type: 'module' }), { ...options, exposeTimeoutMs: 500 })`;
    expect(await failureOf(pool)).toContain('expose()');
  });

  test('env reaches a thread, and what it logs in teardown() is printed', async () => {
    project.write({ 'env.js': 'export default class { run() {} teardown() { console.log(process.env.WORD) } }' });
    const code = `await new FyflowScheduler({ work: new WorkerManager(near('./env.js'), { env: { WORD: 'bye' } }) }).run('work', 1)`;
    expect(await printedBy(code)).toBe('bye');
  });

  test('a syntax error names its file', async () => {
    expect(await failureOf("new WorkerManager(near('./broken.ts'), options)")).toContain('broken.ts:');
  });

  test("isolation: 'process' is refused at the call", async () => {
    const code = `try { new WorkerManager('./typed.ts', { isolation: 'process' }) } catch (error) { console.log(error.message) }`;
    expect(await printedBy(code)).toContain('needs Node');
  });

  test('a pool works on, and the program ends, after a task that never yields', async () => {
    project.write({ 'spins.js': 'export default class { run(n) { while (n === 0); return n } }' });
    const code = `const scheduler = new FyflowScheduler({ work: new WorkerManager(near('./spins.js'), { maxThreads: 1, cancelGraceMs: 0 }) });
      console.log(await scheduler.run('work', 0, { timeoutMs: 20 }).catch((error) => error.name), await scheduler.run('work', 1));
      await scheduler.shutdown();`;
    expect(await printedBy(code)).toBe('TimeoutError 1');
  });
});
