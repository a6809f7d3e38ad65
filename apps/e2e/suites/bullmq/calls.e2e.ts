import { connect, JobNotFoundError, serve } from '@fyflow/bullmq';
import { CancelledError, FyflowScheduler, ShutdownError, TimeoutError, WorkerManager } from 'fyflow-scheduler';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually, gate, pool, sharedRedis } from './stage.ts';

const stage = sharedRedis();
const echo = () => new WorkerManager(new URL('./echo-worker.js', import.meta.url), { maxThreads: 1 });

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

describe('values', () => {
  test('keep their types to a thread on a node and back, with progress and messages before the result', async () => {
    const { cluster, startNode } = stage();
    await startNode({ 'echo:1': echo() });
    const heard = [];
    cluster.addEventListener('task.progress', ({ detail }) => heard.push(detail));
    cluster.addEventListener('task.message', ({ detail }) => heard.push(detail));
    const value = [new Date(1), new Map([[1n, new Set(['a'])]]), new Float64Array([0.5]), undefined, Number.NaN];
    expect(await cluster.run('echo:1', { value }, { id: '42' })).toStrictEqual({ value, taskId: '42' });
    expect(heard).toMatchObject([
      { taskId: '42', progress: 0.5, message: 'half', details: { at: new Date(5) } },
      { taskId: '42', name: 'note', data: 7n },
    ]);
  });

  test('that are falsy come back as they are, from run and from result', async () => {
    const { cluster, startNode } = stage();
    await startNode({ same: pool((value) => value) });
    for (const value of [undefined, null, 0, '', false]) {
      expect(await cluster.run('same', value)).toBe(value);
      expect(await cluster.result('same', await cluster.enqueue('same', value))).toBe(value);
    }
  });

  test('a result that cannot be stored fails its task alone', async () => {
    const { cluster, startNode } = stage();
    await startNode({ work: pool((isBad) => (isBad ? () => {} : 'fine')) });
    await expect(cluster.run('work', true)).rejects.toThrow(/result could not be cloned/);
    expect(await cluster.run('work', false)).toBe('fine');
  });
});

describe('errors', () => {
  test('keep their class, stack, cause and fields', async () => {
    const { cluster, startNode } = stage();
    const thrown = Object.assign(new RangeError('too far', { cause: new TimeoutError('slow') }), { code: 7n });
    await startNode({ work: pool(() => Promise.reject(thrown)) });
    const id = await cluster.enqueue('work', 0);
    await cluster.onIdle();
    for (const error of [
      await cluster.run('work', 0).catch((e) => e),
      await cluster.result('work', id).catch((e) => e),
    ]) {
      expect(error).toBeInstanceOf(RangeError);
      expect(error).toMatchObject({ message: 'too far', code: 7n, stack: thrown.stack });
      expect(error.cause).toBeInstanceOf(TimeoutError);
    }
  });

  test.each([
    { name: 'Error', message: 'bullmq:rateLimitExceeded' },
    { name: 'UnrecoverableError', message: 'no' },
    { name: 'DelayedError', message: 'no' },
    { name: 'WaitingError', message: 'no' },
  ])("that look like BullMQ's own ($name, $message) are retried and fail like any other", async (look) => {
    const { cluster, startNode } = stage();
    let runs = 0;
    await startNode({ work: pool(() => Promise.reject(Object.assign(new Error(), look, { runs: ++runs }))) });
    await expect(cluster.run('work', 0, { retryPolicy: { maxRetries: 1 } })).rejects.toMatchObject({
      ...look,
      runs: 2,
    });
  });
});

describe('mistakes', () => {
  test.each([
    [{ transfer: [new ArrayBuffer(1)] }, /transfer cannot cross machines/],
    [{ queueTimeoutMs: 5 }, /queueTimeoutMs cannot cross machines/],
    [{ retryPolicy: { retryIf: () => true } }, /retryIf cannot cross machines/],
    [{ priority: 0.5 }, /priority must be a whole number/],
    [{ priority: 2 ** 20 }, /priority must be a whole number/],
    [{ delayMs: -1 }, /delayMs must be/],
    [{ timeout: 5 }, /Unknown task option "timeout"/],
  ])('%o is refused at the call, and nothing is stored', async (options: object, message) => {
    const { cluster, queueOf } = stage();
    await expect(cluster.run('work', 0, options)).rejects.toThrow(message);
    await expect(cluster.enqueue('work', 0, options)).rejects.toThrow(message);
    expect(() => cluster.map('work', [0], options)).toThrow(message);
    expect(await queueOf('work').count()).toBe(0);
  });

  test('a payload that is too large, or holds a function, is refused', async () => {
    const { cluster, handle } = stage();
    await expect(cluster.run('work', 'x'.repeat(2 ** 20))).rejects.toThrow(/maxPayloadBytes is 1048576/);
    await expect(handle({ maxPayloadBytes: 10 }).enqueue('work', 'é'.repeat(4))).rejects.toThrow(/takes 12 bytes/);
    await expect(cluster.run('work', { f() {} })).rejects.toThrow(/payload could not be cloned/);
  });

  test('a missing connection, an unknown pool, a bad limit and a made-up id are refused', async () => {
    const { cluster, link } = stage();
    expect(() => connect({} as never)).toThrow(/connection must be/);
    const scheduler = new FyflowScheduler({ work: pool(() => {}) });
    await expect(serve(scheduler, { ...link, pools: ['wrok'] })).rejects.toThrow(/Unknown pool "wrok"/);
    await expect(cluster.setLimits('work', { rate: { limit: 5 } as never })).rejects.toThrow(/rate must be/);
    await expect(cluster.result('work', 'meta')).rejects.toThrow(/job id must be/);
    await expect(cluster.result('work', crypto.randomUUID())).rejects.toBeInstanceOf(JobNotFoundError);
  });

  test('a group that the node does not have fails the task, with no retry', async () => {
    const { cluster, startNode } = stage();
    await startNode({ work: pool(() => {}) });
    const options = { workerGroups: ['gpu'], retryPolicy: { maxRetries: Infinity } };
    await expect(cluster.run('work', 0, options)).rejects.toThrow(/"gpu"/);
  });
});

describe('task options', () => {
  test('higher priorities start first, and a task with none stands at 0', async () => {
    const { cluster, startNode } = stage();
    const given = { low: -3, none: undefined, zero: 0, top: 2 ** 20 - 1, high: 5, bottom: 1 - 2 ** 20 };
    for (const [name, priority] of Object.entries(given)) await cluster.enqueue('work', name, { priority });
    const order = [];
    await startNode({ work: pool((name) => order.push(name)) });
    await cluster.onIdle();
    expect(order).toEqual(['top', 'high', 'none', 'zero', 'low', 'bottom']);
  });

  test('a delayed task does not start early, and two tasks with one id both run', async () => {
    const { cluster, startNode } = stage();
    await startNode({ work: pool((n) => [n, Date.now()]) });
    const earliest = Date.now() + 300;
    const results = await Promise.all([1, 2].map((n) => cluster.run('work', n, { id: 'a:b', delayMs: 300 })));
    expect(results.map(([n, at]) => [n, at >= earliest])).toEqual([
      [1, true],
      [2, true],
    ]);
  });

  test('a timeout is retried after its back-off, as often as the policy says and no more', async () => {
    const { cluster, startNode } = stage();
    const attempts = [];
    const hang = (_, { attempt, signal }) => {
      attempts.push({ attempt, at: Date.now() });
      return new Promise((resolve) => signal.addEventListener('abort', resolve));
    };
    await startNode({ work: pool(hang, { retryPolicy: { maxRetries: 9 } }) });
    const options = { timeoutMs: 10, retryPolicy: { maxRetries: 2, backoffMs: 100, factor: 2 } };
    await expect(cluster.run('work', 0, options)).rejects.toBeInstanceOf(TimeoutError);
    expect(attempts.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    expect(attempts[2].at - attempts[1].at).toBeGreaterThanOrEqual(200);
  });

  test("a task with no policy has its pool's, retryIf included", async () => {
    const { cluster, startNode } = stage();
    const retryPolicy = { maxRetries: 9, retryIf: (attempt) => attempt < 3 };
    await startNode({ work: pool((_, { attempt }) => Promise.reject(attempt), { retryPolicy }) });
    await expect(cluster.run('work', 0)).rejects.toBe(3);
  });

  test('callers with one dedupeKey share a run at the highest priority, and one may leave', async () => {
    const { cluster, handle, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const leaving = new AbortController();
    await cluster.enqueue('work', 'other', { priority: 1 });
    const first = cluster.run('work', 'first', { dedupeKey: 'k', signal: leaving.signal });
    await eventually(() => queue.count()).toBe(2);
    const second = handle().run('work', 'second', { dedupeKey: 'k', priority: 2 });
    await eventually(async () => (await queue.getPrioritized()).map((job) => 2 ** 20 - job.priority)).toEqual([2, 1]);
    leaving.abort();
    await expect(first).rejects.toBeInstanceOf(CancelledError);
    const ran = [];
    await startNode({ work: pool((name) => ran.push(name) && name) });
    expect(await second).toBe('first');
    expect(await cluster.run('work', 'later', { dedupeKey: 'k' })).toBe('later');
    expect(ran).toEqual(['first', 'other', 'later']);
  });

  test('a signal removes a job that is waiting', async () => {
    const { cluster, queueOf } = stage();
    const queue = queueOf('work');
    const controller = new AbortController();
    const call = cluster.run('work', 0, { signal: controller.signal });
    await eventually(() => queue.count()).toBe(1);
    controller.abort('enough');
    await expect(call).rejects.toMatchObject({ name: 'CancelledError', cause: 'enough' });
    await eventually(() => queue.count()).toBe(0);
  });

  test('a signal aborts a task that is running, and it is not retried', async () => {
    const { cluster, startNode } = stage();
    const { run, started, aborted } = gate();
    await startNode({ work: pool(run) });
    const controller = new AbortController();
    const call = cluster.run('work', 'a', { signal: controller.signal, retryPolicy: { maxRetries: 3 } });
    await eventually(() => started).toEqual(['a']);
    controller.abort();
    await expect(call).rejects.toBeInstanceOf(CancelledError);
    await cluster.onIdle();
    expect({ started, aborted }).toEqual({ started: ['a'], aborted: ['a'] });
  });
});

describe('map', () => {
  test('keeps order, lays each over the shared options, and yields failures when settled', async () => {
    const { cluster, startNode } = stage();
    await startNode({
      work: pool((n, { taskId }) => (n === 1 ? Promise.reject('odd') : taskId), { maxConcurrentTasks: 4 }),
    });
    const each = (n) => ({ id: `item-${n}`, priority: n === 2 ? 0.5 : n });
    expect(await collect(cluster.map('work', [0, 1, 2, 3], { settled: true, priority: 1, each }))).toMatchObject([
      { status: 'fulfilled', value: 'item-0', payload: 0 },
      { status: 'rejected', reason: 'odd', payload: 1 },
      { status: 'rejected', reason: expect.any(RangeError), payload: 2 },
      { status: 'fulfilled', value: 'item-3', payload: 3 },
    ]);
  });

  test('stores only its lookahead of an endless source, and a break takes the rest back', async () => {
    const { cluster, startNode, queueOf } = stage();
    const { run, started } = gate();
    await startNode({ work: pool((n, context) => (n === 0 ? n : run(n, context))) });
    let pulled = 0;
    function* numbers() {
      for (;;) yield pulled++;
    }
    for await (const _ of cluster.map('work', numbers(), { lookahead: 10 })) {
      await eventually(() => started).toEqual([1]);
      break;
    }
    await cluster.onIdle();
    expect(pulled).toBeLessThanOrEqual(11);
    expect(await queueOf('work').getCompletedCount()).toBe(1);
  });
});

describe('spawned tasks', () => {
  test('are jobs by the time that their parent ends, also from a thread', async () => {
    const { cluster, startNode, queueOf } = stage();
    await startNode({ echo: echo() });
    await cluster.run('echo', { spawn: { workerType: 'elsewhere', payload: new Date(3), priority: 2 } });
    const [child] = await queueOf('elsewhere').getPrioritized();
    await startNode({ elsewhere: pool((date) => date.getTime()) });
    expect(await cluster.result('elsewhere', child.id)).toBe(3);
  });

  test('keep onIdle waiting, through pools that the caller never named', async () => {
    const { cluster, startNode } = stage();
    let runs = 0;
    const hopTo = (workerType) =>
      pool((left, { spawnTask }) => {
        runs++;
        if (left > 0) spawnTask({ workerType, payload: left - 1 });
      });
    await startNode({ a: hopTo('b'), b: hopTo('c') });
    await startNode({ c: hopTo('a') });
    await cluster.enqueue('a', 60);
    await cluster.onIdle();
    expect(runs).toBe(61);
  });

  test('stay local under a local task, and one that cannot be stored is reported', async () => {
    const { cluster, startNode, queueOf, errors } = stage();
    const { scheduler } = await startNode({
      parent: pool((options, { spawnTask }) => spawnTask({ workerType: 'child', ...options })),
      child: pool(() => {}),
    });
    const refused = [];
    scheduler.addEventListener('task.spawn_failed', ({ detail }) => refused.push(detail.error.message));
    await scheduler.run('parent', {});
    await scheduler.onIdle();
    expect([scheduler.stats.done, await queueOf('child').getCompletedCount()]).toEqual([2, 0]);
    await cluster.run('parent', { queueTimeoutMs: 5 });
    expect(refused).toEqual([expect.stringMatching(/cannot cross/)]);
    expect(errors).toMatchObject([{ message: expect.stringMatching(/could not spawn/) }]);
  });
});

describe('a cluster handle', () => {
  test('learns of outcomes whose events Redis has trimmed', async () => {
    const { cluster, link, startNode, queueOf } = stage();
    const queue = queueOf('work');
    const calls = Array.from({ length: 300 }, (_, n) => cluster.run('work', n));
    await eventually(() => queue.count()).toBe(300);
    const admin = new Redis(link.connection);
    onTestFinished(() => admin.disconnect());
    // The reader is led to a far position, and the stream then starts again, so that it sees no further event.
    const events = `${link.prefix}:work:events`;
    const heard = new Promise((resolve) => cluster.addEventListener('task.message', resolve));
    const [{ id }] = await queue.getWaiting(0, 0);
    const data = JSON.stringify({ type: 'task.message', detail: '[{}]' });
    await admin.xadd(events, '9999999999999-0', 'event', 'progress', 'jobId', id, 'data', data);
    await heard;
    await admin.del(events);
    await startNode({ work: pool((n) => n, { maxConcurrentTasks: 16 }) });
    expect(await Promise.all(calls)).toEqual(calls.map((_, n) => n));
  });

  test('that closes ends its waits, keeps its jobs, and refuses more', async () => {
    const { cluster, queueOf } = stage();
    const queue = queueOf('work');
    const call = cluster.run('work', 1, { signal: new AbortController().signal }).catch((error) => error);
    await eventually(() => queue.count()).toBe(1);
    const stored = cluster.enqueue('work', 2);
    await cluster.close();
    expect(await call).toBeInstanceOf(CancelledError);
    expect(await queue.getJobState(await stored)).toBe('waiting');
    expect(await queue.count()).toBe(2);
    await expect(cluster.run('work', 3)).rejects.toBeInstanceOf(ShutdownError);
  });

  test.each(['options', 'client'])('that closes ends onIdle, on a connection given as %s', async (kind) => {
    const { link, handle } = stage();
    const client = new Redis({ ...link.connection, maxRetriesPerRequest: null });
    onTestFinished(() => client.disconnect());
    const cluster = handle(kind === 'client' ? { connection: client } : {});
    await cluster.enqueue('work', 0);
    let outcome: unknown;
    cluster.onIdle().catch((error) => {
      outcome = error;
    });
    await cluster.close();
    await expect.poll(() => outcome, { timeout: 15_000 }).toBeInstanceOf(CancelledError);
  });

  test("and a node work on the user's own client, and leave it open", async () => {
    const client = new Redis({ ...stage().link.connection, maxRetriesPerRequest: null });
    onTestFinished(() => client.disconnect());
    const { cluster, startNode } = stage({ connection: client });
    const { node } = await startNode({ work: pool((n) => n + 1) });
    expect(await cluster.run('work', 1)).toBe(2);
    await Promise.all([node.close(), cluster.close()]);
    expect(await client.ping()).toBe('PONG');
  });
});
