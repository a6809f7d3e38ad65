import { expect, test } from 'vitest';
import { counter, inBothModes, latch, nextEvent, open, record, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, reaches } from './support.ts';

inBothModes('worker classes', (mode) => {
  test('BaseWorker keeps the config and the worker context that its subclass forwards', async () => {
    const { pool, scheduler } = start(
      `class extends fyflow.BaseWorker {
        async setup() {}
        async teardown() {}
        async run(n) {
          const { workerId, grants, terminateWithError } = this.workerContext;
          return [n * this.config.times, workerId, grants, typeof terminateWithError];
        }
      }`,
      { ...mode, config: { times: 3 } },
    );
    expect(await add(scheduler, 'a', 5)).toEqual([15, pool.getWorkerIds()[0], {}, 'function']);
  });

  test('a subclass that drops the second argument has no workerContext, and still runs', async () => {
    const { scheduler } = start(
      `class extends fyflow.BaseWorker {
        constructor(config) {
          super({ ...config });
        }
        setup() {}
        teardown() {}
        run() {
          this.workerContext?.terminateWithError(new Error('unheard'));
          return typeof this.workerContext;
        }
      }`,
      mode,
    );
    expect(await add(scheduler, 'a')).toBe('undefined');
  });

  test('a plain class with a synchronous run and no hooks is a worker, and its config defaults to {}', async () => {
    const { pool, scheduler } = start(
      class {
        constructor(config) {
          this.config = config;
        }
        run() {
          return this.config;
        }
      },
      mode,
    );
    const failures = record(pool, 'worker.teardown.failed');
    expect(await add(scheduler, 'a')).toEqual({});
    await scheduler.shutdown();
    expect(failures).toEqual([]);
  });

  test('an instance is built at the first task, set up before it, reused, and torn down at shutdown', async () => {
    const steps = counter();
    const { pool, scheduler } = start(
      class {
        constructor({ steps }) {
          this.steps = steps;
          this.log = [`built ${bump(steps)}`];
        }
        async setup() {
          await new Promise((resolve) => setTimeout(resolve, 5));
          this.log.push(`set up ${bump(this.steps)}`);
        }
        run() {
          this.log.push(`ran ${bump(this.steps)}`);
          return [...this.log];
        }
        async teardown() {
          await new Promise((resolve) => setTimeout(resolve, 5));
          bump(this.steps);
        }
      },
      { ...mode, config: { steps } },
    );
    await scheduler.onIdle();
    expect([pool.getWorkerIds(), steps[0]]).toEqual([[], 0]);
    await add(scheduler, 'a');
    expect(await add(scheduler, 'b')).toEqual(['built 1', 'set up 2', 'ran 3', 'ran 4']);
    await scheduler.shutdown();
    expect(steps[0]).toBe(5);
  });

  test('every instance gets the config, and has state of its own', async () => {
    const [began, hold] = [counter(), latch()];
    const { scheduler } = start(
      class {
        constructor(config) {
          this.config = config;
          this.runs = 0;
        }
        async run() {
          this.runs++;
          bump(this.config.began);
          await opened(this.config.hold);
          return [this.config.name, this.runs];
        }
      },
      { ...mode, maxThreads: 3, config: { name: 'shared', began, hold } },
    );
    const results = Promise.all(range(3).map((n) => add(scheduler, `t${n}`)));
    await reaches(began, 3);
    open(hold);
    expect(await results).toEqual(range(3).map(() => ['shared', 1]));
  });

  test('a throw from run fails the task and leaves the instance in service', async () => {
    const { pool, scheduler } = start(
      class {
        run(fails) {
          this.runs = (this.runs ?? 0) + 1;
          if (fails) throw new Error('sync');
          return this.runs;
        }
      },
      mode,
    );
    const deaths = record(pool, 'worker.failed');
    await expect(add(scheduler, 'a', true)).rejects.toThrow('sync');
    expect(await add(scheduler, 'b', false)).toBe(2);
    expect(deaths).toEqual([]);
  });
});

inBothModes('the task context', (mode) => {
  test('names the task and the worker, and has the worker context too', async () => {
    const { pool, scheduler } = start((_, c) => [c.taskId, c.workerId, c.grants, typeof c.terminateWithError], mode);
    expect(await add(scheduler, 'mine')).toEqual(['mine', pool.getWorkerIds()[0], {}, 'function']);
  });

  test('belongs to one task when several share an instance', async () => {
    const { scheduler } = start(
      async ({ began, hold }, context) => {
        bump(began);
        await opened(hold);
        context.sendProgress(1, context.taskId);
      },
      { ...mode, maxThreads: 1, maxConcurrentTasks: 3 },
    );
    const progress = record(scheduler, 'task.progress');
    const [began, hold] = [counter(), latch()];
    const all = Promise.all(['a', 'b', 'c'].map((id) => add(scheduler, id, { began, hold })));
    await reaches(began, 3);
    open(hold);
    await all;
    expect(progress.map(({ taskId, message }) => taskId + message).sort()).toEqual(['aa', 'bb', 'cc']);
  });

  test('drops calls made after its task ended, and reports the spawn as failed', async () => {
    const { scheduler } = start(
      class {
        run(_, context) {
          this.old?.sendProgress(0.5);
          this.old?.spawnTask({ id: 'late', workerType: 'work', payload: {} });
          this.old = context;
        }
      },
      { ...mode, maxThreads: 1 },
    );
    const progress = record(scheduler, 'task.progress');
    const refusal = nextEvent(scheduler, 'task.spawn_failed');
    await add(scheduler, 'first');
    await add(scheduler, 'second');
    expect(await refusal).toMatchObject({
      parentTask: { id: 'first' },
      spawnConfig: { id: 'late' },
      error: expect.any(Error),
    });
    expect(progress).toEqual([]);
    expect([...scheduler.tasks.keys()]).toEqual(['first', 'second']);
  });

  test('gives the payload as it was, falsy values included', async () => {
    const { scheduler } = start((payload) => ({ payload }), mode);
    for (const payload of [0, '', false, null, undefined, Number.NaN, -0]) {
      expect(await scheduler.run('work', payload)).toStrictEqual({ payload });
    }
  });
});
