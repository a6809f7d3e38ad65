import { CancelledError, ConcurrentLimitGroup, QueueFullError, TimeoutError, WorkerManager } from 'fyflow-scheduler';
import { describe, expect, test } from 'vitest';
import { advance, until } from '../support/clock.ts';
import { inBothModes, nextEvent, record, rejection, schedulerOf, start } from '../support/harness.ts';
import { stage } from '../support/stage.ts';

describe('on a thread that an endless loop blocks', () => {
  const threads = { inline: false };

  test('a task that could not really start does not time out, and runs after the kill', async () => {
    const { scheduler, add, started, order } = await stage(threads, { maxConcurrentTasks: 2 });
    add('a', {}, { spins: true });
    await started('a');
    const blocked = add('b', { timeoutMs: 100 });
    await advance(5000);
    scheduler.cancel('a');
    await advance(2000);
    expect([await blocked, blocked.task.attempts, order()]).toEqual(['b', 0, 'ab']);
  });

  test('a retry that comes during the grace runs on a sound thread', async () => {
    const { scheduler, add, order } = await stage(threads, { maxConcurrentTasks: 2 });
    const stuck = add('a', { timeoutMs: 100, retryPolicy: { maxRetries: 1 } }, { spins: true });
    for (const starts of ['a', 'aa']) {
      await until(() => order() === starts && scheduler.stats.running === 1);
      await advance(100 + 2000);
    }
    expect(await rejection(stuck)).toBeInstanceOf(TimeoutError);
  });

  test('a drain goes on after the kill, with the tasks that waited for its group', async () => {
    const { scheduler, add, started } = await stage(threads, { groups: ['one'] }, { one: new ConcurrentLimitGroup(1) });
    add('a', { timeoutMs: 100 }, { spins: true });
    const next = add('b');
    await started('a');
    const closed = scheduler.shutdown();
    await advance(100 + 2000);
    await closed;
    expect(await next).toBe('b');
  });

  test('callers that share a requeued run still get its result', async () => {
    const { scheduler, add, occupy, started } = await stage(threads, { maxConcurrentTasks: 2 });
    const release = await occupy('a', { dedupeKey: 'same' });
    const second = add('b', { dedupeKey: 'same' });
    add('c', {}, { spins: true });
    await started('c');
    scheduler.cancel('c');
    await advance(2000);
    release();
    expect(await Promise.all([release.outcome, second])).toEqual(['a', 'a']);
  });
});

inBothModes('options that meet', (mode) => {
  test('a spawn into a full queue is announced as failed, and its parent goes on', async () => {
    const { scheduler, add, order } = await stage(mode, { maxQueued: 1 });
    const lost = record(scheduler, 'task.spawn_failed');
    expect(await add('a', {}, { spawn: [{ payload: { name: 'b' } }, { payload: { name: 'c' } }] })).toBe('a');
    await scheduler.onIdle();
    expect([order(), lost.map(({ error }) => error)]).toEqual(['ab', [expect.any(QueueFullError)]]);
  });

  test('a caller that joins a run takes no room in the queue', async () => {
    const { add, occupy } = await stage(mode, { maxQueued: 1 });
    const release = await occupy('a', { dedupeKey: 'same' });
    const tasks = [add('b', { dedupeKey: 'same' }), add('c'), add('d', { dedupeKey: 'same' })];
    release();
    expect(await Promise.all(tasks)).toEqual(['a', 'c', 'a']);
  });

  test('a shared run times out for every caller, also after the first has left', async () => {
    const { scheduler, add, occupy } = await stage(mode, { timeoutMs: 100, cancelGraceMs: 0 });
    const release = await occupy('a', { dedupeKey: 'same' });
    const second = add('b', { dedupeKey: 'same' });
    await advance(50);
    scheduler.cancel('a');
    await advance(50);
    expect(await rejection(release.outcome)).toBeInstanceOf(CancelledError);
    expect(await rejection(second)).toBeInstanceOf(TimeoutError);
  });

  test('a pause holds a retry and a delayed task that come due', async () => {
    const { scheduler, add, order } = await stage(mode);
    add('a', { retryPolicy: { maxRetries: 1, backoffMs: 10 } }, { fails: 1 });
    add('b', { delayMs: 20 });
    await nextEvent(scheduler, 'task.retrying');
    scheduler.pause();
    await advance(1000);
    expect(scheduler.stats).toMatchObject({ queued: 2, running: 0 });
    scheduler.resume();
    await scheduler.onIdle();
    expect(order()).toBe('aab');
  });

  test("a map's signal cancels its running and waiting tasks", async () => {
    const { scheduler, started, add, order } = await stage(mode);
    const controller = new AbortController();
    const first = scheduler.map('work', [{ name: 'a', obeys: 1 }, { name: 'b' }], { signal: controller.signal }).next();
    await started('a');
    controller.abort('enough');
    expect(await rejection(first)).toMatchObject({ name: 'CancelledError', cause: 'enough' });
    await add('c');
    expect(order()).toBe('a!c');
  });
});

test('a message that cannot be cloned fails its task and not its thread', async () => {
  const { scheduler, pool } = start((isBad, { emit }) => emit('note', isBad ? () => {} : 1), { maxThreads: 1 });
  const deaths = record(pool, 'worker.failed');
  await expect(scheduler.run('work', true)).rejects.toThrow(/clone/);
  await scheduler.run('work', false);
  expect(deaths).toEqual([]);
});

test('an inline task may cancel itself, and its abort listener may submit', async () => {
  let followUp: Promise<string>;
  const work = WorkerManager.inline((job, { signal, taskId }) => {
    if (job === 'follow-up') return job;
    signal.addEventListener('abort', () => {
      followUp = scheduler.run('work', 'follow-up');
    });
    scheduler.cancel(taskId);
  });
  const scheduler = schedulerOf({ work });
  expect(await rejection(scheduler.run('work', 'first'))).toBeInstanceOf(CancelledError);
  expect(await followUp).toBe('follow-up');
});
