import { once } from 'node:events';
import { expect, test } from 'vitest';
import { nextEvent, record, rejection, start, workerUrl } from '../../fyflow-scheduler/test/support/harness.ts';
import { isRunning, startHost } from './support/programs.ts';

const ISOLATED = { isolation: 'process', maxThreads: 1 };

/** Starts a program that runs for a minute, tells both ids, and then spins or crashes. */
const STARTS_A_PROGRAM = `(signal, context) => {
  const { spawn } = process.getBuiltinModule('child_process');
  context.emit('pids', [process.pid, spawn('sleep', ['60'], { stdio: 'ignore' }).pid]);
  if (signal) process.kill(process.pid, signal);
  for (;;);
}`;

const expectToEnd = (pids: number[]) => expect.poll(() => pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);

test('a segfault costs one worker, and the others keep their work', async () => {
  const { pool, scheduler } = start(
    async (order, context) => {
      if (order === 'crash') process.kill(process.pid, 'SIGSEGV');
      if (order !== 'wait') return process.pid;
      const told = new Promise((resolve) => process.once('SIGUSR2', resolve));
      context.emit('waiting', process.pid);
      await told;
      return 'finished';
    },
    { isolation: 'process', maxThreads: 2, requeueFailedTasks: false },
  );
  const deaths = record(pool, 'worker.failed');
  const bystander = scheduler.run('work', 'wait');
  const { data: pid } = await nextEvent(scheduler, 'task.message');

  expect((await rejection(scheduler.run('work', 'crash'))).message).toContain('was ended by SIGSEGV');
  expect([pid, process.pid]).not.toContain(await scheduler.run('work', 'pid'));
  process.kill(pid, 'SIGUSR2');
  expect(await bystander).toBe('finished');
  expect(deaths.map(({ error }) => error.signal)).toEqual(['SIGSEGV']);
});

test('an out-of-memory that would abort a whole process costs one worker', async () => {
  const worker = workerUrl((isGreedy) => {
    for (const all = new Map(); isGreedy; ) all.set(all.size, {});
    return 'alive';
  });
  const host = await startHost(
    worker,
    { ...ISOLATED, requeueFailedTasks: false, resourceLimits: { maxOldGenerationSizeMb: 32 } },
    `console.log(await scheduler.run('work', true).catch((error) => error.message));
     console.log(await scheduler.run('work', false));`,
  );
  expect(host.stdout).toMatch(/SIGABRT.*\nalive$/);
  expect(host.stderr).toContain('out of memory');
});

test('a large result that was published just before a kill arrives, and its task is not run again', async () => {
  const { pool, scheduler } = start(() => {
    queueMicrotask(() => process.kill(process.pid, 'SIGKILL'));
    return new Uint8Array(8_000_000).fill(7);
  }, ISOLATED);
  const requeues = record(pool, 'task.requeue_required');
  const death = nextEvent(pool, 'worker.failed');
  const result = await scheduler.run('work', 1);
  expect([result.length, result.at(-1)]).toEqual([8_000_000, 7]);
  expect((await death).error.message).toContain('SIGKILL');
  expect(requeues).toEqual([]);
});

test('killing a stuck worker kills the programs that it started', async () => {
  const { scheduler } = start(STARTS_A_PROGRAM, { ...ISOLATED, cancelGraceMs: 0 });
  const outcome = rejection(scheduler.run('work', null, { id: 'stuck' }));
  const { data: pids } = await nextEvent(scheduler, 'task.message');
  expect(pids.filter(isRunning)).toHaveLength(2);
  scheduler.cancel('stuck');
  await outcome;
  await expectToEnd(pids);
});

test('the programs of a worker that crashed end with it', async () => {
  const { scheduler } = start(STARTS_A_PROGRAM, { ...ISOLATED, requeueFailedTasks: false });
  const message = nextEvent(scheduler, 'task.message');
  await rejection(scheduler.run('work', 'SIGSEGV'));
  await expectToEnd((await message).data);
});

test('neither a spinning child nor its programs outlive a killed host', async () => {
  const host = startHost(
    workerUrl(STARTS_A_PROGRAM),
    ISOLATED,
    `scheduler.addEventListener('task.message', ({ detail }) => console.log(JSON.stringify(detail.data)));
     await scheduler.run('work', null);`,
  );
  const pids = JSON.parse(String(await once(host.stdout, 'data')));
  expect(pids.filter(isRunning)).toHaveLength(2);
  host.kill('SIGKILL');
  await expectToEnd(pids);
});

test('Ctrl-C reaches the host alone, so running work can finish', async () => {
  const worker = workerUrl(async (_, context) => {
    const told = new Promise((resolve) => process.once('SIGUSR2', resolve));
    context.emit('waiting', process.pid);
    await told;
    return 'paid work';
  });
  const host = startHost(
    worker,
    { ...ISOLATED, requeueFailedTasks: false },
    `scheduler.addEventListener('task.message', ({ detail }) => {
       process.once('SIGINT', () => {
         scheduler.shutdown({ drain: 'running' });
         process.kill(detail.data, 'SIGUSR2');
       });
       console.log('running');
     });
     console.log(await scheduler.run('work', 1));`,
  );
  await once(host.stdout, 'data');
  // As a terminal does: to every process of the foreground group.
  process.kill(-host.pid, 'SIGINT');
  expect(await host).toMatchObject({ stdout: 'running\npaid work', exitCode: 0 });
});

test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])(
  '%s to the host and its child lets the running task finish once',
  async (name) => {
    const worker = workerUrl(async (_, context) => {
      const told = new Promise((resolve) => process.once('SIGUSR2', resolve));
      context.emit('waiting', process.pid);
      await told;
      return 'paid work';
    });
    const host = startHost(
      worker,
      ISOLATED,
      `scheduler.addEventListener('task.message', ({ detail }) => {
       process.once('${name}', () => {
         scheduler.shutdown({ drain: 'running' });
         process.kill(detail.data, 'SIGUSR2');
       });
       console.log(detail.data);
     });
     console.log(await scheduler.run('work', 1));`,
    );
    const child = Number(await once(host.stdout, 'data'));
    for (const pid of [child, host.pid]) process.kill(pid, name);
    expect(await host).toMatchObject({ stdout: `${child}\npaid work`, exitCode: 0 });
  },
);

test("a child takes the host's flags, but not its program or its debugger's port", async () => {
  const worker = workerUrl(() => [process.execArgv, typeof globalThis.require]);
  const flags = ['--inspect-port', '0', '--conditions', 'ours', '--no-warnings'];
  const host = await startHost(worker, ISOLATED, "console.log(JSON.stringify(await scheduler.run('work', 1)))", flags);
  expect(JSON.parse(host.stdout)).toEqual([['--conditions', 'ours', '--no-warnings'], 'undefined']);
});

test('a worker that listens for uncaught errors lives on', async () => {
  const { scheduler } = start(
    () =>
      new Promise((resolve) => {
        process.once('uncaughtException', (error) => resolve(error.message));
        setImmediate(() => {
          throw new Error('caught late');
        });
      }),
    { ...ISOLATED, requeueFailedTasks: false },
  );
  expect(await scheduler.run('work', 1)).toBe('caught late');
});
