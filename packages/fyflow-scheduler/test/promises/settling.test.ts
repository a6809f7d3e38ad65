import { ConcurrentLimitGroup, KeyedRateLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance, stopClock, until } from '../support/clock.ts';
import { counter, inBothModes, latch, nextEvent, open, record, rejection, start } from '../support/harness.ts';
import { range, taskOf } from '../support/tasks.ts';

inBothModes('how a task settles', ({ inline }) => {
  const odd = [null, undefined, 0, -0, '', 'text', false, Number.NaN, 10n, { plain: true }, ['list']];

  test('it resolves to exactly what run() returned, however empty', async () => {
    const { scheduler } = start(({ value, isAsync }) => (isAsync ? Promise.resolve(value) : value), { inline });
    for (const isAsync of [false, true]) {
      expect(await Promise.all(odd.map((value) => scheduler.run('work', { value, isAsync })))).toStrictEqual(odd);
    }
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 2 * odd.length, failed: 0 });
  });

  test('it rejects with exactly what run() threw, error or not', async () => {
    const { scheduler } = start(
      ({ value, isAsync }) => {
        if (isAsync) return Promise.reject(value);
        throw value;
      },
      { inline },
    );
    for (const isAsync of [false, true]) {
      const tasks = odd.map((value, index) => taskOf(`t${index}`, { value, isAsync }));
      expect(await Promise.all(scheduler.addTasks(tasks, { createPromise: true }).map(rejection))).toStrictEqual(odd);
      expect(tasks.map((task) => task.cause)).toStrictEqual(odd);
      expect(await Promise.all(tasks.map((task) => rejection(task.onCompletePromise())))).toStrictEqual(odd);
      for (const task of tasks) expect([task.state, typeof task.error]).toEqual(['user_action', 'string']);
    }
  });

  test('an error that run() returns is a result', async () => {
    const { scheduler } = start(() => new RangeError('only a value'), { inline });
    expect(await scheduler.run('work', 0)).toBeInstanceOf(RangeError);
  });

  test('a thenable that calls back several times settles it once', async () => {
    const { scheduler } = start(
      () => ({
        // biome-ignore lint/suspicious/noThenProperty: the thenable is the subject
        then(resolve, reject) {
          resolve('first');
          resolve('second');
          reject(new Error('third'));
        },
      }),
      { inline },
    );
    expect(await scheduler.run('work', 0)).toBe('first');
    await scheduler.shutdown();
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 1, failed: 0 });
  });

  test.each([
    ['a result', { fails: false }, {}, { status: 'fulfilled', value: 'fine' }],
    ['a failure', { fails: true }, {}, { status: 'rejected', reason: 'broken' }],
    ['an optional failure', { fails: true }, { optional: true }, { status: 'fulfilled', value: null }],
  ])('everyone who asks gets %s, before, during and after the run', async (_, payload, options, outcome) => {
    const { scheduler } = start(({ fails }) => (fails ? Promise.reject('broken') : 'fine'), { inline });
    const task = taskOf('t', payload, options);
    const asked = [task.onCompletePromise()];
    scheduler.addEventListener('task.running', () => asked.push(task.onCompletePromise()));
    asked.push(scheduler.addTask(task, { createPromise: true }), task.onCompletePromise(), task.onCompletePromise());
    await Promise.allSettled(asked);
    await scheduler.shutdown();
    asked.push(task.onCompletePromise(), task.onCompleteDescendants());
    expect(await Promise.allSettled(asked)).toEqual(range(7).map(() => outcome));
  });

  test.each([0, 2])('a throw with %i retries is announced and counted once, for good', async (maxRetries) => {
    const { scheduler, pool } = start(
      (runs) => {
        throw new Error(`run ${bump(runs)}`);
      },
      { inline },
    );
    const [failed, retrying, stuck] = ['failed', 'retrying', 'user_action'].map((n) => record(scheduler, `task.${n}`));
    const task = taskOf('t', counter(), { retryPolicy: { maxRetries } });
    await rejection(scheduler.addTask(task, { createPromise: true }));
    expect(scheduler.cancel('t')).toBe(false);
    await pool.restartWorker(pool.getWorkerIds()[0]);
    await scheduler.shutdown({ drain: false });
    expect([failed.length, retrying.length, stuck.length]).toEqual([1, maxRetries, 1]);
    expect(task).toMatchObject({ state: 'user_action', attempts: maxRetries, error: `run ${maxRetries + 1}` });
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 1 });
  });

  test('a retry comes after its back-off, and holds no slot or group meanwhile', async () => {
    stopClock();
    const one = new ConcurrentLimitGroup(1);
    const { scheduler } = start(
      (runs) => (runs && bump(runs) === 1 ? Promise.reject(new Error('once')) : 'fine'),
      { inline, maxThreads: 1, groups: ['one'] },
      { one },
    );
    const flaky = taskOf('flaky', counter(), { retryPolicy: { maxRetries: 1, backoffMs: 1000 } });
    scheduler.addTask(flaky);
    await Promise.all(range(300).map(() => scheduler.run('work', null)));
    await advance(999);
    expect(scheduler.stats).toEqual({ queued: 1, running: 0, done: 300, failed: 0 });
    expect(one.getMetrics().running).toBe(0);
    await advance(1);
    expect(await flaky.onCompletePromise()).toBe('fine');
  });

  test('a retry comes on time while 300 other tasks are still running', async () => {
    stopClock();
    const { scheduler } = start(
      ({ hold, runs }) => (hold ? opened(hold) : bump(runs) === 1 ? Promise.reject(new Error('once')) : 'fine'),
      { inline, maxThreads: 1, maxConcurrentTasks: 301 },
    );
    const hold = latch();
    for (const n of range(300)) scheduler.addTask(taskOf(`busy-${n}`, { hold }));
    const flaky = scheduler.run('work', { runs: counter() }, { retryPolicy: { maxRetries: 1, backoffMs: 1000 } });
    await nextEvent(scheduler, 'task.retrying');
    await advance(999);
    expect(scheduler.stats).toEqual({ queued: 1, running: 300, done: 0, failed: 0 });
    await advance(1);
    expect(await flaky).toBe('fine');
    open(hold);
  });

  const repeated = taskOf('twice', 0, { limitKey: 'k' });
  test.each([
    ['an unknown type', () => [taskOf('bad', 0, { workerType: 'nope' })], /Unknown worker type: nope/],
    ['a type named as a method of Object', () => [taskOf('bad', 0, { workerType: 'toString' })], /toString/],
    ['an unknown group', () => [taskOf('bad', 0, { limitKey: 'k', workerGroups: ['nope'] })], /nope/],
    ['a missing key', () => [taskOf('bad', 0)], /Missing limit key for group "api"/],
    ['a cost that never fits', () => [taskOf('bad', 0, { limitKey: 'k', cost: { api: 11 } })], /11/],
    ['one task twice', () => [repeated, repeated], /twice/],
    ['something that is no task', () => [{ id: 'bad', workerType: 'work' }], /FyflowTask/],
    ['a hole', () => [undefined], /FyflowTask/],
  ])('a batch with %s throws, queues nothing, and its good tasks can be added again', async (_, bad, message) => {
    const api = new KeyedRateLimitGroup([{ limit: 10, windowMs: 1000 }]);
    const { scheduler, pool } = start((n) => n, { inline, maxThreads: 1, groups: ['api'] }, { api });
    const good = range(2).map((n) => taskOf(`good-${n}`, n, { limitKey: 'k' }));
    expect(() => scheduler.addTasks([good[0], ...bad(), good[1]])).toThrow(message);
    await scheduler.onIdle();
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 0, failed: 0 });
    expect([scheduler.tasks.size, pool.getWorkerIds(), api.getActiveKeys()]).toEqual([0, [], []]);
    expect(await Promise.all(scheduler.addTasks(good, { createPromise: true }))).toEqual([0, 1]);
  });
});

inBothModes('spawning', ({ inline }) => {
  /** Each node spawns its children, waits for its latch, and then fails or returns its id. */
  const tree = async ({ children = [], hold, fails }, context) => {
    for (const { id, workerType = 'work', options, ...payload } of children) {
      context.spawnTask({ id, workerType, payload, ...options });
    }
    if (hold) await opened(hold);
    if (fails) throw new Error('broken');
    return context.taskId;
  };

  // A link on a thread is a round trip. This many are still deeper than any stack.
  const length = inline ? 100_000 : 15_000;
  test(`a chain of ${length} spawns ends, and so does the wait for it`, async () => {
    const { scheduler } = start(
      (left, context) => {
        if (left > 0) context.spawnTask({ id: `link-${left}`, workerType: 'work', payload: left - 1 });
        return left;
      },
      { inline, maxThreads: 1 },
      {},
      { maxCompletedTasks: 10 },
    );
    const root = taskOf('root', length);
    scheduler.addTask(root);
    expect(await root.onCompleteDescendants()).toBe(length);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: length + 1, failed: 0 });
  });

  test.each([
    ['the middle of the tree fails', { fails: true }, {}],
    ['the middle of the tree is evicted', {}, { maxCompletedTasks: 1 }],
    ['no ended task is kept', {}, { maxCompletedTasks: 0 }],
    ["the middle of the tree reuses the root's id", { id: 'root' }, {}],
  ])('waits on a root end with its last descendant when %s', async (_, middle, options) => {
    const { scheduler } = start(tree, { inline, maxThreads: 1, maxConcurrentTasks: 4 }, {}, options);
    const hold = latch();
    const children = [{ id: 'middle', children: [{ id: 'leaf', hold }, { id: 'sibling' }], ...middle }];
    const root = taskOf('root', { children });
    scheduler.addTask(root);
    const seen = [];
    const wait = () => root.onCompleteDescendants().then((result) => seen.push(result));
    const waits = [wait(), wait()];
    await until(() => scheduler.stats.done + scheduler.stats.failed === 3);
    waits.push(wait());
    await scheduler.run('work', {});
    expect(seen).toEqual([]);
    open(hold);
    await Promise.all([...waits, wait()]);
    expect(seen).toEqual(['root', 'root', 'root', 'root']);
  });

  test('a wait on a root covers a descendant that is backing off', async () => {
    const { scheduler } = start(tree, { inline, maxThreads: 1 });
    const options = { retryPolicy: { maxRetries: 2, backoffMs: 5 } };
    const root = taskOf('root', { children: [{ id: 'child', fails: true, options }] });
    scheduler.addTask(root);
    await root.onCompleteDescendants();
    expect(scheduler.tasks.get('child')).toMatchObject({ state: 'user_action', attempts: 2 });
  });

  test('children and grandchildren spawned while shutdown() drains are run', async () => {
    const { scheduler } = start(tree, { inline });
    const root = taskOf('root', { children: [{ id: 'child', children: [{ id: 'grandchild' }] }] });
    scheduler.addTask(root);
    const whole = root.onCompleteDescendants();
    await scheduler.shutdown();
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 3, failed: 0 });
    expect(await whole).toBe('root');
  });

  test.each([
    ['an unknown type', { workerType: 'nope' }, /Unknown worker type: nope/],
    ['an unknown group', { options: { workerGroups: ['nope'] } }, /nope/],
    ['a bad option', { options: { retryPolicy: { maxRetries: -1 } } }, /maxRetries/],
  ])('a spawn of %s is reported, and its parent and siblings go on', async (_, bad, message) => {
    const { scheduler } = start(tree, { inline, maxThreads: 1 });
    const refused = record(scheduler, 'task.spawn_failed');
    const root = taskOf('root', { children: [{ id: 'bad', ...bad }, { id: 'good' }] });
    scheduler.addTask(root);
    expect(await root.onCompleteDescendants()).toBe('root');
    expect(refused).toMatchObject([{ parentTask: { id: 'root' }, spawnConfig: { id: 'bad' } }]);
    expect(refused[0].error.message).toMatch(message);
    expect(scheduler.stats).toEqual({ queued: 0, running: 0, done: 2, failed: 0 });
  });
});
