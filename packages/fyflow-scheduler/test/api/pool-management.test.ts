import { ConcurrentLimitGroup } from 'fyflow-scheduler';
import { expect, test } from 'vitest';
import { until } from '../support/clock.ts';
import { counter, inBothModes, latch, nextEvent, open, record, start } from '../support/harness.ts';
import { range } from '../support/tasks.ts';
import { add, isPending, obedient, reaches, task } from './support.ts';

const Configured = class {
  constructor(config) {
    this.config = config;
    this.runs = 0;
  }
  async setup() {
    if (this.config.isBroken) throw new Error('broken');
    if (this.config.setupHold) await opened(this.config.setupHold);
  }
  async teardown() {
    if (this.config.teardownHold) await opened(this.config.teardownHold);
  }
  async run({ began, hold }, { workerId }) {
    if (began) bump(began);
    if (hold) await opened(hold);
    return { workerId, config: this.config, runs: ++this.runs };
  }
};

inBothModes('worker status', (mode) => {
  test('an unknown id has no status, and cannot be restarted or configured', async () => {
    const { pool } = start(obedient, mode);
    expect(pool.getWorkerStatus('nobody')).toBeNull();
    expect(pool.getAllWorkerStatuses()).toEqual(new Map());
    await expect(pool.restartWorker('nobody')).resolves.toBe(false);
    await expect(pool.replaceWorker('nobody')).resolves.toBe(false);
    await expect(pool.updateWorkerConfig('nobody', {})).resolves.toBe(false);
  });

  test('a worker is initializing, busy, healthy and then terminated', async () => {
    const [setupHold, teardownHold, hold] = [latch(), latch(), latch()];
    const { pool, scheduler } = start(Configured, { ...mode, config: { setupHold, teardownHold } });
    const done = add(scheduler, 'a', { hold });
    const { workerId } = await nextEvent(pool, 'worker.setup.started');
    const state = () => pool.getWorkerStatus(workerId).state;
    expect(state()).toBe('initializing');
    open(setupHold);
    await nextEvent(pool, 'task.started');
    expect(state()).toBe('busy');
    open(hold);
    await done;
    expect(state()).toBe('healthy');
    const teardown = nextEvent(pool, 'worker.teardown.started');
    const closed = scheduler.shutdown();
    await teardown;
    expect(state()).toBe('terminated');
    open(teardownHold);
    await closed;
    expect(pool.getWorkerIds()).toEqual([]);
  });

  test('a status lists the running tasks and their groups, and counts results and errors', async () => {
    const { pool, scheduler } = start(obedient, { ...mode, groups: ['cpu'] }, { cpu: new ConcurrentLimitGroup(1) });
    await add(scheduler, 'a');
    const [id] = pool.getWorkerIds();
    const idle = { id, state: 'healthy', uptime: expect.any(Number), currentTasks: [], resourcesHeld: [] };
    expect(pool.getWorkerStatus(id)).toEqual({ ...idle, tasksCompleted: 1, errorCount: 0 });

    const hold = latch();
    const failing = add(scheduler, 'b', { hold, fail: 'bad row' });
    await nextEvent(pool, 'task.started');
    expect(pool.getWorkerStatus(id)).toMatchObject({ currentTasks: ['b'], resourcesHeld: ['cpu'] });
    open(hold);
    await expect(failing).rejects.toThrow();
    const lastError = expect.objectContaining({ message: 'bad row' });
    expect(pool.getAllWorkerStatuses()).toEqual(
      new Map([[id, { ...idle, tasksCompleted: 1, errorCount: 1, lastError }]]),
    );
  });
});

inBothModes('managing workers', (mode) => {
  test.each(['restartWorker', 'replaceWorker'])(
    '%s gives the id a new instance with the new config',
    async (method) => {
      const { pool, scheduler } = start(Configured, { ...mode, maxThreads: 1, config: { level: 1 } });
      const teardowns = record(pool, 'worker.teardown.completed');
      const { workerId } = await add(scheduler, 'a');
      expect(await pool[method](workerId)).toBe(true);
      expect(await add(scheduler, 'b')).toEqual({ workerId, config: { level: 1 }, runs: 1 });
      expect(await pool[method](workerId, { level: 2 })).toBe(true);
      expect(await add(scheduler, 'c')).toEqual({ workerId, config: { level: 2 }, runs: 1 });
      expect(teardowns).toHaveLength(2);
    },
  );

  test('errorCount survives a restart', async () => {
    const { pool, scheduler } = start(obedient, mode);
    await add(scheduler, 'a', { fail: 'no' }, { optional: true });
    const [id] = pool.getWorkerIds();
    await pool.restartWorker(id);
    expect(pool.getWorkerStatus(id)).toMatchObject({ state: 'healthy', errorCount: 1 });
  });

  test.each([true, false])('a restart loses no task, with requeueFailedTasks %s', async (requeueFailedTasks) => {
    const { pool, scheduler } = start(obedient, { ...mode, maxThreads: 1, cancelGraceMs: 10, requeueFailedTasks });
    const [began, hold] = [counter(), latch()];
    const batch = range(50).map((value) => task(`t${value}`, value === 20 ? { began, hold, value } : { value }));
    const results = Promise.all(scheduler.addTasks(batch, { createPromise: true }));
    await reaches(began, 1);
    expect(await pool.restartWorker(pool.getWorkerIds()[0])).toBe(true);
    open(hold);
    expect(await results).toEqual(range(50));
    expect(batch[20].attempts).toBe(0);
  });

  test('restartWorker revives a pool that gave up', async () => {
    const { pool, scheduler } = start(Configured, { ...mode, maxWorkerRestarts: 0, config: { isBroken: true } });
    const waiting = add(scheduler, 'a');
    const { workerId } = await nextEvent(pool, 'worker.restart_limit_exceeded');
    expect(await pool.restartWorker(workerId, { isBroken: false })).toBe(true);
    expect(await waiting).toMatchObject({ workerId, runs: 1 });
  });

  test('restartWorker revives a pool that gives up over the very worker that it is replacing', async () => {
    const dying = async ({ began, hold }, context) => {
      if (!hold) return 'fine';
      bump(began);
      await opened(hold);
      context.terminateWithError(new Error('broken'));
    };
    const options = {
      ...mode,
      maxThreads: 1,
      maxWorkerRestarts: 0,
      reviveAfterMs: 0,
      cancelGraceMs: 60_000,
      idleTimeout: 1,
    };
    const { pool, scheduler } = start(dying, options);
    const gaveUp = nextEvent(pool, 'worker.restart_limit_exceeded');
    const [began, hold] = [counter(), latch()];
    scheduler.run('work', { began, hold }).catch(() => {});
    await reaches(began, 1);
    const restarted = pool.restartWorker(pool.getWorkerIds()[0]);
    open(hold);
    await gaveUp;
    expect(await restarted).toBe(true);
    // With no worker left, only a pool that has been revived would build another.
    await until(() => pool.getWorkerIds().length === 0);
    expect(await scheduler.run('work', {})).toBe('fine');
  });

  test('updateWorkerConfig merges into one worker, once its running task has ended', async () => {
    const config = { kept: 'yes', level: 1 };
    const { pool, scheduler } = start(Configured, { ...mode, config, cancelGraceMs: 0 });
    const onBoth = async (meanwhile = async () => {}) => {
      const [began, hold] = [counter(), latch()];
      const results = Promise.all([add(scheduler, 'a', { began, hold }), add(scheduler, 'b', { began, hold })]);
      await reaches(began, 2);
      await meanwhile();
      open(hold);
      return Object.fromEntries((await results).map(({ workerId, ...rest }) => [workerId, rest]));
    };
    let update: Promise<boolean>;
    const before = await onBoth(async () => {
      update = pool.updateWorkerConfig(pool.getWorkerIds()[0], { level: 2 });
      expect(await isPending(update)).toBe(true);
    });
    expect(await update).toBe(true);
    const [changed, other] = pool.getWorkerIds();
    expect(before).toEqual({ [changed]: { config, runs: 1 }, [other]: { config, runs: 1 } });
    expect(await onBoth()).toEqual({
      [changed]: { config: { kept: 'yes', level: 2 }, runs: 1 },
      [other]: { config, runs: 2 },
    });
    expect(config.level).toBe(1);
  });

  test('a pool shut down by itself tears its workers down, and a second shutdown is harmless', async () => {
    const { pool, scheduler } = start(obedient, mode);
    const teardowns = record(pool, 'worker.teardown.completed');
    await add(scheduler, 'a');
    await Promise.all([pool.shutdown(), pool.shutdown()]);
    expect(pool.getWorkerIds()).toEqual([]);
    await scheduler.shutdown();
    expect(teardowns).toHaveLength(1);
  });
});
