import { equal, matches, ok, rejects } from '../assert.js';
import { moduleUrl, nextEvent, range, record, WORKER_URL } from '../trial.js';

/** The error of a pool whose worker cannot be built. */
async function buildFailure(t, options) {
  const { call, pool } = t.start({ ...options, maxWorkerRestarts: 0 });
  const failures = record(pool, 'worker.initialization.failed');
  const gaveUp = nextEvent(pool, 'worker.restart_limit_exceeded');
  call('echo');
  const { error } = await gaveUp;
  ok(failures.length === 1 && failures[0].error === error, 'the failed build was announced, once');
  return error;
}

async function teardownFailure(t, options) {
  const { call, pool, scheduler } = t.start(options);
  const failures = record(pool, 'worker.teardown.failed');
  await call('echo');
  await scheduler.shutdown();
  equal(failures.length, 1);
  return failures[0].error;
}

export const lifecycle = {
  async "a worker's life is announced in order"(t) {
    const { call, pool, scheduler } = t.start();
    const life = [
      'worker.initialization.started',
      'worker.setup.started',
      'worker.setup.completed',
      'worker.initialization.completed',
      'task.started',
      'task.completed',
      'worker.teardown.started',
      'worker.teardown.completed',
    ];
    const seen = [];
    for (const type of life) pool.addEventListener(type, ({ detail }) => seen.push([type, detail.workerType]));
    await call('echo');
    await scheduler.shutdown();
    equal(
      seen,
      life.map((type) => [type, t.can.clones ? 'thread' : 'inline']),
    );
  },

  async 'ready() waits for minThreads workers'(t) {
    const { pool } = t.start({ minThreads: 2, maxThreads: 2 });
    await pool.ready();
    equal(
      [...pool.getAllWorkerStatuses().values()].map(({ state }) => state),
      ['healthy', 'healthy'],
    );
  },

  async 'an idle worker is torn down, and the next task gets a new one'(t) {
    const { call, pool } = t.start({ idleTimeout: 50 });
    const tornDown = nextEvent(pool, 'worker.teardown.completed');
    equal(await call('note'), 1);
    await tornDown;
    equal(await call('note'), 1);
  },

  async 'maxTasksPerWorker replaces a worker after that many runs'(t) {
    const { call } = t.start({ maxTasksPerWorker: 3 });
    equal(await Promise.all(range(7).map(() => call('note'))), [1, 2, 3, 1, 2, 3, 1]);
  },

  async 'restartWorker builds a new worker with the new config, and loses no task'(t) {
    const { call, pool, warmUp } = t.start({ config: { version: 1 } });
    await warmUp();
    const outcomes = range(100).map((index) => call('echo', index));
    equal(await pool.restartWorker(pool.getWorkerIds()[0], { version: 2 }), true);
    equal(await Promise.all(outcomes), range(100));
    equal((await call('describe')).config, { version: 2 });
  },

  async 'a module with top-level await loses no task'(t) {
    const url = moduleUrl(`
      await new Promise((resolve) => setTimeout(resolve, 30));
      export default class { run({ input }) { return input; } }`);
    const { call } = t.start({ url });
    equal(await Promise.all(range(5).map((index) => call('echo', index))), range(5));
  },

  async 'a worker file that is missing is named in the error'(t) {
    matches((await buildFailure(t, { url: new URL('missing.js', WORKER_URL).href })).message, /missing\.js/);
  },

  async 'a module that throws as it loads shows its own error'(t) {
    const error = await buildFailure(t, { url: moduleUrl('throw new RangeError("at the top");') });
    equal([error.name, error.message], ['RangeError', 'at the top']);
  },

  async 'a module with a syntax error shows that error'(t) {
    const error = await buildFailure(t, { url: moduleUrl('export default class {)') });
    matches(error.message, /unexpected|expected|bad method/i);
  },

  async 'a module with no default class is told so'(t) {
    const error = await buildFailure(t, { url: moduleUrl('export const answer = 42;') });
    matches(error.message, /must export a default class/);
  },

  async 'a constructor or a setup() that throws fails the build with its error'(t) {
    for (const config of [{ constructorError: 'no database' }, { setupError: 'no database' }]) {
      const error = await buildFailure(t, { config });
      equal([error.name, error.message], ['RangeError', 'no database']);
    }
  },

  async 'a setup() that never ends fails the build at setupTimeoutMs'(t) {
    const error = await buildFailure(t, { config: { setupHangs: true }, setupTimeoutMs: 100 });
    ok(error instanceof t.fyflow.TimeoutError, `${error} is a TimeoutError`);
  },

  async 'a pool that never had a worker rejects calls, keeps added tasks, and runs them once it is mended'(t) {
    const { call, pool, scheduler } = t.start({ config: { setupError: 'down' }, maxWorkerRestarts: 1 });
    const task = new t.fyflow.FyflowTask({ workerType: 'work', payload: { method: 'echo', input: 'kept' } });
    const [outcome, called] = [scheduler.addTask(task, { createPromise: true }), call('echo')];
    const { workerId } = await nextEvent(pool, 'worker.restart_limit_exceeded');
    equal((await rejects(called, t.fyflow.ShutdownError, /down/)).cause.message, 'down');
    equal(scheduler.stats.queued, 1);
    await pool.restartWorker(workerId, { setupError: undefined });
    equal(await outcome, 'kept');
  },

  async 'without requeueFailedTasks, a failed build rejects its task'(t) {
    const { call } = t.start({ config: { setupError: 'down' }, requeueFailedTasks: false });
    await rejects(call('echo'), RangeError, /^down$/);
  },

  async 'a teardown() that throws is reported, and shutdown ends'(t) {
    equal((await teardownFailure(t, { config: { teardownError: 'stuck' } })).message, 'stuck');
  },

  async 'a teardown() that never ends is reported at teardownTimeoutMs, and shutdown ends'(t) {
    const error = await teardownFailure(t, { config: { teardownHangs: true }, teardownTimeoutMs: 50 });
    ok(error instanceof t.fyflow.TimeoutError, `${error} is a TimeoutError`);
  },
};
