import { TimeoutError } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { advance } from '../support/clock.ts';
import { record, rejection } from '../support/harness.ts';
import { inEveryMode, stage } from '../support/stage.ts';

inEveryMode('priority', (mode) => {
  test('higher starts first, the default is 0, and equals keep their order', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const release = await occupy();
    add('a', { priority: -1 });
    add('b');
    add('c', { priority: 0.5 });
    add('d', { priority: 0 });
    add('e', { priority: 7 });
    add('f');
    await lineUp();
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_ecbdfa');
  });

  test('a latecomer passes the tasks that were already lined up', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const release = await occupy();
    for (const name of 'abc') add(name);
    await lineUp();
    add('d', { priority: 1 });
    await advance();
    add('e', { priority: 2 });
    add('f', { priority: 1 });
    await advance();
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_edfabc');
  });

  test('a latecomer that moves a buffer passes them too', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const release = await occupy();
    for (const name of 'ab') add(name);
    await lineUp();
    const buffer = new ArrayBuffer(8);
    add('c', { priority: 1, transfer: [buffer] }, { buffer });
    await advance();
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_cab');
  });

  test('spawned tasks have theirs', async () => {
    const { scheduler, add, order } = await stage(mode);
    scheduler.addEventListener('task.running', () => scheduler.pause(), { once: true });
    const spawn = [1, 3, 2].map((priority) => ({ priority, payload: { name: String(priority) } }));
    await add('p', {}, { spawn });
    scheduler.resume();
    await scheduler.onIdle();
    expect(order()).toBe('p321');
  });
});

inEveryMode('delayMs', (mode) => {
  test('is the earliest start, and holds no slot meanwhile', async () => {
    const { add, stats } = await stage(mode);
    const late = add('a', { delayMs: 1000 });
    await add('b');
    await advance(999);
    expect(late.task.state).toBe('pending');
    expect(stats()).toEqual({ queued: 1, running: 0, done: 1, failed: 0 });
    await advance(1);
    expect(await late).toBe('a');
  });

  test('may be longer than a timer can count', async () => {
    const { add } = await stage(mode);
    const late = add('a', { delayMs: 2 ** 32 });
    await advance(2 ** 32 - 1);
    expect(late.task.state).toBe('pending');
    await advance(1);
    expect(await late).toBe('a');
  });

  test('a task that comes due takes its place by priority', async () => {
    const { scheduler, add, occupy, lineUp, order } = await stage(mode);
    const release = await occupy();
    add('a', { delayMs: 5, priority: 1 });
    add('b');
    await lineUp();
    await advance(5);
    release();
    await scheduler.onIdle();
    expect(order()).toBe('_ab');
  });
});

inEveryMode('queueTimeoutMs', (mode) => {
  test('rejects a task that has waited that long, which then never runs', async () => {
    const { scheduler, add, occupy, lineUp, order, stats } = await stage(mode);
    const retries = record(scheduler, 'task.retrying');
    const release = await occupy();
    const impatient = add('a', { queueTimeoutMs: 100, retryPolicy: { maxRetries: 3 } });
    add('b');
    await lineUp();
    await advance(99);
    expect(impatient.task.state).toBe('pending');
    await advance(1);
    const error = await rejection(impatient);
    expect(error).toBeInstanceOf(TimeoutError);
    expect(error.message).toContain('queueTimeoutMs');
    release();
    await scheduler.onIdle();
    expect([order(), retries]).toEqual(['_b', []]);
    expect(stats()).toEqual({ queued: 0, running: 0, done: 2, failed: 1 });
  });

  test('is over at the first start, however long the run and the back-off', async () => {
    const { scheduler, add, occupy } = await stage(mode, { queueTimeoutMs: 100 });
    const release = await occupy();
    await advance(500);
    release();
    expect(await release.outcome).toBe('_');
    const retrying = new Promise((resolve) => scheduler.addEventListener('task.retrying', resolve));
    const retried = add('a', { retryPolicy: { maxRetries: 1, backoffMs: 500 } }, { fails: 1 });
    await retrying;
    await advance(500);
    expect(await retried).toBe('a');
  });

  test("the pool's is a default that a task may replace", async () => {
    const { add, occupy, lineUp } = await stage(mode, { queueTimeoutMs: 100 });
    const release = await occupy();
    const [usual, patient] = [add('a'), add('b', { queueTimeoutMs: Infinity })];
    await lineUp();
    await advance(100);
    expect(await rejection(usual)).toBeInstanceOf(TimeoutError);
    release();
    expect(await patient).toBe('b');
  });

  test('an optional task that waits too long resolves to null', async () => {
    const { scheduler, add } = await stage(mode);
    scheduler.pause();
    const optional = add('a', { queueTimeoutMs: 100, optional: true });
    await advance(100);
    expect([await optional, optional.task.state]).toEqual([null, 'failed']);
  });
});

inEveryMode('pause and resume', (mode) => {
  test('a pause lets the running task end and starts no other; a resume keeps the order', async () => {
    const { scheduler, add, occupy, lineUp, order, stats } = await stage(mode);
    const release = await occupy();
    for (const name of 'ab') add(name);
    await lineUp();
    scheduler.pause();
    add('c');
    release();
    await release.outcome;
    await advance(60_000);
    expect(stats()).toEqual({ queued: 3, running: 0, done: 1, failed: 0 });
    expect(order()).toBe('_');
    scheduler.resume();
    await scheduler.onIdle();
    expect(order()).toBe('_abc');
  });

  test('a paused scheduler with work is not idle', async () => {
    const { scheduler, add } = await stage(mode);
    const seen = record(scheduler, 'scheduler.completed');
    scheduler.pause('work');
    add('a');
    const idle = scheduler.onIdle().then(() => seen.push('idle'));
    await advance(1000);
    expect(seen).toEqual([]);
    scheduler.resume('work');
    await idle;
    expect(seen).toHaveLength(2);
  });
});
