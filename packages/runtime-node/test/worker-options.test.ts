import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { WorkerManager } from '@fyflow/runtime-node';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../../fyflow-scheduler/test/support/files.ts';
import { rejection, schedulerOf, start, workerUrl } from '../../fyflow-scheduler/test/support/harness.ts';
import { startHost } from './support/programs.ts';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;

describe.each(['thread', 'process'])('with isolation: %s', (isolation) => {
  const once = { isolation, maxThreads: 1, requeueFailedTasks: false };
  const runFile = (path: string, options = {}) =>
    schedulerOf({ work: new WorkerManager(path, { ...once, ...options }) }).run('work', 1);

  test('env is the whole environment, and a function of it is asked for each worker', async () => {
    const env = ({ workerId }) => ({ NAME: workerId, PORT: 80, UNSET: undefined });
    const { pool, scheduler } = start(() => ({ ...process.env }), { ...once, env });
    expect(await scheduler.run('work', 1)).toEqual({ NAME: pool.getWorkerIds()[0], PORT: '80' });
  });

  test("without env a worker has the host's environment", async () => {
    expect(await start(() => process.env.PATH, once).scheduler.run('work', 1)).toBe(process.env.PATH);
  });

  test('an env function that returns no object fails the build', async () => {
    const { scheduler } = start(() => 1, { ...once, env: () => 'A=1' });
    expect((await rejection(scheduler.run('work', 1))).message).toBe('What env() returns must be an object, got "A=1"');
  });

  test('execArgv reaches the worker', async () => {
    const { scheduler } = start(() => [process.execArgv, process.noDeprecation], {
      ...once,
      execArgv: ['--no-deprecation'],
    });
    expect(await scheduler.run('work', 1)).toEqual([['--no-deprecation'], true]);
  });

  test('passing resourceLimits costs that worker alone', async () => {
    const worker = workerUrl((isGreedy) => {
      for (let list = null; isGreedy; ) list = { list };
      return 'alive';
    });
    const host = await startHost(
      worker,
      { ...once, resourceLimits: { maxOldGenerationSizeMb: 24, maxYoungGenerationSizeMb: 4 } },
      'for (const isGreedy of [true, false]) console.log(await scheduler.run("work", isGreedy).catch(String));',
    );
    expect(host.stdout).toMatch(/(memory limit|full heap).*\nalive$/);
  });

  test('a config that cannot be cloned is refused at the call', () => {
    expect(
      () =>
        new WorkerManager(
          workerUrl(() => 1),
          { isolation, config: { log() {} } },
        ),
    ).toThrow('The config could not be cloned');
  });

  test('a syntax error names the file and line that hold it', async () => {
    const pathOf = writeFiles({ 'worker.mjs': "export { default } from './part.mjs';", 'part.mjs': '\nlet a b;' });
    const error = await rejection(runFile(pathOf('worker.mjs')));
    expect(error).toBeInstanceOf(SyntaxError);
    expect(error.message).toMatch(/^Unexpected identifier.*part\.mjs:2\)$/);
  });

  test('a SyntaxError that a module throws is left as it is', async () => {
    const error = await rejection(runFile(writeFiles({ 'a.mjs': 'throw new SyntaxError("bad settings")' })('a.mjs')));
    expect(error.message).toBe('bad settings');
    expect(error.stack).toMatch(/^SyntaxError: bad settings/);
  });

  test.each(['worker.mts', 'worker.cts'])('%s loads when the host runs under tsx', async (name) => {
    const path = writeFiles({
      [name]: 'enum Size { Big = 7 }\nexport default class { run(): Size { return Size.Big } }',
    });
    const host = startHost(path(name), once, "console.log(await scheduler.run('work', 1))", ['--import', TSX]);
    expect(await host).toMatchObject({ stdout: '7', exitCode: 0 });
  });

  test('an idle worker is torn down, with its output, and does not hold the host open', async () => {
    const worker = workerUrl("class { run() {} teardown() { console.log('x'.repeat(200_000)) } }");
    const host = await startHost(worker, { isolation, idleTimeout: 0 }, "await scheduler.run('work', 1)");
    expect([host.exitCode, host.stdout.length]).toEqual([0, 200_000]);
  });

  test('a result too deep for the host to read fails its task, and not its worker', async () => {
    const { pool, scheduler } = start(
      () => {
        let list = null;
        for (let n = 0; n < 8000; n++) list = [list];
        return list;
      },
      { ...once, resourceLimits: { stackSizeMb: 6 } },
    );
    expect((await rejection(scheduler.run('work', 1))).message).toMatch(/call stack|deserialize/);
    expect([...pool.getAllWorkerStatuses().values()].map(({ state }) => state)).toEqual(['healthy']);
  });
});

test.each([
  ['thread', ['--max-old-space-size=512'], '', 1],
  ['thread', [], '--no-warnings --max_old_space_size=512', 1],
  ['thread', [], '', 0],
  ['process', ['--max-old-space-size=512'], '', 0],
])(
  'a heap limit of a %s under flags %j and NODE_OPTIONS %j is warned of %i times',
  async (isolation, flags, NODE_OPTIONS, times) => {
    const options = { isolation, resourceLimits: { maxOldGenerationSizeMb: 64 } };
    const code = `new WorkerManager('other.js', ${JSON.stringify(options)}); await scheduler.run('work', 1);`;
    const host = await startHost(
      workerUrl(() => 1),
      options,
      code,
      flags,
      { NODE_OPTIONS },
    );
    expect([host.exitCode, host.stderr.split('overrides resourceLimits').length - 1]).toEqual([0, times]);
  },
);

test('a syntax error in an inline worker names its file too', async () => {
  const path = writeFiles({ 'worker.mjs': 'let a b;' })('worker.mjs');
  const host = await startHost(path, { inline: true, requeueFailedTasks: false }, "await scheduler.run('work', 1)");
  expect(host.stderr).toMatch(/SyntaxError: Unexpected identifier.*worker\.mjs:1\)/);
});

test.each([
  [{ isolation: 'container' }, 'isolation must be one of "thread", "process", got "container"'],
  [{ isolation: 'process', inline: true }, 'isolation is an option of thread pools'],
  [{ isolation: 'process', resourceLimits: { codeRangeSizeMb: 16 } }, 'codeRangeSizeMb is a limit of threads'],
  [{ isolation: 'process', config: { shared: new SharedArrayBuffer(4) } }, 'cannot be sent to another process'],
  [{ resourceLimits: { heapMb: 1 } }, 'Unknown resourceLimits option "heapMb"'],
  [{ execArgv: '--no-warnings' }, 'execArgv must be an array of strings'],
  [{ env: 'A=1' }, 'env must be an object'],
  [{ env: async () => ({ A: '1' }) }, 'env must not be async'],
  [{ exposeTimeoutMs: 100 }, 'exposeTimeoutMs is an option of fromWorker'],
])('refuses %o at the call', (options, message) => {
  expect(() => new WorkerManager('worker.js', options)).toThrow(message);
});
