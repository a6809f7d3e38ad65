import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { expose, WorkerManager } from '@fyflow/runtime-node';
import { expect, test, vi } from 'vitest';
import { writeFiles } from '../../fyflow-scheduler/test/support/files.ts';
import { fakeClock, rejection, schedulerOf } from '../../fyflow-scheduler/test/support/harness.ts';

const ENTRY = pathToFileURL(createRequire(import.meta.url).resolve('@fyflow/runtime-node/worker'));

function startExposing(code: string, options = {}) {
  const path = writeFiles({ 'worker.mjs': `import { expose } from '${ENTRY}';\n${code}` })('worker.mjs');
  const work = WorkerManager.fromWorker(() => new Worker(path), {
    maxThreads: 1,
    requeueFailedTasks: false,
    ...options,
  });
  return schedulerOf({ work });
}

test('a thread that stays alive without expose() fails its build after ten seconds', async () => {
  fakeClock();
  const failure = rejection(startExposing('setInterval(() => {}, 1000)').run('work', 1));
  await vi.advanceTimersByTimeAsync(10_000);
  expect((await failure).message).toContain('did not call expose() within 10000 ms');
});

test('a thread that ends without expose() says so', async () => {
  const error = await rejection(startExposing('export default class { run() {} }').run('work', 1));
  expect(error.message).toContain('ended without calling expose()');
});

test('the exposed class is built with the config and runs the tasks', async () => {
  const scheduler = startExposing(
    'expose(class { constructor(config) { this.by = config.by } run(n) { return n * this.by } })',
    { config: { by: 3 } },
  );
  expect(await Promise.all([1, 2, 3].map((n) => scheduler.run('work', n)))).toEqual([3, 6, 9]);
});

test('a top-level await and other talk on parentPort lose no message', async () => {
  const scheduler = startExposing(`
    import { parentPort } from 'node:worker_threads';
    parentPort.on('message', () => {});
    parentPort.postMessage({ unrelated: true });
    await new Promise((resolve) => setTimeout(resolve, 20));
    expose(class { run(n) { return n + 1 } });`);
  expect(await scheduler.run('work', 1)).toBe(2);
});

test('an error before expose() is shown, not the missing call', async () => {
  const error = await rejection(startExposing('throw new RangeError("no model")').run('work', 1));
  expect(error).toBeInstanceOf(RangeError);
  expect(error.message).toBe('no model');
});

test('a thread that dies is replaced by calling the factory again', async () => {
  const scheduler = startExposing('expose(class { run(n) { return n || process.exit(7) } })');
  expect((await rejection(scheduler.run('work', 0))).message).toContain('exited with code 7');
  expect(await scheduler.run('work', 5)).toBe(5);
});

test('the last expose() counts, so a worker can extend a class that exposes itself', async () => {
  const scheduler = startExposing(
    'class A { run() { return 1 } }; expose(A); expose(class extends A { run() { return 2 } });',
  );
  expect(await scheduler.run('work', 0)).toBe(2);
});

test('an expose() after the class was built is refused', async () => {
  const scheduler = startExposing('expose(class A { run() { expose(A) } })');
  await expect(scheduler.run('work', 0)).rejects.toThrow('expose() was called again');
});

test('a factory that returns no Worker fails the build', async () => {
  const scheduler = schedulerOf({ work: WorkerManager.fromWorker(() => undefined, { requeueFailedTasks: false }) });
  expect((await rejection(scheduler.run('work', 1))).message).toContain('must be a Worker, got undefined');
});

test.each([{ env: {} }, { execArgv: [] }, { resourceLimits: {} }, { isolation: 'process' }])(
  'refuses %o, which only the factory could apply',
  (options) => {
    expect(() => WorkerManager.fromWorker(() => {}, options)).toThrow(`${Object.keys(options)} is not an option`);
  },
);

test('expose() takes a class or functions, and does nothing on the main thread', () => {
  expect(() => expose('worker.js')).toThrow('must be a function, got "worker.js"');
  expect(expose({ probe() {} })).toBeUndefined();
  expect(
    expose(
      class {
        run() {}
      },
    ),
  ).toBeUndefined();
});

test('a factory that returns the same Worker again fails the build, and says why', async () => {
  const worker = new Worker(`import(${JSON.stringify(ENTRY)}).then(({ expose }) => expose(class { run() {} }))`, {
    eval: true,
  });
  const pool = WorkerManager.fromWorker(() => worker, { maxThreads: 1, requeueFailedTasks: false });
  const scheduler = schedulerOf({ work: pool });
  await scheduler.run('work', 0);
  expect(await pool.restartWorker('work-1')).toBe(false);
  expect(pool.getWorkerStatus('work-1').lastError.message).toContain('must make a new Worker each time');
});
