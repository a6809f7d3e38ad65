import { relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ConcurrentLimitGroup, FyflowTask, ShutdownError, TimeoutError, WorkerManager } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance, skipWaits, stopClock, until } from '../support/clock.ts';
import { tempFile } from '../support/files.ts';
import {
  counter,
  inBothModes,
  latch,
  nextEvent,
  open,
  record,
  rejection,
  schedulerOf,
  start,
} from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

/** Each hook does what the config says: `throws`, `hangs`, `spins`, or waits on a latch. */
class Hooked {
  constructor(config) {
    this.config = config;
    if (config.construct) throw new RangeError('construct broke');
  }
  act(hook) {
    const how = this.config[hook];
    if (how === 'throws') throw new RangeError(`${hook} broke`);
    while (how === 'spins');
    return how === 'hangs' ? new Promise(() => {}) : how && opened(how);
  }
  setup() {
    return this.act('setup');
  }
  teardown() {
    return this.act('teardown');
  }
  async run(hold) {
    if (hold) await opened(hold);
    return 'ran';
  }
}

inBothModes('setup() and teardown()', ({ inline }) => {
  const stuck = inline ? ['hangs'] : ['hangs', 'spins'];

  test.each([
    ['setup', { setup: 'throws' }],
    ['construct', { construct: true }],
  ])('a throw in %s is announced, and shutdown() rejects the tasks with the cause', async (hook, config) => {
    const { scheduler, pool } = start(Hooked, { inline, maxThreads: 1, maxWorkerRestarts: 1, config });
    const [failures, limits] = ['initialization.failed', 'restart_limit_exceeded'].map((n) =>
      record(pool, `worker.${n}`),
    );
    const refusal = rejection(scheduler.run('work', null));
    await scheduler.shutdown();
    expect(failures.map(({ error }) => String(error))).toEqual(range(2).map(() => `RangeError: ${hook} broke`));
    expect(limits).toHaveLength(1);
    expect(await refusal).toBeInstanceOf(ShutdownError);
    expect((await refusal).cause.message).toBe(`${hook} broke`);
  });

  test.each(stuck)('a setup() that %s fails the build after five minutes, and shutdown() ends', async (setup) => {
    stopClock();
    const { scheduler, pool } = start(Hooked, { inline, maxWorkerRestarts: 0, config: { setup } });
    const failures = record(pool, 'worker.initialization.failed');
    record(pool, 'worker.restart_limit_exceeded');
    const refusal = rejection(scheduler.run('work', null));
    const closed = scheduler.shutdown();
    await nextEvent(pool, 'worker.setup.started');
    await advance(299_999);
    expect(failures).toEqual([]);
    await advance(1);
    await closed;
    expect(failures.map(({ error }) => error)).toEqual([expect.any(TimeoutError)]);
    expect(await refusal).toBeInstanceOf(ShutdownError);
  });

  test('a teardown() that throws is announced, and shutdown() ends', async () => {
    const { scheduler, pool } = start(Hooked, { inline, config: { teardown: 'throws' } });
    const [failed, completed] = [record(pool, 'worker.teardown.failed'), record(pool, 'worker.teardown.completed')];
    await scheduler.run('work', null);
    await scheduler.shutdown();
    expect([failed.map(({ error }) => String(error)), completed]).toEqual([['RangeError: teardown broke'], []]);
  });

  test.each(stuck)('a teardown() that %s is given up after five seconds, and shutdown() ends', async (teardown) => {
    stopClock();
    const { scheduler, pool } = start(Hooked, { inline, config: { teardown } });
    const failed = record(pool, 'worker.teardown.failed');
    await scheduler.run('work', null);
    const closed = scheduler.shutdown();
    await nextEvent(pool, 'worker.teardown.started');
    await advance(4999);
    expect(failed).toEqual([]);
    await advance(1);
    await closed;
    expect(failed.map(({ error }) => error)).toEqual([expect.any(TimeoutError)]);
  });

  test('two tasks that arrive while a 1 × 8 pool starts up overlap', async () => {
    const [setup, hold] = [latch(), latch()];
    const { scheduler, pool } = start(Hooked, { inline, maxThreads: 1, maxConcurrentTasks: 8, config: { setup } });
    const first = scheduler.run('work', hold);
    await nextEvent(pool, 'worker.setup.started');
    const second = scheduler.run('work', null);
    open(setup);
    expect(await second).toBe('ran');
    expect(scheduler.stats.running).toBe(1);
    open(hold);
    await first;
  });
});

inBothModes('the idle timer', ({ inline }) => {
  test('it never retires a busy worker', async () => {
    stopClock();
    const { scheduler, pool } = start(Hooked, { inline, maxThreads: 1, idleTimeout: 100 });
    const teardowns = record(pool, 'worker.teardown.started');
    await scheduler.run('work', null);
    await advance(99);
    const hold = latch();
    const long = scheduler.run('work', hold);
    await advance(10_000);
    open(hold);
    await long;
    await advance(99);
    expect(teardowns).toEqual([]);
    await advance(1);
    expect(teardowns).toHaveLength(1);
  });

  test.each(['timer before', 'timer after', 'worker.teardown.started', 'worker.teardown.completed'])(
    'a task that arrives just as it fires (%s) is run once',
    async (moment) => {
      stopClock();
      const { scheduler, pool } = start((runs) => bump(runs), { inline, maxThreads: 1, idleTimeout: 100 });
      const task = taskOf('t', counter());
      const submit = () => scheduler.addTask(task);
      if (moment === 'timer before') setTimeout(submit, 100);
      await scheduler.run('work', counter());
      if (moment === 'timer after') setTimeout(submit, 100);
      pool.addEventListener(moment, submit, { once: true });
      await advance(100);
      expect(await task.onCompletePromise()).toBe(1);
    },
  );
});

inBothModes('loading a worker', ({ inline }) => {
  const schedulerFor = (source, options = {}) => {
    const pool = new WorkerManager(source, { inline, maxThreads: 1, ...options });
    return { pool, scheduler: schedulerOf({ work: pool }) };
  };
  const doubler = 'export default class { run(n) { return 2 * n; } }';

  test.each([
    ['a URL', (path) => pathToFileURL(path)],
    ['a URL string', (path) => pathToFileURL(path).href],
    ['an absolute path', (path) => path],
    ['a relative path', (path) => relative('.', path)],
  ])('it may be given as %s, with any characters in its name', async (_, form) => {
    const { scheduler } = schedulerFor(form(tempFile('tâche #1 100%.mjs', doubler)));
    expect(await scheduler.run('work', 21)).toBe(42);
  });

  test('a CommonJS file that exports a class loads', async () => {
    const { scheduler } = schedulerFor(tempFile('worker.cjs', doubler.replace('export default', 'module.exports =')));
    expect(await scheduler.run('work', 21)).toBe(42);
  });

  test('no task is lost to a top-level await', async () => {
    const { scheduler } = schedulerFor(tempFile('slow.mjs', `await new Promise((r) => setTimeout(r, 30));${doubler}`));
    expect(await Promise.all(range(100).map((n) => scheduler.run('work', n)))).toEqual(range(100).map((n) => 2 * n));
  });

  test.each([
    ['a syntax error', 'export default class {', /SyntaxError/],
    ['a throw at the top level', 'throw new RangeError("no licence")', /RangeError: no licence/],
    ['a rejected top-level await', 'await Promise.reject(new RangeError("no licence"))', /RangeError: no licence/],
    ['a missing import', 'import "./absent.mjs"', /absent\.mjs/],
    ['no default export', 'export class Named {}', /must export a default class/],
    ['a default export that is no class', 'export default () => 1', /must export a default class/],
    ['no run method', 'export default class {}', /run/],
  ])('a module with %s shows its real error', async (_, source, message) => {
    const { scheduler, pool } = schedulerFor(tempFile('broken.mjs', source), { requeueFailedTasks: false });
    const failure = nextEvent(pool, 'worker.initialization.failed');
    expect(String(await rejection(scheduler.run('work', 0)))).toMatch(message);
    expect(String((await failure).error)).toMatch(message);
  });

  test('a .ts file loads where Node can load it, and elsewhere the error says so', async () => {
    const file = tempFile('worker.mts', doubler.replace('(n)', '(n: number)'));
    const { scheduler } = schedulerFor(file, { requeueFailedTasks: false });
    const outcome = await scheduler.run('work', 21).catch(String);
    expect(String(outcome)).toMatch(process.features.typescript ? /^42$/ : /TypeScript/);
  });

  test('a mistyped URL makes the pool give up within 2 s of waiting, with the real error', async () => {
    stopClock();
    const { scheduler, pool } = schedulerFor(new URL('./mistyped.js', import.meta.url));
    scheduler.addTask(taskOf('t'));
    const { error } = await skipWaits(pool, nextEvent(pool, 'worker.restart_limit_exceeded'));
    expect(error.message).toContain('mistyped.js');
    expect(performance.now()).toBeLessThan(2000);
    expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 0, failed: 0 });
  });
});

inBothModes('shutdown() with tasks that can never start', ({ inline }) => {
  test('it rejects those behind a limit of 0, and finishes the rest', async () => {
    const shut = new ConcurrentLimitGroup(1);
    const { scheduler } = start(Hooked, { inline }, { shut });
    shut.setLimit(0);
    const held = range(3).map(() => rejection(scheduler.run('work', null, { workerGroups: ['shut'] })));
    const free = scheduler.run('work', null);
    await scheduler.shutdown();
    for (const error of await Promise.all(held)) expect(error).toBeInstanceOf(ShutdownError);
    expect(await free).toBe('ran');
  });

  test('it rejects those whose limit drops to 0 while it drains', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(Hooked, { inline, groups: ['one'] }, { one });
    const hold = latch();
    const [first, second] = [scheduler.run('work', hold), rejection(scheduler.run('work', null))];
    const closed = scheduler.shutdown();
    await until(() => scheduler.stats.running === 1);
    one.setLimit(0);
    open(hold);
    await closed;
    expect([await first, await second]).toEqual(['ran', expect.any(ShutdownError)]);
  });
});

test('shutdown() rejects the tasks that only an abandoned run holds back', async () => {
  const one = new ConcurrentLimitGroup(1);
  const { scheduler } = start(Hooked, { inline: true, groups: ['one'], cancelGraceMs: 1 }, { one });
  const abandoned = rejection(scheduler.run('work', latch(), { timeoutMs: 1 }));
  const behind = rejection(scheduler.run('work', null));
  await scheduler.shutdown();
  expect([await abandoned, await behind]).toEqual([expect.any(TimeoutError), expect.any(ShutdownError)]);
  expect(one.getMetrics().running).toBe(1);
});

test('the events of two tasks with one id name the task itself, and the groups can be found by id', async () => {
  const one = new ConcurrentLimitGroup(2);
  const work = WorkerManager.inline((n, { emit, sendProgress }) => [emit('note', n), sendProgress(n)], {
    maxConcurrentTasks: 2,
  });
  const scheduler = schedulerOf({ work }, { one });
  const heard = [];
  for (const type of ['task.message', 'task.progress'])
    scheduler.addEventListener(type, ({ task }) => heard.push(task));
  const tasks = [0, 1].map((payload) => new FyflowTask({ id: 'same', workerType: 'work', payload }));
  await Promise.all(tasks.map((task) => scheduler.runTask(task)));
  expect(heard.map((task) => tasks.indexOf(task))).toEqual([0, 0, 1, 1]);
  expect(scheduler.groups.one).toBe(one);
});
