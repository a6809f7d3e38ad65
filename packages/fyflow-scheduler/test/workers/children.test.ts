import { once } from 'node:events';
import {
  ConcurrentLimitGroup,
  createLimiter,
  DeadlockError,
  FyflowTask,
  KeyedConcurrentLimitGroup,
  RateLimitGroup,
  RetryAfterError,
  WorkerManager,
} from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { sleep, tick } from '../support/clock.ts';
import { fakeClock, nextEvent, rejection, schedulerOf, start } from '../support/harness.ts';

/** Each task waits 1 ms, and then awaits the child that its payload describes, or holds on for `ms`. */
function relay(options = {}) {
  return WorkerManager.inline(async ({ pool, next = {}, ms = 0, ...own }, context) => {
    await sleep(1);
    return pool ? context.run(pool, next, own) : sleep(ms).then(() => 'done');
  }, options);
}

async function outcomes(promises, ms = 1000) {
  const all = Promise.all(promises.map((promise) => promise.catch((error) => `${error.name}: ${error.message}`)));
  await tick(ms);
  return (await all).sort();
}

test('two pools that call each other lose one child, and the error names the pool', async () => {
  fakeClock();
  const scheduler = schedulerOf({ a: relay(), b: relay() });
  expect(await outcomes([scheduler.run('a', { pool: 'b' }), scheduler.run('b', { pool: 'a' })])).toEqual([
    expect.stringMatching(/^DeadlockError: .* a slot of pool "[ab]"/),
    'done',
  ]);
});

test('a task that only waits behind a deadlock is not the one to be refused', async () => {
  fakeClock();
  const scheduler = schedulerOf({ a: relay(), b: relay(), c: relay() });
  const pair = [scheduler.run('a', { pool: 'b' }), scheduler.run('b', { pool: 'a' })];
  const behind = scheduler.run('c', { pool: 'a' });
  await outcomes(pair);
  expect(await behind).toBe('done');
});

test('parents in two schedulers that fill one group are found too', async () => {
  fakeClock();
  const two = new ConcurrentLimitGroup(2);
  const runs = [1, 2].map(() =>
    schedulerOf({ work: relay({ groups: ['two'] }) }, { two }).run('work', { pool: 'work' }),
  );
  expect(await outcomes(runs)).toEqual([expect.stringMatching(/^DeadlockError: .*group "two"/), 'done']);
});

test("a child that needs its parent's resident group is refused by name", async () => {
  fakeClock();
  const resident = { residentGroups: { gpu: 1 } };
  const scheduler = schedulerOf({ a: relay(resident), b: relay(resident) }, { gpu: new ConcurrentLimitGroup(1) });
  expect(await outcomes([scheduler.run('a', { pool: 'b' })])).toEqual([
    expect.stringContaining('resident group "gpu"'),
  ]);
});

test('a child waits, however long, for a holder that will end or a limit that is closed', async () => {
  fakeClock();
  const groups = { one: new ConcurrentLimitGroup(1), closed: new ConcurrentLimitGroup(0) };
  const scheduler = schedulerOf({ work: relay({ maxConcurrentTasks: 3 }) }, groups);
  const runs = [
    scheduler.run('work', { ms: 5000 }, { workerGroups: ['one'] }),
    ...['one', 'closed'].map((id) => scheduler.run('work', { pool: 'work', workerGroups: [id] })),
  ];
  setTimeout(() => groups.closed.setLimit(1), 9000);
  expect(await outcomes(runs, 10_000)).toEqual(['done', 'done', 'done']);
});

test('a loan is by key and by cost, and children use free room beside it', async () => {
  fakeClock();
  const keys = new KeyedConcurrentLimitGroup(3);
  let most = 0;
  const work = WorkerManager.inline(
    async (costs, context) => {
      most = Math.max(most, keys.getKeyMetrics('a').running);
      if (!costs) return sleep(10);
      await Promise.all(
        costs.map((cost) => context.run('work', null, { lend: true, limitKey: 'a', cost: { keys: cost } })),
      );
      return performance.now();
    },
    { groups: ['keys'], maxConcurrentTasks: 9 },
  );
  const startedAt = performance.now();
  const [endedAt] = await outcomes([schedulerOf({ work }, { keys }).run('work', [1, 1, 1, 3], { limitKey: 'a' })]);
  expect([endedAt - startedAt, most, keys.getKeyMetrics('a').running]).toEqual([20, 3, 0]);
});

test('a rate that no child needs stays held, and a cost can be set after its hold has ended', async () => {
  fakeClock();
  const rate = new RateLimitGroup([{ limit: 10, windowMs: 100 }], { hold: 'finish' });
  const seen = [];
  const work = WorkerManager.inline(async (isChild, context) => {
    if (isChild) return sleep(500);
    for (const workerGroups of [[], ['rate']]) {
      await context.run('work', true, { workerGroups, cost: workerGroups.length > 0 ? { rate: 0 } : undefined });
      seen.push(rate.getMetrics().available);
    }
    context.setCost('rate', 7);
    seen.push(rate.getMetrics().available);
  });
  await outcomes(
    [schedulerOf({ work }, { rate }).run('work', false, { workerGroups: ['rate'], cost: { rate: 4 } })],
    2000,
  );
  expect([...seen, rate.getMetrics()]).toEqual([6, 10, 7, expect.objectContaining({ available: 10, running: 0 })]);
});

test('a chain of 20,000 parents is cancelled from its root', async () => {
  const work = WorkerManager.inline((left, { run, emit, signal }) =>
    left > 0 ? run('work', left - 1) : (emit('bottom') ?? once(signal, 'abort')),
  );
  const scheduler = schedulerOf({ work });
  const root = rejection(scheduler.run('work', 20_000, { id: 'root' }));
  await nextEvent(scheduler, 'task.message');
  scheduler.cancel('root');
  expect([(await root).name, scheduler.stats.failed]).toEqual(['CancelledError', 20_001]);
});

test('what a child spawns is a descendant of its parent', async () => {
  const ended = [];
  const work = WorkerManager.inline(async (step, context) => {
    if (step === 'root') await context.run('work', 'child');
    else if (step === 'child') context.spawnTask({ workerType: 'work', payload: 'spawned' });
    ended.push(step);
  });
  const root = new FyflowTask({ workerType: 'work', payload: 'root' });
  schedulerOf({ work }).addTask(root);
  await root.onCompleteDescendants();
  expect(ended).toEqual(['child', 'root', 'spawned']);
});

test('the children of many parents share a batch', async () => {
  const sizes = WorkerManager.inline((list) => list.map(() => list.length), { batch: { maxSize: 9, maxWaitMs: 5 } });
  fakeClock();
  const scheduler = schedulerOf({ sizes, work: relay({ maxConcurrentTasks: 3 }) });
  expect(await outcomes([1, 2, 3].map(() => scheduler.run('work', { pool: 'sizes' })))).toEqual([3, 3, 3]);
});

test('a child that always kills its thread fails its parent, and the pool goes on', async () => {
  const { scheduler } = start(
    (step, context) => (step === 'parent' ? context.run('work', 'killer') : step === 'killer' ? process.exit(1) : step),
    { maxThreads: 1 },
  );
  expect((await rejection(scheduler.run('work', 'parent'))).name).toBe('WorkerCrashError');
  expect(await scheduler.run('work', 'fine')).toBe('fine');
});

test("tasks that share each other's runs are refused, and a limiter has no children", async () => {
  const work = WorkerManager.inline((_, context) => context.run('work', null, { dedupeKey: 'self' }));
  expect(await rejection(schedulerOf({ work }).run('work', null, { dedupeKey: 'self' }))).toBeInstanceOf(DeadlockError);
  await expect(createLimiter(1)((context) => context.run('limit', () => 1))).rejects.toThrow(
    'needs a pool of a WorkerManager',
  );
});

test('an adaptive limit that falls below what waiting parents hold still lets their children run', async () => {
  fakeClock();
  let calls = 0;
  const refusing = WorkerManager.inline(() => (calls++ < 3 ? Promise.reject(new RetryAfterError(20)) : 'done'), {
    groups: ['api'],
  });
  const api = new ConcurrentLimitGroup(16, { adaptive: true });
  const scheduler = schedulerOf({ work: relay({ groups: ['api'], maxConcurrentTasks: 8 }), refusing }, { api });
  const all = Array.from({ length: 20 }, () => scheduler.run('work', { pool: 'refusing' }));
  expect(await outcomes(all, 5000)).toEqual(Array(20).fill('done'));
});

test('a group that is lent still hears of costs and refusals', async () => {
  fakeClock();
  const api = new ConcurrentLimitGroup(32, { adaptive: true });
  const seen = [];
  let calls = 0;
  const child = WorkerManager.inline(
    (_, context) => {
      context.setCost('api', 9);
      seen.push(api.getMetrics());
      if (calls++ === 0) throw new RetryAfterError(5, { groups: ['api'] });
    },
    { groups: ['api'] },
  );
  await outcomes([
    schedulerOf({ work: relay({ groups: ['api'] }), child }, { api }).run('work', { pool: 'child', lend: true }),
  ]);
  expect(seen.map(({ running, limit }) => [running, limit < 32])).toEqual([
    [9, false],
    [9, true],
  ]);
});

test('tasks that each lend to the next and return do not keep the group', async () => {
  fakeClock();
  let steps = 0;
  const chain = WorkerManager.inline(
    async (_, context) => {
      await sleep(1);
      if (++steps < 100) context.run('chain', null, { lend: true });
    },
    { groups: ['one'] },
  );
  const other = WorkerManager.inline(() => steps, { groups: ['one'] });
  const scheduler = schedulerOf({ chain, other }, { one: new ConcurrentLimitGroup(1) });
  scheduler.run('chain', null);
  await tick(10);
  expect((await outcomes([scheduler.run('other', null, { priority: 9 })]))[0]).toBeLessThan(15);
  expect(steps).toBe(100);
});

test.each([
  [true, /^done$/],
  [false, /^DeadlockError/],
])('a child that outlives its lender keeps the group, and with lend: %s lends it on', async (lend, expected) => {
  fakeClock();
  let child: Promise<unknown>;
  const first = WorkerManager.inline(
    async (_, context) => {
      child = context.run('work', { pool: 'work', lend }, { lend: true });
      await new Promise((resolve) => scheduler.addEventListener('task.running', resolve));
    },
    { groups: ['one'] },
  );
  const scheduler = schedulerOf({ first, work: relay({ groups: ['one'] }) }, { one: new ConcurrentLimitGroup(1) });
  const outcome = scheduler.run('first', null).then(() => child);
  expect(await outcomes([outcome])).toEqual([expect.stringMatching(expected)]);
});

test.each([{ delayMs: 50 }, { affinity: 'a' }, { workerGroups: ['one'] }])(
  'a child joins shared work that has %j, and lends it what it has',
  async (own) => {
    fakeClock();
    const scheduler = schedulerOf({ work: relay() }, { one: new ConcurrentLimitGroup(1) });
    const parent = scheduler.run(
      'work',
      { pool: 'work', dedupeKey: 'k', lend: true },
      { workerGroups: ['one'], affinity: 'a' },
    );
    await tick();
    expect(await outcomes([parent, scheduler.run('work', {}, { dedupeKey: 'k', ...own })])).toEqual(['done', 'done']);
  },
);

test('parents on two workers that are being replaced can still call each other', async () => {
  fakeClock();
  const work = relay({ maxThreads: 2, maxConcurrentTasks: 2 });
  const scheduler = schedulerOf({ work });
  const parents = ['ab', 'ba'].map(([own, other]) =>
    scheduler.run('work', { pool: 'work', affinity: other }, { affinity: own }),
  );
  await tick();
  expect(await outcomes([...parents, work.setConfig({})])).toEqual(['done', 'done', undefined]);
});
