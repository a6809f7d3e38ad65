import { describe, expect, test } from 'vitest';
import { counter, inBothModes, record, rejection, start } from '../support/harness.ts';

inBothModes('the context', (mode) => {
  test('a first run has attempt 1, a signal that has not aborted, and no grants', async () => {
    const { scheduler } = start((_, { attempt, signal, grants }) => [attempt, signal.aborted, grants], mode);
    expect(await scheduler.run('work', null)).toEqual([1, false, {}]);
  });

  test("messages arrive in order, under their task's id and before its result", async () => {
    const { scheduler, pool } = start(
      (n, { emit }) => {
        emit('first', new Map([['n', n]]));
        emit('second');
      },
      { ...mode, maxThreads: 1 },
    );
    const seen = record(scheduler, 'task.message');
    scheduler.addEventListener('task.completed', ({ detail }) => seen.push(detail.id));
    const numbers = Array.from({ length: 300 }, (_, n) => n);
    await Promise.all(numbers.map((n) => scheduler.run('work', n, { id: `t${n}` })));
    const [workerId] = pool.getWorkerIds();
    expect(seen).toEqual(
      numbers.flatMap((n) => [
        { taskId: `t${n}`, workerId, name: 'first', data: new Map([['n', n]]) },
        { taskId: `t${n}`, workerId, name: 'second', data: undefined },
        `t${n}`,
      ]),
    );
  });

  test('a message from a task that has ended is dropped', async () => {
    const { scheduler } = start(
      class {
        run(_, context) {
          this.last?.emit('late');
          this.last = context;
        }
      },
      { ...mode, maxThreads: 1 },
    );
    const seen = record(scheduler, 'task.message');
    for (const n of [1, 2]) await scheduler.run('work', n);
    expect(seen).toEqual([]);
  });

  test('transfer returns the result with its bytes', async () => {
    const { scheduler } = start(
      ({ bytes }, context) => context.transfer({ bytes: bytes.reverse() }, [bytes.buffer]),
      mode,
    );
    const bytes = Uint8Array.of(1, 2, 3);
    expect(await scheduler.run('work', { bytes }, { transfer: [bytes.buffer] })).toEqual({
      bytes: Uint8Array.of(3, 2, 1),
    });
  });

  test('spawnTask takes the options that can be cloned', async () => {
    const { scheduler } = start(
      (job, { spawnTask, attempt, signal }) => {
        if (job === 'hang') return new Promise((resolve) => signal.addEventListener('abort', resolve));
        if (job === 'flaky' && attempt < 3) throw new Error('not yet');
        if (job !== 'root') return attempt;
        spawnTask({
          id: 'flaky',
          workerType: 'work',
          payload: 'flaky',
          retryPolicy: { maxRetries: 2 },
          dedupeKey: 'k',
        });
        spawnTask({ id: 'twin', workerType: 'work', payload: 'other', dedupeKey: 'k' });
        spawnTask({ id: 'hang', workerType: 'work', payload: 'hang', timeoutMs: 1 });
      },
      { ...mode, maxThreads: 1, cancelGraceMs: 60_000 },
    );
    const [done, failed] = [record(scheduler, 'task.completed'), record(scheduler, 'task.failed')];
    await scheduler.run('work', 'root', { id: 'root' });
    await scheduler.onIdle();
    expect(Object.fromEntries(done.map(({ id, result }) => [id, result]))).toEqual({
      root: undefined,
      flaky: 3,
      twin: 3,
    });
    expect(failed.map(({ id, cause }) => [id, cause.name])).toEqual([['hang', 'TimeoutError']]);
  });
});

describe('moving buffers between threads', () => {
  test("the payload's are moved if they are listed, also amid tasks that are sent ahead", async () => {
    const { scheduler } = start((buffer) => buffer.byteLength, { maxThreads: 1 });
    const buffers = Array.from({ length: 300 }, () => new ArrayBuffer(16));
    const isMoved = (index) => index % 50 === 49;
    const sizes = await Promise.all(
      buffers.map((buffer, index) => scheduler.run('work', buffer, isMoved(index) ? { transfer: [buffer] } : {})),
    );
    expect(new Set(sizes)).toEqual(new Set([16]));
    expect(buffers.map(({ byteLength }) => byteLength)).toEqual(buffers.map((_, index) => (isMoved(index) ? 0 : 16)));
  });

  test("the result's are moved", async () => {
    const { scheduler } = start(
      class {
        run(_, context) {
          const left = this.buffer?.byteLength;
          this.buffer = new ArrayBuffer(16);
          return context.transfer({ left, buffer: this.buffer }, [this.buffer]);
        }
      },
      { maxThreads: 1 },
    );
    expect((await scheduler.run('work', null)).buffer.byteLength).toBe(16);
    expect((await scheduler.run('work', null)).left).toBe(0);
  });

  test.each(['retry', 'requeue'])('a %s that would need them again fails clearly', async (kind) => {
    const { scheduler } = start(({ kind, runs }) => {
      bump(runs);
      if (kind === 'requeue') process.exit(1);
      throw new Error('first try');
    });
    const [buffer, runs] = [new ArrayBuffer(16), counter()];
    const error = await rejection(
      scheduler.run('work', { kind, runs, buffer }, { transfer: [buffer], retryPolicy: { maxRetries: 2 } }),
    );
    expect(error.message).toMatch(/transferred/);
    expect(error.cause).toBeInstanceOf(Error);
    expect(runs[0]).toBe(1);
  });

  test('a task that is cancelled before its start leaves them with the caller', async () => {
    const { scheduler } = start(() => {});
    const buffer = new ArrayBuffer(16);
    const outcome = rejection(scheduler.run('work', buffer, { transfer: [buffer] }));
    scheduler.cancelAll();
    await outcome;
    expect(buffer.byteLength).toBe(16);
  });

  test('what cannot be moved fails that task alone', async () => {
    const { scheduler, pool } = start((job, context) => (job === 'bad result' ? context.transfer(1, [{}]) : 'fine'), {
      maxThreads: 1,
    });
    const deaths = record(pool, 'worker.failed');
    const outcomes = await Promise.allSettled([
      scheduler.run('work', 'x', { transfer: [{}] }),
      scheduler.run('work', 'bad result'),
      scheduler.run('work', 'x'),
    ]);
    expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected', 'fulfilled']);
    expect(deaths).toEqual([]);
  });
});
