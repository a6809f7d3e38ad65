import { ConcurrentLimitGroup, TimeoutError } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, stopClock, until } from '../support/clock.ts';
import { inBothModes, latch, nextEvent, open, record, rejection, start } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

inEveryMode('timeoutMs', (mode) => {
  test('counts from the real start, fails the task and aborts its signal', async () => {
    const { add, occupy, lineUp, started, order } = await stage(mode);
    const release = await occupy();
    const slow = add('a', { timeoutMs: 100 }, { obeys: 1 });
    await lineUp();
    await advance(5000);
    release();
    await started('a');
    await until(() => slow.task.state === 'running');
    await advance(99);
    expect(slow.task.state).toBe('running');
    await advance(1);
    expect(await rejection(slow)).toBeInstanceOf(TimeoutError);
    expect(slow.task.state).toBe('user_action');
    await add('b');
    expect(order()).toBe('_a!b');
  });

  test('each attempt has the whole time and a fresh signal', async () => {
    const { scheduler, add, order } = await stage(mode);
    const retried = [];
    scheduler.addEventListener('task.retrying', ({ detail }) => retried.push(detail.cause.name));
    const slow = add('a', { timeoutMs: 100, retryPolicy: { maxRetries: 2, backoffMs: 10 } }, { obeys: 2 });
    for (const [before, after] of [
      ['a', 'a!'],
      ['a!a', 'a!a!'],
    ]) {
      await until(() => order() === before && slow.task.state === 'running');
      await advance(99);
      expect(slow.task.state).toBe('running');
      await advance(1);
      await until(() => order() === after);
      await advance(10);
    }
    expect(await slow).toBe('a');
    expect([slow.task.attempts, retried]).toEqual([2, ['TimeoutError', 'TimeoutError']]);
  });

  test("the pool's is a default that a task may replace", async () => {
    const { add, occupy, started } = await stage(mode, { timeoutMs: 100 });
    const release = await occupy('_', { timeoutMs: Infinity });
    await advance(60_000);
    release();
    await release.outcome;
    const usual = add('a', { optional: true }, { obeys: 1 });
    await started('a');
    await advance(100);
    expect(await usual).toBeNull();
    expect(usual.task.cause).toBeInstanceOf(TimeoutError);
  });

  test('a run that outlasts the grace gives its slot to the tasks behind it', async () => {
    const { scheduler, pool, add, occupy, lineUp, order } = await stage(mode, { maxWorkerRestarts: 0 });
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    await occupy('_', { timeoutMs: 100 });
    const behind = [add('a'), add('b')];
    await lineUp();
    await advance(100 + 1999);
    expect(order()).toBe('_');
    await advance(1);
    await scheduler.onIdle();
    expect([order(), gaveUp]).toEqual(['_ab', []]);
    expect(behind.map(({ task }) => task.attempts)).toEqual([0, 0]);
  });
});

inBothModes('timeoutMs', (mode) => {
  test('does not count a slow setup()', async () => {
    stopClock();
    const hold = latch();
    const { scheduler, pool } = start(
      class {
        constructor({ hold }) {
          this.setup = () => opened(hold);
        }
        run() {
          return 'ran';
        }
      },
      { ...mode, config: { hold }, timeoutMs: 100 },
    );
    const outcome = scheduler.run('work', {});
    await nextEvent(pool, 'worker.setup.started');
    await advance(10_000);
    open(hold);
    expect(await outcome).toBe('ran');
  });

  test('a worker whose run ends within the grace is kept', async () => {
    const { pool, add, occupy } = await stage(mode, { cancelGraceMs: 50 });
    const builds = record(pool, 'worker.initialization.started');
    const release = await occupy('_', { timeoutMs: 100 });
    await advance(149);
    release();
    await add('a');
    await advance(10_000);
    await add('b');
    expect(builds).toEqual([]);
  });
});

describe('a stuck thread', () => {
  test('is killed after the grace, and only then returns its groups', async () => {
    const one = new ConcurrentLimitGroup(1);
    const { scheduler, add, started } = await stage(
      { inline: false },
      { groups: ['one'], maxThreads: 2, cancelGraceMs: 300 },
      { one },
    );
    add('a', {}, { spins: true });
    const next = add('b');
    await started('a');
    scheduler.cancel('a');
    await advance(299);
    expect([one.getMetrics().running, next.task.state]).toEqual([1, 'pending']);
    await advance(1);
    expect(await next).toBe('b');
    expect(one.getStats()).toEqual({ totalAcquired: 2, totalReleased: 2 });
  });

  test.each([true, false])('costs its other tasks nothing (requeueFailedTasks: %s)', async (requeueFailedTasks) => {
    const options = { maxConcurrentTasks: 2, maxWorkerRestarts: 0, requeueFailedTasks };
    const { scheduler, pool, add, occupy, order } = await stage({ inline: false }, options);
    const gaveUp = record(pool, 'worker.restart_limit_exceeded');
    const release = await occupy();
    for (const name of 'abcd') {
      add(name, {}, { spins: true });
      await until(() => order().endsWith(name));
      scheduler.cancel(name);
      await advance(2000);
      await until(() => order().endsWith('_'));
    }
    release();
    expect(await release.outcome).toBe('_');
    expect([order(), release.outcome.task.attempts, gaveUp]).toEqual(['_a_b_c_d_', 0, []]);
  });

  test('twenty endless loops time out on two threads, and the pool then works at full size', async () => {
    const { scheduler, occupy } = await stage({ inline: false }, { maxThreads: 2 });
    const errors = Array.from({ length: 20 }, () =>
      rejection(scheduler.run('work', { spins: true }, { timeoutMs: 50 })),
    );
    for (let failed = 2; failed <= 20; failed += 2) {
      await until(() => scheduler.stats.running === 2);
      await advance(50 + 2000);
      expect(scheduler.stats.failed).toBe(failed);
    }
    for (const error of await Promise.all(errors)) expect(error).toBeInstanceOf(TimeoutError);
    await Promise.all([occupy('a'), occupy('b')]);
    expect(scheduler.stats).toEqual({ queued: 0, running: 2, done: 0, failed: 20 });
  });

  test('is found out when the endless loop was sent ahead', async () => {
    const { add, occupy, lineUp, started, order } = await stage({ inline: false, ahead: true });
    const release = await occupy();
    const [stuck, next] = [add('a', { timeoutMs: 50 }, { spins: true }), add('b')];
    await lineUp();
    release();
    await Promise.all([release.outcome, started('a')]);
    await advance(50 + 2000);
    expect(await rejection(stuck)).toBeInstanceOf(TimeoutError);
    await next;
    expect(order()).toBe('_ab');
  });
});

test('an abandoned inline run gives up its slot, and keeps its groups until it ends', async () => {
  const { scheduler, add, occupy } = await stage({ inline: true }, {}, { one: new ConcurrentLimitGroup(1) });
  const release = await occupy('_', { workerGroups: ['one'] });
  const [sameGroup, noGroup] = [add('a', { workerGroups: ['one'] }), add('b')];
  scheduler.cancel('_');
  await advance(2000);
  await noGroup;
  await advance(60_000);
  expect(sameGroup.task.state).toBe('pending');
  release();
  expect(await sameGroup).toBe('a');
});
